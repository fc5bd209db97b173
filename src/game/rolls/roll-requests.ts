// The one way to ask someone for a roll: a card with a button. The roll is made on the client of whoever clicks, with
// their own dice settings, and the active GM accepts one answer.
import { Card, type PostOptions } from "../../core/cards/card";
import { Consequence } from "../../core/consequences/consequence";
import { consequenceFlag } from "../../core/consequences/record";
import { extendUndo } from "../../core/consequences/undo-extensions";
import { Subscription } from "../../core/events";
import { defineRequest, requireGM, requireOwner } from "../../core/requests";
import { isOn, type RuleId } from "../../core/rules/rule";
import { creatureAt, type Creature, type Message5e } from "../../dnd5e/documents";
import { cardOf } from "../../dnd5e/roll-cards";
import { naturalOf } from "../../dnd5e/rolls";
import { describeTest, rollTest, testSchema, type Test } from "../../dnd5e/tests";
import { currentFormOf } from "../../dnd5e/transformation";
import { dataOf, valueOf } from "../../foundry/actions";
import { Busy } from "../../foundry/busy";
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
import { diceSettled } from "./dice-so-nice";

export interface RollRequest<Data> {
  /** Who rolls. Someone without a sheet is just a name, and the GM answers for them. */
  who: Creature | string;
  test: Test;
  /** Plain text: what the roll is for. */
  prompt: string;
  /** On a card that asks several, a few words beside this one's name. */
  details?: string[];
  /** A DC that may be shown. Keep a secret one in `data`. */
  dc?: number;
  /** Who sees the card. "owners" is the creature's players and the GMs; with "gm" the roll leaves no trace but on this card. */
  audience?: "all" | "owners" | "gm";
  /** With the audience "owners", the roll is whispered to them too. Otherwise the whole table sees it. */
  isPrivate?: boolean;
  /** Handed back with the answer. */
  data: Data;
}

const answerSchema = s.object({
  total: s.number(),
  /** The face of the die; absent when the GM typed a total. */
  natural: s.optional(s.number()),
  /** The id of the roll's message, if it has one. */
  roll: s.optional(s.string()),
});

