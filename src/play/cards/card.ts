// The module's own chat cards. A card stores only data and a line of plain text; each client draws it for its own
// user. With the rule off or the module disabled, that line is what remains.
import type { Actor5e, Message5e } from "../../dnd5e/documents";
import { bodyOf, summariesIn, summarisingCard } from "../../dnd5e/messages";
import { bindActions, type Actions } from "../../foundry/actions";
import { Flag } from "../../foundry/flags";
import { listen } from "../../foundry/hooks";
import { redrawMessage, shownMessages } from "../../foundry/messages";
import { MODULE_ID, type Changes } from "../../foundry/module";
import { template, whenTemplatesLoaded, type Template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { attempt } from "../../rulebook/faults";
import { Moment } from "../../rulebook/moment";
import { isOn, ruleName } from "../../rulebook/rule";
import type { RuleId } from "../../rulebook/rule";
import { linkRuleNames, showNotes } from "./notes";
import * as s from "../../foundry/schema";

export interface CardSpec<Data> {
  kind: string;
  /** The rule whose name heads the card. */
  rule?: RuleId | ((data: Data) => RuleId);
  /** A Font Awesome name, such as "fa-dice-d20". */
  icon: string;
  /** The template of the card's body. */
  template: string;
  /** What this user sees. */
  view(data: Data, message: Message5e): object;
  actions?(data: Data, message: Message5e): Actions;
}

export interface Posting {
  /** Plain text that everyone who sees the card may read. */
  summary: string;
  speaker?: Actor5e;
  /** User ids. Without it the card is public. */
  whisper?: string[];
  /** More message data. */
  extra?: Changes;
}

const cardFlag = new Flag("card", s.unchecked<{ kind: string; data: unknown }>());
const frameTemplate = template("table/card");
const cards = new Map<string, Card<never>>();

/** Define one at the top level of a file. */
export class Card<Data> {
  readonly #spec: CardSpec<Data>;
  readonly #template: Template;

  constructor(spec: CardSpec<Data>) {
    this.#spec = spec;
    this.#template = template(spec.template);
    cards.set(spec.kind, this as unknown as Card<never>);
  }

  async post(data: Data, { summary, speaker, whisper = [], extra }: Posting): Promise<Message5e | undefined> {
    return ChatMessage.create({
      content: `<p>${foundry.utils.escapeHTML(summary)}</p>`,
      speaker: speaker ? ChatMessage.getSpeaker({ actor: speaker }) : { alias: t("title") },
      whisper,
      [cardFlag.path]: { kind: this.#spec.kind, data },
      ...extra,
    } as never) as Promise<Message5e | undefined>;
  }

  /** The data of a message that is this kind of card. Its author wrote it, and anyone can post a message. */
  read(message: Message5e | null | undefined): Data | undefined {
    const stored = cardFlag.get(message);
    return stored?.kind === this.#spec.kind ? (stored.data as Data) : undefined;
  }

  /** Like `read`, for a card that only a GM may post. */
  readTrusted(message: Message5e | null | undefined): Data | undefined {
    return message?.author?.isGM ? this.read(message) : undefined;
  }

  write(message: Message5e, data: Data): Promise<void> {
    return cardFlag.set(message, { kind: this.#spec.kind, data });
  }

  /** Draws the cards of this kind again on this client, for when what they show lives in another document. */
  redraw(): void {
    for (const message of shownMessages()) if (this.read(message) !== undefined) redrawMessage(message);
  }

  draw(message: Message5e, card: HTMLElement): void {
    const { rule: ruleOf, icon } = this.#spec;
    const data = this.read(message) as Data;
    const rule = typeof ruleOf === "function" ? ruleOf(data) : ruleOf;
    const draw = (): void => {
      const frame = linkRuleNames(
        frameTemplate({ icon, rule, kind: this.#spec.kind, name: rule ? ruleName(rule) : t("title") }),
      );
      frame.append(
        bindActions(this.#template(this.#spec.view(data, message)), this.#spec.actions?.(data, message) ?? {}),
      );
      bodyOf(card).replaceChildren(frame);
    };
    if (!rule) draw();
    else if (isOn(rule)) attempt(rule, draw);
  }
}

/** Any message is being drawn for this user, who may see its content. Add to `bodyOf(card)`. */
export const cardDrawn = new Moment<[message: Message5e, card: HTMLElement]>();

function decorate(message: Message5e, card: HTMLElement): void {
  if (!message.isContentVisible) return;
  cards.get(cardFlag.get(message)?.kind ?? "")?.draw(message, card);
  showNotes(message, card);
  cardDrawn.emit(message, card);
}

function redrawSummary(message: Message5e, changes: { flags?: object }): void {
  const card = changes.flags && MODULE_ID in changes.flags && summarisingCard(message);
  if (card) redrawMessage(card);
}

export function drawCards(): void {
  listen("updateChatMessage", redrawSummary);
  listen("dnd5e.renderChatMessage", (message: Message5e, card: HTMLElement) =>
    whenTemplatesLoaded(() => {
      for (const [inner, element] of summariesIn(card)) decorate(inner, element);
      decorate(message, card);
    }),
  );
}
