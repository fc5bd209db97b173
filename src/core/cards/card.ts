// The module's own chat cards. A card stores only data and a line of plain text; each client draws it for its own
// user. With the rule off or the module disabled, that line is what remains.
import type { Actor5e, Message5e } from "../../dnd5e/documents";
import { bodyOf, messageKindOf, summariesIn, summarisingCard } from "../../dnd5e/messages";
import { bindActions, type Actions } from "../../foundry/actions";
import { Flag, storedFlags, update } from "../../foundry/flags";
import { listen } from "../../foundry/hooks";
import { reportInvalid } from "../../foundry/invalid-data";
import { MessageIndex } from "../../foundry/message-index";
import { rerenderMessage, shownMessages } from "../../foundry/messages";
import { MODULE_ID, type Changes } from "../../foundry/module";
import * as s from "../../foundry/schema";
import { template, type Template } from "../../foundry/templates";
import { paragraph, t } from "../../foundry/text";
import { GameEvent } from "../events";
import { runGuarded } from "../rules/errors";
import { isOn, ruleName, type RuleId } from "../rules/rule";
import { renderCardButtons } from "./buttons";
import { linkRuleNames, showNotes } from "./notes";
import { showIfReplaced } from "./replaced";

export interface CardSpec<Data> {
  kind: string;
  /** A card whose data does not fit shows only its line of text. */
  schema: s.Schema<Data>;
  /** The rule whose name heads the card. */
  rule?: RuleId | { of(data: Data): RuleId | undefined }["of"];
  /** A Font Awesome name, such as "fa-dice-d20". */
  icon: string;
  /** The template of the card's body. */
  template: string;
  /** What this user sees. */
  view(data: Data, message: Message5e): object;
  actions?(data: Data, message: Message5e): Actions;
}

export interface PostOptions {
  /** Plain text that everyone who sees the card may read. */
  summary: string;
  speaker?: Actor5e;
  /** User ids. Without it the card is public. */
  whisper?: string[];
  /** More message data. */
  extra?: Changes;
}

const cardFlag = new Flag("card", s.object({ kind: s.string(), data: s.anything() }));
const frameTemplate = template("table/card");
const cards = new Map<string, Card<unknown>>();

const cardsByKind = new MessageIndex((message) => cardFlag.textAt(message, "kind"));

/** Define one at the top level of a file. */
export class Card<Data> {
  readonly #spec: CardSpec<Data>;
  readonly #template: Template;

  constructor(spec: CardSpec<Data>) {
    this.#spec = spec;
    this.#template = template(spec.template);
    cards.set(spec.kind, this);
  }

  messageData(data: Data, { summary, speaker, whisper = [], extra }: PostOptions): Changes {
    return {
      content: paragraph(summary),
      speaker: speaker ? ChatMessage.getSpeaker({ actor: speaker as Actor.Stored }) : { alias: t("title") },
      whisper,
      ...this.changes(data),
      ...extra,
    };
  }

  /** What makes a message this card, with this data. */
  changes(data: Data): Changes {
    return { [cardFlag.path]: { kind: this.#spec.kind, data } };
  }

  /** The path in a message to a part of this card's data. */
  pathTo(key: string): string {
    return `${cardFlag.path}.data.${key}`;
  }

  async post(data: Data, posting: PostOptions): Promise<Message5e | undefined> {
    return ChatMessage.create(this.messageData(data, posting) as object) as Promise<Message5e | undefined>;
  }

  /** The data of a message that is this kind of card. Its author wrote it, and anyone can post a message. */
  read(message: Message5e | null | undefined): Data | undefined {
    const { kind, schema } = this.#spec;
    const stored = cardFlag.get(message);
    if (stored?.kind !== kind) return undefined;
    if (schema.isValid(stored.data)) return stored.data;
    reportInvalid(kind, message);
    return undefined;
  }

  /** Every card of this kind in the chat, however old, the oldest first. */
  all(): Message5e[] {
    return cardsByKind.get(this.#spec.kind).filter((message) => this.read(message) !== undefined);
  }

  ruleOf(data: Data): RuleId | undefined {
    const { rule } = this.#spec;
    return typeof rule === "function" ? rule(data) : rule;
  }

  /** Like `read`, for a card that only a GM may post. */
  readTrusted(message: Message5e | null | undefined): Data | undefined {
    return message?.author?.isGM ? this.read(message) : undefined;
  }

  /** With a `summary`, the card's line of text changes too. */
  write(message: Message5e, data: Data, summary?: string): Promise<void> {
    const card = { kind: this.#spec.kind, data };
    if (summary === undefined) return cardFlag.set(message, card);
    return update(message, { ...cardFlag.change(message, card), content: paragraph(summary) });
  }

  /** Draws the cards of this kind again on this client, for when what they show lives in another document. */
  rerender(): void {
    for (const message of shownMessages()) if (this.read(message) !== undefined) rerenderMessage(message);
  }

  render(message: Message5e, card: HTMLElement): void {
    const { icon } = this.#spec;
    const data = this.read(message);
    if (data === undefined) return;
    const rule = this.ruleOf(data);
    const draw = (): void => {
      const frame = linkRuleNames(frameTemplate({ icon, rule, kind: this.#spec.kind, name: rule && ruleName(rule) }));
      frame.append(
        bindActions(this.#template(this.#spec.view(data, message)), this.#spec.actions?.(data, message) ?? {}),
      );
      bodyOf(card).replaceChildren(frame);
    };
    if (!rule || isOn(rule)) runGuarded(rule ?? MODULE_ID, draw);
  }
}

/** The line of plain text that a card stores. */
export const summaryOfCard = (message: Message5e): string =>
  (foundry.utils.parseHTML(`<div>${message.content}</div>`) as HTMLElement).textContent ?? "";

export const isCard = (message: Message5e): boolean => !!cardFlag.get(message);

/** Draws a card of ours into an element: the message in the chat, or a place on the desk. */
export const renderCard = (message: Message5e, into: HTMLElement): void =>
  cards.get(cardFlag.get(message)?.kind ?? "")?.render(message, into);

/**
 * Any message is being drawn for this user, who may see its content. Add to `bodyOf(card)`. A rule that hides what the
 * card is about calls `conceal`, and no later rule adds to it.
 */
export const cardRendered = new GameEvent<[message: Message5e, card: HTMLElement, conceal: () => void]>(
  undefined,
  undefined,
  messageKindOf,
);

function decorate(message: Message5e, card: HTMLElement): void {
  if (!message.isContentVisible) return;
  renderCard(message, card);
  showNotes(message, card);
  showIfReplaced(message, card);
  let isConcealed = false;
  const conceal = (): void => void (isConcealed = true);
  cardRendered.emitEach(
    () => [message, card, conceal],
    () => isConcealed,
  );
  if (!isConcealed) renderCardButtons(message, card);
}

function rerenderSummary(message: Message5e, changes: Changes): void {
  const card = storedFlags(changes) && summarisingCard(message);
  if (card) rerenderMessage(card);
}

export function renderCardsInChat(): void {
  listen("updateChatMessage", rerenderSummary);
  listen("dnd5e.renderChatMessage", (message: Message5e, card: HTMLElement) => {
    for (const [inner, element] of summariesIn(card)) decorate(inner, element);
    decorate(message, card);
  });
}
