// A roll request is a card with a button. The roll is made on the client of the user who clicks, with their own dice
// settings, and the active GM accepts one answer.
import { Card, type PostOptions } from "../../core/cards/card";
import { Consequence } from "../../core/consequences/consequence";
import { findConsequence } from "../../core/consequences/finding";
import { consequenceFlag } from "../../core/consequences/record";
import { undoAsRule } from "../../core/consequences/undo";
import { extendUndo } from "../../core/consequences/undo-extensions";
import { isValuesWrite } from "../../core/consequences/writes/values";
import { Subscription } from "../../core/events";
import { defineRequest, requireGM, requireOwner } from "../../core/requests";
import { isOn, type RuleId } from "../../core/rules/rule";
import { describeTest, rollTest, testSchema, type Test } from "../../dnd5e/d20-tests";
import type { Creature, Message5e } from "../../dnd5e/documents";
import { cardOf } from "../../dnd5e/roll-cards";
import type { MessageConfig } from "../../dnd5e/rolls";
import { currentFormAt } from "../../dnd5e/transformation";
import { dataOf, valueOf } from "../../foundry/actions";
import { DoubleClickGuard } from "../../foundry/double-click-guard";
import { Flag, update, type Flagged } from "../../foundry/flags";
import { gmIds, messageMode, ownerIds, rerenderMessage } from "../../foundry/messages";
import type { Changes } from "../../foundry/module";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { rollIsFinal } from "../creatures/inspiration";
import { nameOf } from "../creatures/names";
import { d20Rerolled } from "../events/d20";
import { updated } from "../events/documents";
import { answerOf, answerSchema, MAX_TOTAL, type RollResult } from "./answers";
import { diceSettled } from "./dice-so-nice";

export interface RollRequest<Data> {
  /** The creature that rolls. It can be just a name, in which case the GM answers. */
  who: Creature | string;
  test: Test;
  prompt: string;
  /** Short labels that are shown next to the name, on a card with several requests. */
  details?: string[];
  /** This DC is shown to the players. Keep a secret DC in `data`. */
  dc?: number;
  /** Who sees the card. "owners" includes the GMs. With "gm", the roll is not posted and only shows on this card. */
  audience?: "all" | "owners" | "gm";
  /** With the audience "owners", the roll is whispered too. Otherwise the whole table sees the roll. */
  isPrivate?: boolean;
  /** This is passed back with the answer. */
  data: Data;
}

const requestFields = {
  purpose: s.string(),
  actor: s.optional(s.string()),
  name: s.string(),
  test: testSchema,
  prompt: s.string(),
  dc: s.optional(s.number()),
  audience: s.optional(s.oneOf("all", "owners", "gm")),
  isPrivate: s.optional(s.boolean()),
  data: s.anything(),
  answer: s.optional(answerSchema),
  withdrawn: s.optional(s.boolean()),
  details: s.optional(s.list(s.string())),
};

const requestSchema = s.object(requestFields);

/** A card can hold several requests of one type. A `place` names one: "" is the first, and the rest are keys of `others`. */
const cardSchema = s.object({ ...requestFields, others: s.optional(s.record(requestSchema)) });
type StoredRequest = s.Infer<typeof requestSchema>;
type RequestCardData = s.Infer<typeof cardSchema>;

interface RollRequestSpec<Data> {
  name: string;
  /** The rule that asks, or a function that gets it from the request's data. */
  rule: RuleId | { of(data: Data): RuleId }["of"];
  schema: s.Schema<Data>;
  /** Plans the result of an answer, inside a request. Undoing the consequence opens the roll request again. */
  answered(data: Data, answer: RollResult, actor: Creature | undefined, consequence: Consequence): unknown;
  /** Returns true if a reroll can still replace this answer, in which case `answered` runs again. */
  revisable?(data: Data, answer: RollResult, actor: Creature | undefined): boolean;
  /** The answer cannot be rerolled. If its result is changed, what it did is undone first. */
  undoesFirstAnswer?: boolean;
  /** Called after every Undo, which may have removed the reason for the roll. If false, the request is withdrawn. */
  isStillNeeded?(data: Data, actor: Creature | undefined): boolean;
}

/** Set on a roll's message, to the id of the request card that it answers. */
const requestCardFlag = new Flag("question", s.string());

const specs = new Map<string, RollRequestSpec<unknown>>();
const rolling = new DoubleClickGuard<Message5e>();

/** Returns undefined if the request's data is invalid. */
function specOf(request: StoredRequest | undefined): RollRequestSpec<unknown> | undefined {
  const spec = specs.get(request?.purpose ?? "");
  return spec?.schema.isValid(request?.data) === false ? undefined : spec;
}

