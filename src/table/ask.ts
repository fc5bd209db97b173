// The one way to ask someone for a roll: a card with a button. The roll is made on the client of whoever clicks, with
// their own dice settings, and the active GM accepts one answer.
import { creatureAt, type Creature, type Message5e } from "../dnd5e/documents";
import { naturalOf } from "../dnd5e/rolls";
import { describeTest, rollTest, type Test } from "../dnd5e/tests";
import { valueOf } from "../foundry/actions";
import { gmIds, messageMode, ownerIds } from "../foundry/messages";
import { refuse } from "../foundry/notify";
import { t } from "../foundry/text";
import { isOn } from "../rulebook/rule";
import type { RuleId } from "../rulebook/sets";
import { Card } from "./cards";
import { defineRequest, requireGM, requireOwner } from "./requests";

export interface Question<Data> {
  /** Who rolls. Someone without a sheet is just a name, and the GM answers for them. */
  who: Creature | string;
  test: Test;
  /** Plain text: what the roll is for. */
  prompt: string;
  /** A DC that may be shown. Keep a secret one in `data`. */
  dc?: number;
  /** "owners" is the creature's players and the GMs; with "gm" the roll is private too. */
  audience?: "all" | "owners" | "gm";
  /** Handed back with the answer. */
  data: Data;
}

export interface Answer {
  total: number;
  /** The face of the die; absent when the GM typed a total. */
  natural?: number;
  /** The id of the roll's message. */
  roll?: string;
}

interface Asked extends Omit<Question<unknown>, "who"> {
  purpose: string;
  actor?: string;
  name: string;
  answer?: Answer;
  withdrawn?: boolean;
}

interface PurposeSpec<Data> {
  name: string;
  rule: RuleId;
  /** Runs once, as part of a request: see `RequestSpec.run` for its limits. */
  answered(data: Data, answer: Answer, actor: Creature | undefined): unknown;
}

const MAX_TOTAL = 999;

/** How far back in the chat a question still counts as waiting. */
const RECENT_MESSAGES = 500;

const purposes = new Map<string, PurposeSpec<never>>();
const rolling = new Set<Message5e>();

const isOpen = (asked: Asked | undefined): asked is Asked => !!asked && !asked.answer && !asked.withdrawn;

function openQuestion(message: Message5e | undefined): { asked: Asked; purpose: PurposeSpec<never> } {
  const asked = questionCard.readTrusted(message);
  const purpose = purposes.get(asked?.purpose ?? "");
  if (!isOpen(asked) || !purpose || !isOn(purpose.rule)) refuse("ask.closed");
  return { asked, purpose };
}

const sendAnswer = defineRequest<{ message: string; answer: Answer }>({
  name: "answerQuestion",
  async run({ message: id, answer: { total, natural, roll } }, sender) {
    const message = game.messages.get(id);
    const { asked, purpose } = openQuestion(message);
    const actor = creatureAt(asked.actor);
    if (asked.audience === "gm" || natural === undefined || !actor) requireGM(sender);
    else requireOwner(sender, actor);
    if (!message || !Number.isInteger(total) || Math.abs(total) > MAX_TOTAL) refuse("ask.notATotal");
    const answer = { total, natural, roll };
    await questionCard.write(message, { ...asked, answer });
    try {
      await purpose.answered(asked.data as never, answer, actor);
    } catch (error) {
      await questionCard.write(message, asked);
      throw error;
    }
  },
});

/** Rolls for a question, as its owner or as the GM. With an event, the usual keys skip the dialog. */
export async function rollFor(message: Message5e, event?: Event): Promise<void> {
  const { asked } = openQuestion(message);
  if (!game.users.activeGM) refuse("request.noGM");
  if (rolling.has(message)) return;
  rolling.add(message);
  try {
    const rollMode = asked.audience === "gm" ? messageMode("gm") : undefined;
    const roll = await rollTest(creatureAt(asked.actor) ?? asked.name, asked.test, { dc: asked.dc, event, rollMode });
    if (!roll) return;
    const answer = { total: Math.floor(roll.total), natural: naturalOf(roll), roll: roll.parent?.id ?? undefined };
    await sendAnswer({ message: message.id ?? "", answer });
  } finally {
    rolling.delete(message);
  }
}

