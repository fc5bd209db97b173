// Rules can add questions to a rest's dialog. This works out their answers.
import type { Actor5e } from "../../../dnd5e/documents";
import type { RestConfig } from "../../../dnd5e/rests";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";

const answersSchema = s.record(s.either(s.boolean(), s.string()));

export const allAnswersSchema = s.record(answersSchema);

export type Answers = s.Infer<typeof answersSchema>;
export type RestAnswer = Answers[string];

export interface RestQuestion<Value extends RestAnswer = RestAnswer> {
  id: string;
  label: string;
  initial: Value;
  /** The labels by value. Without choices, a text question accepts any text. */
  choices?: Record<string, string>;
  /** One answer applies to everyone who rests. */
  party?: boolean;
  gmOnly?: boolean;
  /** The answer only lasts for this rest, or until the scene changes. By default it is kept until it is changed. */
  lasts?: "rest" | "scene";
  /**
   * The answer is remembered under this key instead of the id, so that it is only offered again in the same situation.
   */
  keptAs?: string;
}

declare module "../../../dnd5e/rests" {
  interface RestConfig {
    /** The answers from the dialog, for the party and by actor id. */
    houseAnswers?: Record<string, Answers>;
  }
}

export const PARTY = "party";
export const MAX_ANSWER_LENGTH = 100;

/** A creature's or a group's last answers, with the id of their scene under `scene`. */
export const lastAnswersFlag = new Flag("restAnswers", answersSchema);

/** Passes the answers from a group's dialog on to its members, through the request card. */
export const groupAnswersFlag = new Flag("groupAnswers", allAnswersSchema);

const sceneId = (): string => (canvas.scene ?? game.scenes.active)?.id ?? "";

export const answerKeyOf = (question: RestQuestion, sleeper: Actor5e): string =>
  question.party ? PARTY : (sleeper.id ?? "");

const groupAnswers = ({ request }: RestConfig): RestConfig["houseAnswers"] =>
  request?.author?.isGM ? groupAnswersFlag.get(request) : undefined;

/** A player cannot change what the GM has answered for the party. */
export const mayAnswer = (question: RestQuestion, config: RestConfig): boolean =>
  game.user.isGM || !(question.gmOnly || (question.party && groupAnswers(config)));

function fits({ initial, choices }: RestQuestion, answer: unknown): boolean {
  if (typeof answer !== typeof initial) return false;
  return choices ? Object.hasOwn(choices, String(answer)) : String(answer).length <= MAX_ANSWER_LENGTH;
}

function lastAnswer({ id, keptAs = id, lasts }: RestQuestion, actor: Actor5e): RestAnswer | undefined {
  const last = lastAnswersFlag.get(actor);
  return lasts === "rest" || (lasts === "scene" && last?.scene !== sceneId()) ? undefined : last?.[keptAs];
}

/** Returns this dialog's answer, or else the group's, or else the last rest's. `actor` is the sleeper or its group. */
export function answerTo(question: RestQuestion, sleeper: Actor5e, actor: Actor5e, config: RestConfig): RestAnswer {
  const holder = answerKeyOf(question, sleeper);
  const fromGroup = groupAnswers(config)?.[holder]?.[question.id];
  const candidates = mayAnswer(question, config)
    ? [config.houseAnswers?.[holder]?.[question.id], fromGroup, lastAnswer(question, question.party ? actor : sleeper)]
    : [fromGroup];
  return candidates.find((answer) => fits(question, answer)) ?? question.initial;
}

export function giveAnswer(
  config: Pick<RestConfig, "houseAnswers">,
  holder: string,
  id: string,
  answer: RestAnswer,
): void {
  config.houseAnswers = { ...config.houseAnswers, [holder]: { ...config.houseAnswers?.[holder], [id]: answer } };
}

/** Returns the flag's new value, or undefined if the same answers would be offered next time anyway. */
export function answersToKeep(
  actor: Actor5e,
  asked: { question: RestQuestion; answer: RestAnswer }[],
): Answers | undefined {
  const kept = asked.filter(({ question }) => question.lasts !== "rest");
  if (kept.every(({ question, answer }) => answer === (lastAnswer(question, actor) ?? question.initial))) return;
  const answers: Answers = Object.fromEntries(
    kept.map(({ question, answer }) => [question.keptAs ?? question.id, answer]),
  );
  if (kept.some(({ question }) => question.lasts === "scene")) answers.scene = sceneId();
  return { ...lastAnswersFlag.get(actor), ...answers };
}