function ruleOf(request: StoredRequest): RuleId {
  const rule = specOf(request)?.rule ?? request.purpose;
  return typeof rule === "string" ? rule : rule(request.data);
}

/** Returns the current form of the creature that was asked. */
const rollerOf = ({ actor }: StoredRequest): Creature | undefined => currentFormAt(actor);

const isOpen = (request: StoredRequest | undefined): request is StoredRequest =>
  !!request && !request.answer && !request.withdrawn;

function isRevisable(request: StoredRequest | undefined, roll: string | null): request is StoredRequest {
  if (!request?.answer || request.answer.roll !== roll) return false;
  return !!specOf(request)?.revisable?.(request.data, request.answer, rollerOf(request));
}

const requestsIn = (card: RequestCardData | undefined): [place: string, asked: StoredRequest][] =>
  card ? [["", card], ...Object.entries(card.others ?? {})] : [];

const requestsOn = (message: Message5e | undefined): [string, StoredRequest][] =>
  requestsIn(requestCard.readTrusted(message));

/** Each request is updated separately, so that undoing one answer leaves the others. */
const pathTo = (place: string, key: keyof StoredRequest): string =>
  requestCard.pathTo(place ? `others.${place}.${key}` : key);

interface OpenRequest {
  place: string;
  request: StoredRequest;
  spec: RollRequestSpec<unknown>;
}

/** Without a place, this returns the first open request. */
function requireOpenRequest(message: Message5e | undefined, wanted?: string, replaces?: string): OpenRequest {
  const isWanted = ([place, request]: [string, StoredRequest]): boolean =>
    (wanted ?? place) === place && (replaces ? isRevisable(request, replaces) : isOpen(request));
  const [place, request] = requestsOn(message).find(isWanted) ?? refuse("ask.closed");
  const spec = specOf(request);
  if (!spec || !isOn(ruleOf(request))) refuse("ask.closed");
  return { place, request, spec };
}

const sendAnswer = defineRequest({
  name: "answerQuestion",
  schema: s.object({
    message: s.string(),
    place: s.optional(s.string()),
    answer: answerSchema,
    replaces: s.optional(s.string()),
  }),
  async run({ message: id, place: wanted, answer: { total, natural, roll, outcome, dcShift }, replaces }, sender) {
    const message = game.messages.get(id);
    const { place, request, spec } = requireOpenRequest(message, wanted, replaces);
    const actor = rollerOf(request);
    if (request.audience === "gm" || natural === undefined || !actor) requireGM(sender);
    else requireOwner(sender, actor);
    if (!message || !Number.isInteger(total) || Math.abs(total) > MAX_TOTAL) refuse("ask.notATotal");
    if (natural !== undefined && !Number.isInteger(natural)) refuse("ask.notATotal");
    if (replaces && spec.undoesFirstAnswer)
      await undoAsRule(findConsequence(spec.name, (write) => isValuesWrite(write) && write.holder === message.uuid));
    const answer = { total, natural, outcome, dcShift, roll: game.messages.get(String(roll))?.id ?? undefined };
    const consequence = new Consequence(ruleOf(request), { name: spec.name, by: sender, rolled: true });
    await spec.answered(request.data, answer, actor, consequence.attachUndoTo(message));
    await consequence.update(message, { [pathTo(place, "answer")]: answer }).commit();
  },
});

function messageConfigFor(message: Message5e, request: StoredRequest): MessageConfig {
  const isPrivate = request.audience === "owners" && request.isPrivate;
  // Even a private roll shows players a blank card, and may show 3D dice, so a secret one is not posted.
  const isSecret = request.audience === "gm";
  const data = { [requestCardFlag.path]: message.id, ...(isPrivate && { whisper: [...message.whisper] }) };
  return {
    create: !isSecret,
    isNeverPosted: isSecret,
    data: foundry.utils.expandObject(data) as Changes,
    ...((isPrivate || isSecret) && { rollMode: messageMode("gm") }),
  };
}

/** Rolls for a request as its owner or as the GM. With an event, dnd5e's usual keys skip the dialog. */
export async function rollForRequest(message: Message5e, event?: Event, wanted?: string): Promise<void> {
  const { place, request } = requireOpenRequest(message, wanted);
  if (!game.users.activeGM) refuse("request.noGM");
  const answered: Promise<void> = rolling.run(message, async () => {
    const roll = await rollTest(rollerOf(request) ?? request.name, request.test, {
      ...messageConfigFor(message, request),
      dc: request.dc,
      event,
      whenAnswered: () => Promise.allSettled([answered]),
    });
    if (!roll) return;
    const card = await cardOf(roll);
    await diceSettled(card);
    await sendAnswer({ message: message.id ?? "", place, answer: answerOf(roll, card) });
  });
  await answered;
}

