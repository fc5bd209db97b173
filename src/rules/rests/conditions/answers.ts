// The questions that rules add to a rest, and where their answers come from.
import type { Actor5e } from "../../../dnd5e/documents";
import type { RestConfig } from "../../../dnd5e/rests";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";

const answersSchema = s.record(s.either(s.boolean(), s.string()));

/** For the party, and by actor id. */
export const allAnswersSchema = s.record(answersSchema);

export type Answers = s.Infer<typeof answersSchema>;
export type Answer = Answers[string];

export interface Question<Value extends Answer = Answer> {
  id: string;
  label: string;
  initial: Value;
  /** Labels by value. A text question without them takes any text. */
  choices?: Record<string, string>;
  /** One answer serves everyone who rests. */
  party?: boolean;
  gmOnly?: boolean;
  /** How long an answer stands, if not until it is changed: for this rest, or until the scene changes. */
  lasts?: "rest" | "scene";
  /** The answer is remembered under this in place of the id, to be offered again only in like circumstances. */
  keptAs?: string;
}

declare module "../../../dnd5e/rests" {
  interface RestConfig {
    /** What was answered in the dialog: for the party, and by actor id. */
    houseAnswers?: Record<string, Answers>;
  }
}

export const PARTY = "party";
export const MAX_ANSWER_LENGTH = 100;

/** On a creature or a group: its last answers, with the id of their scene under `scene`. */
export const lastAnswersFlag = new Flag("restAnswers", answersSchema);

/** On a group's request card, which passes on little else: what was answered in the group's dialog. */
export const groupAnswersFlag = new Flag("groupAnswers", allAnswersSchema);

const sceneId = (): string => (canvas.scene ?? game.scenes.active)?.id ?? "";

export const holderOf = (question: Question, sleeper: Actor5e): string => (question.party ? PARTY : (sleeper.id ?? ""));

const groupAnswers = ({ request }: RestConfig): RestConfig["houseAnswers"] =>
  request?.author?.isGM ? groupAnswersFlag.get(request) : undefined;

/** What the GM has answered for the party, a player cannot change. */
export const mayAnswer = (question: Question, config: RestConfig): boolean =>
  game.user.isGM || !(question.gmOnly || (question.party && groupAnswers(config)));

function fits({ initial, choices }: Question, answer: unknown): boolean {
  if (typeof answer !== typeof initial) return false;
  return choices ? Object.hasOwn(choices, String(answer)) : String(answer).length <= MAX_ANSWER_LENGTH;
}

function lastAnswer({ id, keptAs = id, lasts }: Question, actor: Actor5e): Answer | undefined {
  const last = lastAnswersFlag.get(actor);
  return lasts === "rest" || (lasts === "scene" && last?.scene !== sceneId()) ? undefined : last?.[keptAs];
}

/** This dialog's answer, else the group's, else last night's. `actor` is whose dialog it is: the sleeper or a group. */
export function answerTo(question: Question, sleeper: Actor5e, actor: Actor5e, config: RestConfig): Answer {
  const holder = holderOf(question, sleeper);
  const fromGroup = groupAnswers(config)?.[holder]?.[question.id];
  const candidates = mayAnswer(question, config)
    ? [config.houseAnswers?.[holder]?.[question.id], fromGroup, lastAnswer(question, question.party ? actor : sleeper)]
    : [fromGroup];
  return candidates.find((answer) => fits(question, answer)) ?? question.initial;
}

export function giveAnswer(config: Pick<RestConfig, "houseAnswers">, holder: string, id: string, answer: Answer): void {
  config.houseAnswers = { ...config.houseAnswers, [holder]: { ...config.houseAnswers?.[holder], [id]: answer } };
}

/** The flag's new value, or nothing if tonight's answers are those that would be offered next time anyway. */
export function answersToKeep(actor: Actor5e, asked: { question: Question; answer: Answer }[]): Answers | undefined {
  const kept = asked.filter(({ question }) => question.lasts !== "rest");
  if (kept.every(({ question, answer }) => answer === (lastAnswer(question, actor) ?? question.initial))) return;
  const answers: Answers = Object.fromEntries(
    kept.map(({ question, answer }) => [question.keptAs ?? question.id, answer]),
  );
  if (kept.some(({ question }) => question.lasts === "scene")) answers.scene = sceneId();
  return { ...lastAnswersFlag.get(actor), ...answers };
}
