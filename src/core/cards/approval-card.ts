// A card that waits for the GM's word. Each verdict is given once, as one consequence, and can be undone.
import type { Message5e } from "../../dnd5e/documents";
import type { Actions } from "../../foundry/actions";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { Consequence } from "../consequences/consequence";
import { defineRequest, requireGM, type Sender } from "../requests";
import { isOn, requireOn } from "../rules/rule";
import { Card, type CardSpec } from "./card";

interface Deciding {
  /** Add the verdict's writes. The card's own change is added after them. */
  consequence: Consequence;
  /** What `gather` gave. It is only a claim. */
  input: unknown;
  sender: Sender;
  message: Message5e;
}

interface Decision<Data> {
  /** On the client of whoever clicks: reads the card's fields, or rolls. */
  gather?(control: HTMLElement, data: Data): unknown;
  /** A player who may give it too, such as to withdraw their own question. */
  isOpenTo?(user: Sender, data: Data): boolean;
  /** Runs as a request. Returns the card's new data. */
  decide(data: Data, deciding: Deciding): Data | Promise<Data>;
  /** On the client of whoever clicked, once it is given: for what may wait for a person. */
  follow?(data: Data, message: Message5e): unknown;
}

interface ApprovalCardSpec<Data> extends CardSpec<Data> {
  isOpen(data: Data): boolean;
  /** By the `data-hr-action` of their buttons. */
  decisions: Record<string, Decision<Data>>;
  /** Then its data is only a claim. Without this, a player's card of this kind counts for nothing. */
  isPostedByPlayers?: boolean;
  /** Play goes on without a decision, so the desk does not list the card as waiting. */
  isOptional?: boolean;
}

const decisionCards: ApprovalCard<unknown>[] = [];

const requestDecision = defineRequest({
  name: "giveVerdict",
  schema: s.object({ message: s.string(), verdict: s.string(), input: s.anything() }),
  run({ message: id, verdict, input }, sender) {
    const message = game.messages.get(id) ?? refuse("request.gone");
    const card = decisionCards.find((each) => each.read(message) !== undefined) ?? refuse("request.gone");
    return card.decide(verdict, { message, input, sender });
  },
});

export class ApprovalCard<Data> extends Card<Data> {
  readonly #spec: ApprovalCardSpec<Data>;

  constructor(spec: ApprovalCardSpec<Data>) {
    super({
      ...spec,
      actions: (data, message) => ({ ...this.#actions(data, message), ...spec.actions?.(data, message) }),
    });
    this.#spec = spec;
    decisionCards.push(this as ApprovalCard<unknown>);
  }

  #actions(data: Data, message: Message5e): Actions {
    const actions: Actions = {};
    for (const [name, { gather }] of Object.entries(this.#spec.decisions))
      actions[name] = async (control) => this.give(message, name, await gather?.(control, data));
    return actions;
  }

  /** The card's data, while it still waits. */
  readOpen(message: Message5e): Data | undefined {
    const data = this.#spec.isPostedByPlayers ? this.read(message) : this.readTrusted(message);
    return data !== undefined && this.#spec.isOpen(data) ? data : undefined;
  }

  waiting(): Message5e[] {
    return this.#spec.isOptional ? [] : this.all().filter((message) => this.readOpen(message) !== undefined);
  }

  /** As a click on that verdict's button does. */
  async give(message: Message5e, decision: string, input?: unknown): Promise<void> {
    const data = this.readOpen(message) ?? refuse("verdict.given");
    await requestDecision({ message: message.id ?? "", verdict: decision, input });
    await this.#spec.decisions[decision]?.follow?.(data, message);
  }

  /** For the request alone. */
  async decide(name: string, deciding: Omit<Deciding, "consequence">): Promise<void> {
    const { message, sender } = deciding;
    const data = this.readOpen(message) ?? refuse("verdict.given");
    const decision =
      (Object.hasOwn(this.#spec.decisions, name) && this.#spec.decisions[name]) || refuse("request.garbled");
    if (!decision.isOpenTo?.(sender, data)) requireGM(sender);
    const rule = this.ruleOf(data);
    if (rule) requireOn(rule);
    const consequence = new Consequence(rule, { name, by: sender }).attachUndoTo(message);
    const next = await decision.decide(data, { ...deciding, consequence });
    await consequence.updateCard(this, message, next).commit();
  }
}

/** The cards of active rules that wait for the GM, oldest first. Draw one with `renderCard`. */
export function pendingApprovals(): Message5e[] {
  const waitingOn = (card: ApprovalCard<unknown>): Message5e[] =>
    card.waiting().filter((message) => {
      const rule = card.ruleOf(card.read(message));
      return !rule || isOn(rule);
    });
  return decisionCards.flatMap(waitingOn).sort((a, b) => a.timestamp - b.timestamp);
}