/** Lets the GM answer with a total that was rolled with real dice. */
export async function answerWithTotal(message: Message5e, total: string | number, place?: string): Promise<void> {
  await sendAnswer({ message: message.id ?? "", place, answer: { total: readTotal(total) } });
}

export function readTotal(typed: string | number): number {
  const text = String(typed).trim().replace("−", "-");
  return /^[+-]?\d+$/.test(text) ? Number(text) : refuse("ask.notATotal");
}

/** A rule that rerolls retains this. A reroll then replaces the answer, and is not offered once that is final. */
export const rerolledAnswers = new Subscription((on) => {
  const requestCardOf = (roll: Message5e): Message5e | undefined => game.messages.get(requestCardFlag.get(roll) ?? "");
  on(rollIsFinal.event, (roll, how) => {
    const given = requestCardOf(roll);
    const request = requestCard.readTrusted(given);
    const mayChange = isRevisable(request, roll.id) && (how?.keepsDice || !specOf(request)?.undoesFirstAnswer);
    return given && !mayChange ? true : undefined;
  });
  // The roll's card was rendered before the roll was accepted as the answer.
  on(updated("ChatMessage"), (given) =>
    rerenderMessage(game.messages.get(requestCard.readTrusted(given)?.answer?.roll ?? "")),
  );
  on(d20Rerolled, async (old, replacement) => {
    const [given, roll] = [requestCardOf(old), replacement.rolls[0]];
    if (!given?.id || !roll) return;
    await diceSettled(replacement);
    await sendAnswer({ message: given.id, answer: answerOf(roll, replacement), replaces: old.id ?? "" });
  });
});

export interface RollRequestView {
  id: string;
  name: string;
  prompt: string;
  test: string;
  open: boolean;
  mayRoll: boolean;
  mayType: boolean;
  total?: number;
  /** The die's result, if it was rolled in secret. */
  natural?: number;
}

function viewOf(request: StoredRequest, message: Message5e): RollRequestView {
  const open = isOpen(request);
  const test = describeTest(request.test);
  const roll = game.messages.get(request.answer?.roll ?? "");
  return {
    id: message.id ?? "",
    name: request.name,
    prompt: request.prompt,
    open,
    test: request.dc === undefined ? test : t("ask.withDC", { test, dc: request.dc }),
    mayRoll: open && (game.user.isGM || !!rollerOf(request)?.isOwner),
    mayType: open && game.user.isGM,
    total: !roll || roll.isContentVisible ? request.answer?.total : undefined,
    natural: request.audience === "gm" ? request.answer?.natural : undefined,
  };
}

const requestCard: Card<RequestCardData> = new Card<RequestCardData>({
  kind: "question",
  schema: cardSchema,
  rule: ruleOf,
  icon: "fa-dice-d20",
  template: "table/question",
  view(card, message) {
    const requests = requestsIn(card).map(([place, request]) => {
      const view = viewOf(request, message);
      const { details, answer } = request;
      // An answer's consequence may withdraw every request of its type, including the answered one.
      const withdrawn = request.withdrawn && !answer;
      return { ...view, place, details, withdrawn, answered: !!answer, hidden: view.total === undefined };
    });
    return { ...requests[0], questions: card.others && requests };
  },
  actions: (_asked, message) => ({
    roll: (button, event) => rollForRequest(message, event, dataOf(button, "place")),
    type: (button) =>
      answerWithTotal(message, valueOf(button.parentElement?.querySelector("input") ?? null), dataOf(button, "place")),
  }),
});

function openMessages(): Message5e[] {
  return requestCard.all().filter((message) => requestsOn(message).some(([, request]) => isOpen(request)));
}

/** Returns the first open request of each card, for rules that are on. */
export function pendingRollRequests(): RollRequestView[] {
  return openMessages().flatMap((message) => {
    const request = requestsOn(message)
      .map(([, each]) => each)
      .find(isOpen);
    return request && isOn(ruleOf(request)) ? viewOf(request, message) : [];
  });
}

function withdrawalChanges(message: Message5e, matches: (request: StoredRequest) => boolean): Changes {
  const open = requestsOn(message).filter(([, request]) => isOpen(request) && matches(request));
  return Object.fromEntries(open.map(([place]) => [pathTo(place, "withdrawn"), true]));
}

/** If the card has several requests, this withdraws the first open one. */
export async function withdrawRollRequest(message: Message5e | undefined): Promise<void> {
  const first = requestsOn(message).find(([, request]) => isOpen(request));
  if (message && first) await update(message, { [pathTo(first[0], "withdrawn")]: true });
}