const askedShape = {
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

const askedSchema = s.object(askedShape);

/** A card holds one question, and may hold others of the same purpose. Each has a place: "" or its key. */
const cardSchema = s.object({ ...askedShape, others: s.optional(s.record(askedSchema)) });

export type RollResult = s.Infer<typeof answerSchema>;
type Asked = s.Infer<typeof askedSchema>;
type Questions = s.Infer<typeof cardSchema>;

interface PurposeSpec<Data> {
  name: string;
  /** The rule that asks, or how to tell it from the question's data. */
  rule: RuleId | { of(data: Data): RuleId }["of"];
  schema: s.Schema<Data>;
  /**
   * Plans what follows from an answer, as part of a request. It is enacted together with the question's closing, and
   * undoing it opens the question again.
   */
  answered(data: Data, answer: RollResult, actor: Creature | undefined, consequence: Consequence): unknown;
  /** Whether a reroll can still replace this answer, so that `answered` runs again. Without it, none is offered. */
  revisable?(data: Data, answer: RollResult, actor: Creature | undefined): boolean;
  /** Asked after every Undo, which may have taken away the reason for the roll. If not, the question is withdrawn. */
  isStillNeeded?(data: Data, actor: Creature | undefined): boolean;
}

const MAX_TOTAL = 999;

/** On a roll: the id of the question that it was made for. */
const questionFlag = new Flag("question", s.string());

const purposes = new Map<string, PurposeSpec<unknown>>();
const rolling = new Busy<Message5e>();

/** Undefined if the question's data is garbled. */
function purposeOf(asked: Asked | undefined): PurposeSpec<unknown> | undefined {
  const purpose = purposes.get(asked?.purpose ?? "");
  return purpose?.schema.isValid(asked?.data) === false ? undefined : purpose;
}

function ruleOf(asked: Asked): RuleId {
  const rule = purposeOf(asked)?.rule ?? asked.purpose;
  return typeof rule === "string" ? rule : rule(asked.data);
}

/** Whoever was asked, in the shape that they have now. */
function rollerOf({ actor: uuid }: Asked): Creature | undefined {
  const actor = creatureAt(uuid);
  return actor && currentFormOf(actor);
}

const isOpen = (asked: Asked | undefined): asked is Asked => !!asked && !asked.answer && !asked.withdrawn;

function isRevisable(asked: Asked | undefined, roll: string | null): asked is Asked {
  if (!asked?.answer || asked.answer.roll !== roll) return false;
  return !!purposeOf(asked)?.revisable?.(asked.data, asked.answer, rollerOf(asked));
}

const placesIn = (card: Questions | undefined): [place: string, asked: Asked][] =>
  card ? [["", card], ...Object.entries(card.others ?? {})] : [];

const placesOn = (message: Message5e | undefined): [string, Asked][] => placesIn(questionCard.readTrusted(message));

/** Each question is written by itself, so that Undo of one answer leaves the others. */
const pathTo = (place: string, key: keyof Asked): string => questionCard.pathTo(place ? `others.${place}.${key}` : key);

interface OpenQuestion {
  place: string;
  asked: Asked;
  purpose: PurposeSpec<unknown>;
}

/** Without a place, the first that waits. */
function openQuestion(message: Message5e | undefined, wanted?: string, replaces?: string): OpenQuestion {
  const isWanted = ([place, asked]: [string, Asked]): boolean =>
    (wanted ?? place) === place && (replaces ? isRevisable(asked, replaces) : isOpen(asked));
  const [place, asked] = placesOn(message).find(isWanted) ?? refuse("ask.closed");
  const purpose = purposeOf(asked);
  if (!purpose || !isOn(ruleOf(asked))) refuse("ask.closed");
  return { place, asked, purpose };
}

const sendAnswer = defineRequest({
  name: "answerQuestion",
  schema: s.object({
    message: s.string(),
    place: s.optional(s.string()),
    answer: answerSchema,
    replaces: s.optional(s.string()),
  }),
  async run({ message: id, place: wanted, answer: { total, natural, roll }, replaces }, sender) {
    const message = game.messages.get(id);
    const { place, asked, purpose } = openQuestion(message, wanted, replaces);
    const actor = rollerOf(asked);
    if (asked.audience === "gm" || natural === undefined || !actor) requireGM(sender);
    else requireOwner(sender, actor);
    if (!message || !Number.isInteger(total) || Math.abs(total) > MAX_TOTAL) refuse("ask.notATotal");
    if (natural !== undefined && !Number.isInteger(natural)) refuse("ask.notATotal");
    const answer = { total, natural, roll: game.messages.get(String(roll))?.id ?? undefined };
    const consequence = new Consequence(ruleOf(asked), { name: purpose.name, by: sender, rolled: true });
    await purpose.answered(asked.data, answer, actor, consequence.attachUndoTo(message));
    await consequence.update(message, { [pathTo(place, "answer")]: answer }).commit();
  },
});

const answerOf = (roll: Roll, message: Message5e | undefined): RollResult => ({
  total: Math.floor(roll.total ?? 0),
  natural: naturalOf(roll),
  roll: message?.id ?? undefined,
});

/** Rolls for a question, as its owner or as the GM. With an event, the usual keys skip the dialog. */
export async function rollFor(message: Message5e, event?: Event, wanted?: string): Promise<void> {
  const { place, asked } = openQuestion(message, wanted);
  if (!game.users.activeGM) refuse("request.noGM");
  await rolling.once(message, async () => {
    const isPrivate = asked.audience === "owners" && asked.isPrivate;
    const data = { [questionFlag.path]: message.id, ...(isPrivate && { whisper: [...message.whisper] }) };
    const posting = {
      // Even a private roll shows players a blank card, and may throw 3D dice.
      create: asked.audience !== "gm",
      data: foundry.utils.expandObject(data) as Changes,
      ...(isPrivate && { rollMode: messageMode("gm") }),
    };
    const roll = await rollTest(rollerOf(asked) ?? asked.name, asked.test, { dc: asked.dc, event, ...posting });
    if (!roll) return;
    const card = posting.create ? await cardOf(roll) : undefined;
    await diceSettled(card);
    await sendAnswer({ message: message.id ?? "", place, answer: answerOf(roll, card) });
  });
}

/** The GM answers with a total that was rolled at the table. */
export async function typeFor(message: Message5e, total: string | number, place?: string): Promise<void> {
  await sendAnswer({ message: message.id ?? "", place, answer: { total: readTotal(total) } });
}

/** A typed whole number; anything else is refused. */
export function readTotal(typed: string | number): number {
  const text = String(typed).trim().replace("−", "-");
  return /^[+-]?\d+$/.test(text) ? Number(text) : refuse("ask.notATotal");
}

/** For a rule that rerolls to hold: an answer follows its reroll, and a settled one offers none. */
export const rerolledAnswers = new Subscription((on) => {
  const questionOf = (roll: Message5e): Message5e | undefined => game.messages.get(questionFlag.get(roll) ?? "");
  on(rollIsFinal.event, (roll) => {
    const question = questionOf(roll);
    return question && !isRevisable(questionCard.readTrusted(question), roll.id) ? true : undefined;
  });
  // A roll is drawn before it has been accepted as the answer.
  on(updated("ChatMessage"), (question) =>
    rerenderMessage(game.messages.get(questionCard.readTrusted(question)?.answer?.roll ?? "")),
  );
  on(d20Rerolled, async (old, replacement) => {
    const [question, roll] = [questionOf(old), replacement.rolls[0]];
    if (!question?.id || !roll) return;
    await diceSettled(replacement);
    await sendAnswer({ message: question.id, answer: answerOf(roll, replacement), replaces: old.id ?? "" });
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
  /** The face of a die that was rolled in secret. */
  natural?: number;
}

function viewOf(asked: Asked, message: Message5e): RollRequestView {
  const open = isOpen(asked);
  const test = describeTest(asked.test);
  const roll = game.messages.get(asked.answer?.roll ?? "");
  return {
    id: message.id ?? "",
    name: asked.name,
    prompt: asked.prompt,
    open,
    test: asked.dc === undefined ? test : t("ask.withDC", { test, dc: asked.dc }),
    mayRoll: open && (game.user.isGM || !!rollerOf(asked)?.isOwner),
    mayType: open && game.user.isGM,
    total: !roll || roll.isContentVisible ? asked.answer?.total : undefined,
    natural: asked.audience === "gm" ? asked.answer?.natural : undefined,
  };
}

const questionCard: Card<Questions> = new Card<Questions>({
  kind: "question",
  schema: cardSchema,
  rule: ruleOf,
  icon: "fa-dice-d20",
  template: "table/question",
  view(card, message) {
    const questions = placesIn(card).map(([place, asked]) => {
      const view = viewOf(asked, message);
      const { details, answer } = asked;
      // What follows from an answer may withdraw every question of its purpose, the answered one too.
      const withdrawn = asked.withdrawn && !answer;
      return { ...view, place, details, withdrawn, answered: !!answer, hidden: view.total === undefined };
    });
    return { ...questions[0], questions: card.others && questions };
  },
  actions: (_asked, message) => ({
    roll: (button, event) => rollFor(message, event, dataOf(button, "place")),
    type: (button) =>
      typeFor(message, valueOf(button.parentElement?.querySelector("input") ?? null), dataOf(button, "place")),
  }),
});

function openMessages(): Message5e[] {
  return questionCard.all().filter((message) => placesOn(message).some(([, asked]) => isOpen(asked)));
}

/** The questions of active rules that nobody has answered yet: of each card, the first. */
export function pendingRollRequests(): RollRequestView[] {
  return openMessages().flatMap((message) => {
    const asked = placesOn(message)
      .map(([, each]) => each)
      .find(isOpen);
    return asked && isOn(ruleOf(asked)) ? viewOf(asked, message) : [];
  });
}

/** The changes that withdraw a card's open questions. */
function withdrawing(message: Message5e, matches: (asked: Asked) => boolean): Changes {
  const open = placesOn(message).filter(([, asked]) => isOpen(asked) && matches(asked));
  return Object.fromEntries(open.map(([place]) => [pathTo(place, "withdrawn"), true]));
}

/** For a GM. Of several on one card, the first that waits. */
export async function withdrawRollRequest(message: Message5e | undefined): Promise<void> {
  const first = placesOn(message).find(([, asked]) => isOpen(asked));
  if (message && first) await update(message, { [pathTo(first[0], "withdrawn")]: true });
}

async function withdrawUnneeded(): Promise<void> {
  for (const message of openMessages()) {
    const record = consequenceFlag.get(message);
    const isUnneeded = (asked: Asked): boolean =>
      (record?.state === "undone" && !!record.ownsCard) ||
      purposeOf(asked)?.isStillNeeded?.(asked.data, rollerOf(asked)) === false;
    const changes = withdrawing(message, isUnneeded);
    if (!foundry.utils.isEmpty(changes)) await update(message, changes);
  }
}

extendUndo({ cleanUp: withdrawUnneeded });

type Matcher<Data> = (data: Data, actorUuid: string | undefined) => boolean;

/** One kind of roll that a rule asks for. Define it at the top level of a file; only a GM's client can ask. */
export class RollRequestType<Data> {
  constructor(readonly spec: PurposeSpec<Data>) {
    purposes.set(spec.name, spec);
  }

  #card({ who, audience = "all", ...question }: RollRequest<Data>): [Asked, PostOptions] {
    const actor = typeof who === "string" ? undefined : who;
    const name = typeof who === "string" ? who : nameOf(who, audience === "all" ? "table" : "owners");
    const whisper = audience === "all" ? [] : audience === "owners" && actor ? ownerIds(actor) : gmIds();
    const asked = { ...question, audience, name, purpose: this.spec.name, actor: actor?.uuid };
    return [asked, { summary: question.prompt, whisper }];
  }

  ask(question: RollRequest<Data>): Promise<Message5e | undefined> {
    return questionCard.post(...this.#card(question));
  }

  /** Asks as part of a consequence. With `tells`, the question is that consequence's own card. Returns the card's id. */
  planRequest(consequence: Consequence, question: RollRequest<Data>, { tells = false } = {}): string {
    const [asked, posting] = this.#card(question);
    return tells
      ? consequence.postCard(questionCard, asked, posting)
      : consequence.postFollowUp(questionCard, asked, posting);
  }

  /** Asks on one card for several: the newest of this purpose, if its data `belongs` and it does not ask them yet. */
  async askTogether(question: RollRequest<Data>, belongs: (data: Data) => boolean): Promise<void> {
    const [asked, posting] = this.#card(question);
    const message = questionCard.all().findLast((each) => purposeOf(questionCard.readTrusted(each)) === this.spec);
    const others = placesOn(message).map(([, other]) => other);
    const hasRoom = others.every(({ actor, data }) => actor !== asked.actor && belongs(data as Data));
    if (message && hasRoom) await update(message, { [questionCard.pathTo(`others.q${others.length}`)]: asked });
    else await questionCard.post({ ...asked, others: {} }, posting);
  }

  #matching(matches: Matcher<Data> = () => true): (asked: Asked) => boolean {
    return (asked) => isOpen(asked) && purposeOf(asked) === this.spec && matches(asked.data as Data, asked.actor);
  }

  /** The cards of this purpose that still wait for an answer, however old. */
  waiting(matches?: Matcher<Data>): Message5e[] {
    const isWanted = this.#matching(matches);
    return openMessages().filter((message) => placesOn(message).some(([, asked]) => isWanted(asked)));
  }

  /** The newest card that asks one such question, answered or not, with the total if it has one. */
  latest(matches: Matcher<Data>): { message: Message5e; total: number | undefined } | undefined {
    for (const message of questionCard.all().reverse()) {
      const asked = questionCard.readTrusted(message);
      if (asked && purposeOf(asked) === this.spec && matches(asked.data as Data, asked.actor))
        return { message, total: asked.answer?.total };
    }
    return undefined;
  }

  /** The data of the question that a roll answers. Takes the roll's card, or the data for it. */
  behind(roll: Flagged | undefined): Data | undefined {
    const asked = questionCard.readTrusted(game.messages.get(questionFlag.get(roll) ?? ""));
    return asked && purposeOf(asked) === this.spec ? (asked.data as Data) : undefined;
  }

  /** Changes a question on its card as part of a consequence. Its answer, if it has one, stays. */
  planChange(
    consequence: Consequence,
    message: Message5e,
    changed: Pick<RollRequest<Data>, "prompt" | "dc" | "data">,
  ): void {
    const changes = Object.entries(changed).map(([key, value]) => [questionCard.pathTo(key), value]);
    consequence.update(message, Object.fromEntries(changes), { isMinor: true });
  }

  async withdraw(matches?: Matcher<Data>): Promise<void> {
    for (const message of this.waiting(matches)) await update(message, withdrawing(message, this.#matching(matches)));
  }

  /** Withdraws as part of a consequence, whose Undo opens them again. */
  planWithdrawal(consequence: Consequence, matches?: Matcher<Data>): void {
    for (const message of this.waiting(matches))
      consequence.update(message, withdrawing(message, this.#matching(matches)), { isMinor: true });
  }
}