/** The GM answers with a total that was rolled at the table. */
export async function typeFor(message: Message5e, total: string | number): Promise<void> {
  const text = String(total).trim().replace("−", "-");
  if (!/^[+-]?\d+$/.test(text)) refuse("ask.notATotal");
  await sendAnswer({ message: message.id ?? "", answer: { total: Number(text) } });
}

export interface QuestionView {
  id: string;
  name: string;
  prompt: string;
  test: string;
  open: boolean;
  mayRoll: boolean;
  mayType: boolean;
  total?: number;
}

function viewOf(asked: Asked, message: Message5e): QuestionView {
  const open = isOpen(asked);
  const test = describeTest(asked.test);
  const roll = game.messages.get(asked.answer?.roll ?? "");
  return {
    ...{ id: message.id ?? "", name: asked.name, prompt: asked.prompt, open },
    test: asked.dc === undefined ? test : t("ask.withDC", { test, dc: asked.dc }),
    mayRoll: open && (game.user.isGM || !!creatureAt(asked.actor)?.isOwner),
    mayType: open && game.user.isGM,
    total: !roll || roll.isContentVisible ? asked.answer?.total : undefined,
  };
}

const questionCard: Card<Asked> = new Card<Asked>({
  kind: "question",
  rule: ({ purpose }) => purposes.get(purpose)?.rule ?? "paper-sheets",
  icon: "fa-dice-d20",
  template: "table/question",
  view: (asked, message) => ({ ...viewOf(asked, message), withdrawn: asked.withdrawn, answered: !!asked.answer }),
  actions: (_asked, message) => ({
    roll: (_button, event) => rollFor(message, event),
    type: (button) => typeFor(message, valueOf(button.parentElement?.querySelector("input") ?? null)),
  }),
});

function openMessages(): Message5e[] {
  return game.messages.contents.slice(-RECENT_MESSAGES).filter((message) => isOpen(questionCard.readTrusted(message)));
}

/** The questions of active rules that nobody has answered yet. */
export function waitingQuestions(): QuestionView[] {
  return openMessages().flatMap((message) => {
    const asked = questionCard.read(message);
    const purpose = purposes.get(asked?.purpose ?? "");
    return asked && purpose && isOn(purpose.rule) ? viewOf(asked, message) : [];
  });
}

/** For a GM. */
export async function withdrawQuestion(message: Message5e | undefined): Promise<void> {
  const asked = questionCard.read(message);
  if (message && isOpen(asked)) await questionCard.write(message, { ...asked, withdrawn: true });
}

/** One kind of roll that a rule asks for. Define it at the top level of a file; only a GM's client can ask. */
export class RollPurpose<Data> {
  constructor(readonly spec: PurposeSpec<Data>) {
    purposes.set(spec.name, spec);
  }

  ask({ who, audience = "all", ...question }: Question<Data>): Promise<Message5e | undefined> {
    const [actor, name] = typeof who === "string" ? [undefined, who] : [who, who.name];
    const whisper = audience === "all" ? [] : audience === "owners" && actor ? ownerIds(actor) : gmIds();
    const asked = { ...question, audience, purpose: this.spec.name, actor: actor?.uuid, name };
    return questionCard.post(asked, { summary: question.prompt, whisper });
  }

  /** The cards of this purpose that still wait for an answer. */
  waiting(matches: (data: Data, actorUuid: string | undefined) => boolean = () => true): Message5e[] {
    return openMessages().filter((message) => {
      const asked = questionCard.read(message);
      return asked?.purpose === this.spec.name && matches(asked.data as Data, asked.actor);
    });
  }

  async withdraw(matches?: (data: Data, actorUuid: string | undefined) => boolean): Promise<void> {
    for (const message of this.waiting(matches)) await withdrawQuestion(message);
  }
}