async function withdrawUnneeded(): Promise<void> {
  for (const message of openMessages()) {
    const record = consequenceFlag.get(message);
    const isUnneeded = (request: StoredRequest): boolean =>
      (record?.state === "undone" && !!record.ownsCard) ||
      specOf(request)?.isStillNeeded?.(request.data, rollerOf(request)) === false;
    const changes = withdrawalChanges(message, isUnneeded);
    if (!foundry.utils.isEmpty(changes)) await update(message, changes);
  }
}

extendUndo({ cleanUp: withdrawUnneeded });

type Matcher<Data> = (data: Data, actorUuid: string | undefined) => boolean;

/** One kind of roll that a rule requests. Create it at the top level of a file. Only a GM's client can ask. */
export class RollRequestType<Data> {
  constructor(readonly spec: RollRequestSpec<Data>) {
    specs.set(spec.name, spec);
  }

  #card({ who, audience = "all", ...given }: RollRequest<Data>): [StoredRequest, PostOptions] {
    const actor = typeof who === "string" ? undefined : who;
    const name = typeof who === "string" ? who : nameOf(who, audience === "all" ? "table" : "owners");
    const whisper = audience === "all" ? [] : audience === "owners" && actor ? ownerIds(actor) : gmIds();
    const request = { ...given, audience, name, purpose: this.spec.name, actor: actor?.uuid };
    return [request, { summary: given.prompt, whisper }];
  }

  ask(given: RollRequest<Data>): Promise<Message5e | undefined> {
    return requestCard.post(...this.#card(given));
  }

  /** Plans a request and returns its card's id. With `isMainCard`, that card also reports the consequence. */
  planRequest(consequence: Consequence, given: RollRequest<Data>, { isMainCard = false } = {}): string {
    const [request, postOptions] = this.#card(given);
    return isMainCard
      ? consequence.postCard(requestCard, request, postOptions)
      : consequence.postFollowUp(requestCard, request, postOptions);
  }

  /** Adds the request to the newest card of this type if its data `belongs` there, and otherwise posts a new card. */
  async askTogether(given: RollRequest<Data>, belongs: (data: Data) => boolean): Promise<void> {
    const [request, postOptions] = this.#card(given);
    const message = requestCard.all().findLast((each) => specOf(requestCard.readTrusted(each)) === this.spec);
    const others = requestsOn(message).map(([, other]) => other);
    const hasRoom = others.every(({ actor, data }) => actor !== request.actor && belongs(data as Data));
    if (message && hasRoom) await update(message, { [requestCard.pathTo(`others.q${others.length}`)]: request });
    else await requestCard.post({ ...request, others: {} }, postOptions);
  }

  #matching(matches: Matcher<Data> = () => true): (request: StoredRequest) => boolean {
    return (request) =>
      isOpen(request) && specOf(request) === this.spec && matches(request.data as Data, request.actor);
  }

  /** Returns the cards of this type that still have an open request. */
  waiting(matches?: Matcher<Data>): Message5e[] {
    const isWanted = this.#matching(matches);
    return openMessages().filter((message) => requestsOn(message).some(([, request]) => isWanted(request)));
  }

  /** Returns the newest matching card, answered or not, with its answer if it has one. */
  latest(matches: Matcher<Data>): { message: Message5e; answer: RollResult | undefined } | undefined {
    for (const message of requestCard.all().reverse()) {
      const request = requestCard.readTrusted(message);
      if (request && specOf(request) === this.spec && matches(request.data as Data, request.actor))
        return { message, answer: request.answer };
    }
    return undefined;
  }

  /** Returns the data of the request that a roll answers. It accepts the roll's message or its message data. */
  dataForRoll(roll: Flagged | undefined): Data | undefined {
    return this.dataOn(game.messages.get(requestCardFlag.get(roll) ?? ""));
  }

  /** Returns the data of a card's first request, if it is of this type. */
  dataOn(message: Message5e | undefined): Data | undefined {
    const request = requestCard.readTrusted(message);
    return request && specOf(request) === this.spec ? (request.data as Data) : undefined;
  }

  /** Plans a change to a request. Its answer is kept. */
  planChange(
    consequence: Consequence,
    message: Message5e,
    changed: Pick<RollRequest<Data>, "prompt" | "dc" | "data">,
  ): void {
    const changes = Object.entries(changed).map(([key, value]) => [requestCard.pathTo(key), value]);
    consequence.update(message, Object.fromEntries(changes), { isMinor: true });
  }

  async withdraw(matches?: Matcher<Data>): Promise<void> {
    for (const message of this.waiting(matches))
      await update(message, withdrawalChanges(message, this.#matching(matches)));
  }

  /** Plans withdrawing the matching requests. Undo opens them again. */
  planWithdrawal(consequence: Consequence, matches?: Matcher<Data>): void {
    for (const message of this.waiting(matches))
      consequence.update(message, withdrawalChanges(message, this.#matching(matches)), { isMinor: true });
  }
}
