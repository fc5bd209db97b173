// The module's chat cards. A card stores data and one line of plain text, and each client renders it for its own user.
// The line of text is what remains when the rule is off or the module is disabled.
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
  /** A card whose data is invalid shows only its line of text. */
  schema: s.Schema<Data>;
  /** The rule whose name is shown in the card's header. */
  rule?: RuleId | { of(data: Data): RuleId | undefined }["of"];
  icon: string;
  template: string;
  /** Returns the template's context for this user. */
  view(data: Data, message: Message5e): object;
  actions?(data: Data, message: Message5e): Actions;
}

export interface PostOptions {
  summary: string;
  speaker?: Actor5e;
  /** The ids of the users who may see it. By default the card is public. */
  whisper?: string[];
  extra?: Changes;
}

const cardFlag = new Flag("card", s.object({ kind: s.string(), data: s.anything() }));
const frameTemplate = template("table/card");
const cards = new Map<string, Card<unknown>>();

const cardsByKind = new MessageIndex((message) => cardFlag.textAt(message, "kind"));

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

  changes(data: Data): Changes {
    return { [cardFlag.path]: { kind: this.#spec.kind, data } };
  }

  pathTo(key: string): string {
    return `${cardFlag.path}.data.${key}`;
  }

  async post(data: Data, options: PostOptions): Promise<Message5e | undefined> {
    return ChatMessage.create(this.messageData(data, options) as object) as Promise<Message5e | undefined>;
  }

  /** Returns the data of a message that is this kind of card. Any user can post one, so do not trust the data. */
  read(message: Message5e | null | undefined): Data | undefined {
    const { kind, schema } = this.#spec;
    const stored = cardFlag.get(message);
    if (stored?.kind !== kind) return undefined;
    if (schema.isValid(stored.data)) return stored.data;
    reportInvalid(kind, message);
    return undefined;
  }

  /** Returns every card of this kind in the chat log, oldest first. */
  all(): Message5e[] {
    return cardsByKind.get(this.#spec.kind).filter((message) => this.read(message) !== undefined);
  }

  ruleOf(data: Data): RuleId | undefined {
    const { rule } = this.#spec;
    return typeof rule === "function" ? rule(data) : rule;
  }

  /** Works like `read`, but ignores a card that a GM did not post. */
  readTrusted(message: Message5e | null | undefined): Data | undefined {
    return message?.author?.isGM ? this.read(message) : undefined;
  }

  /** With a `summary`, the card's line of text is replaced too. */
  write(message: Message5e, data: Data, summary?: string): Promise<void> {
    const card = { kind: this.#spec.kind, data };
    if (summary === undefined) return cardFlag.set(message, card);
    return update(message, { ...cardFlag.change(message, card), content: paragraph(summary) });
  }

  /** Re-renders the cards of this kind on this client. Call it when a document that they show has changed. */
  rerender(): void {
    for (const message of shownMessages()) if (this.read(message) !== undefined) rerenderMessage(message);
  }

  render(message: Message5e, card: HTMLElement): void {
    const { icon } = this.#spec;
    const data = this.read(message);
    if (data === undefined) return;
    const rule = this.ruleOf(data);
    const render = (): void => {
      const frame = linkRuleNames(frameTemplate({ icon, rule, kind: this.#spec.kind, name: rule && ruleName(rule) }));
      frame.append(
        bindActions(this.#template(this.#spec.view(data, message)), this.#spec.actions?.(data, message) ?? {}),
      );
      bodyOf(card).replaceChildren(frame);
    };
    if (!rule || isOn(rule)) runGuarded(rule ?? MODULE_ID, render);
  }
}

export const summaryOfCard = (message: Message5e): string =>
  (foundry.utils.parseHTML(`<div>${message.content}</div>`) as HTMLElement).textContent ?? "";

export const isCard = (message: Message5e): boolean => !!cardFlag.get(message);

/** Renders one of the module's cards into a chat message or into the GM's desk. */
export const renderCard = (message: Message5e, into: HTMLElement): void =>
  cards.get(cardFlag.get(message)?.kind ?? "")?.render(message, into);

/**
 * A message is being rendered for a user who may see its content. A rule that hides what the card is about calls
 * `conceal`, which stops later rules from adding to it.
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
