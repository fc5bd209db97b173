// A chat card that waits for the GM's decision. Each decision is committed as one consequence, and can be undone.
import type { Message5e } from "../../dnd5e/documents";
import type { Actions } from "../../foundry/actions";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { Consequence } from "../consequences/consequence";
import { defineRequest, requireGM, type Sender } from "../requests";
import { isOn, requireOn } from "../rules/rule";
import { Card, type CardSpec } from "./card";

interface DecisionContext {
  consequence: Consequence;
  /** The result of `gather`. It comes from the user's client, so validate it. */
  input: unknown;
  sender: Sender;
  message: Message5e;
}

interface Decision<Data> {
  /** Runs on the client of the user who clicks, to read the card's inputs or to roll. */
  gather?(control: HTMLElement, data: Data): unknown;
  /** Lets a player make this decision too, for example to withdraw their own request. */
  isOpenTo?(user: Sender, data: Data): boolean;
  /** Runs inside a request, adds its writes to the consequence, and returns the card's new data. */
  decide(data: Data, context: DecisionContext): Data | Promise<Data>;
  afterDecision?(data: Data, message: Message5e): unknown;
}

interface ApprovalCardSpec<Data> extends CardSpec<Data> {
  isOpen(data: Data): boolean;
  /** The keys are the `data-hr-action` of the card's buttons. */
  decisions: Record<string, Decision<Data>>;
  /** Without this, the card is ignored unless a GM posted it. With it, do not trust the card's data. */
  isPostedByPlayers?: boolean;
  /** Play continues without a decision, so the GM's desk does not list the card. */
  isOptional?: boolean;
}

const approvalCards: ApprovalCard<unknown>[] = [];

const requestDecision = defineRequest({
  name: "giveVerdict",
  schema: s.object({ message: s.string(), verdict: s.string(), input: s.anything() }),
  run({ message: id, verdict, input }, sender) {
    const message = game.messages.get(id) ?? refuse("request.gone");
    const card = approvalCards.find((each) => each.read(message) !== undefined) ?? refuse("request.gone");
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
    approvalCards.push(this as ApprovalCard<unknown>);
  }

  #actions(data: Data, message: Message5e): Actions {
    const actions: Actions = {};
    for (const [name, { gather }] of Object.entries(this.#spec.decisions))
      actions[name] = async (control) => this.submit(message, name, await gather?.(control, data));
    return actions;
  }

  /** Returns the card's data if it is still waiting for a decision. */
  readOpen(message: Message5e): Data | undefined {
    const data = this.#spec.isPostedByPlayers ? this.read(message) : this.readTrusted(message);
    return data !== undefined && this.#spec.isOpen(data) ? data : undefined;
  }

  waiting(): Message5e[] {
    return this.#spec.isOptional ? [] : this.all().filter((message) => this.readOpen(message) !== undefined);
  }

  /** Makes a decision, as clicking its button does. */
  async submit(message: Message5e, decision: string, input?: unknown): Promise<void> {
    const data = this.readOpen(message) ?? refuse("verdict.given");
    await requestDecision({ message: message.id ?? "", verdict: decision, input });
    await this.#spec.decisions[decision]?.afterDecision?.(data, message);
  }

  /** Only the request calls this. */
  async decide(name: string, context: Omit<DecisionContext, "consequence">): Promise<void> {
    const { message, sender } = context;
    const data = this.readOpen(message) ?? refuse("verdict.given");
    const decision =
      (Object.hasOwn(this.#spec.decisions, name) && this.#spec.decisions[name]) || refuse("request.garbled");
    if (!decision.isOpenTo?.(sender, data)) requireGM(sender);
    const rule = this.ruleOf(data);
    if (rule) requireOn(rule);
    const consequence = new Consequence(rule, { name, by: sender }).attachUndoTo(message);
    const next = await decision.decide(data, { ...context, consequence });
    await consequence.updateCard(this, message, next).commit();
  }
}

/** Returns the cards that are waiting for the GM, oldest first. */
export function pendingApprovals(): Message5e[] {
  const waitingOn = (card: ApprovalCard<unknown>): Message5e[] =>
    card.waiting().filter((message) => {
      const rule = card.ruleOf(card.read(message));
      return !rule || isOn(rule);
    });
  return approvalCards.flatMap(waitingOn).sort((a, b) => a.timestamp - b.timestamp);
}
