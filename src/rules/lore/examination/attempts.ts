import { Card } from "../../../core/cards/card";
import { defineRequest, requireOwner } from "../../../core/requests";
import { skillLabel } from "../../../dnd5e/d20-tests";
import { creatureAt, itemsOf, type Creature } from "../../../dnd5e/documents";
import { currentFormOf, isSameCreature, originalOf } from "../../../dnd5e/transformation";
import { dataOf } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { currentTurn } from "../../../game/combat/turn-record";
import { nameAndAudienceOf, nameOf } from "../../../game/creatures/names";
import { isWithin } from "../../../game/grid/measure";
import { creatureOf, tokenAt, tokenOf, type Token5e } from "../../../game/grid/tokens";
import { RollRequestType } from "../../../game/rolls/roll-requests";
import { askOnce, rollRequested } from "../checks";
import { planAddToList } from "../list-write";
import { openBestiary } from "./open";
import { options, SKILLS } from "./options";
import {
  forgetOldAttempts,
  hasAttempted,
  isAgainst,
  pastAttemptsFlag,
  recentAttempts,
  type Action,
} from "./past-attempts";
import { planAnalysis, planScrutiny, resultSchema, type Result } from "./results";

const REACH_FEET = 5;

export const ANALYZING_ABILITIES = ["int", "wis"];

const attemptFields = {
  target: s.string(),
  /** An ability to analyze with, or the skill to scrutinize with. */
  using: s.string(),
  /** Whether a ranger spends an action to gain advantage. */
  careful: s.optional(s.boolean()),
};

const attemptSchema = s.object(attemptFields);

type ExaminationAttempt = s.Infer<typeof attemptSchema>;

const actionOf = ({ using }: ExaminationAttempt): Action =>
  ANALYZING_ABILITIES.includes(using) ? "analyze" : "scrutinize";

export const isRanger = (actor: Creature): boolean =>
  itemsOf(actor).some(({ type, identifier }) => type === "class" && identifier === "ranger");

function costOf(actor: Creature, target: Creature, attempt: ExaminationAttempt): string {
  const last = recentAttempts(actor).at(-1);
  const justAnalyzed =
    last?.action === "analyze" &&
    isAgainst(last, target) &&
    last.time === game.time.worldTime &&
    last.turn === currentTurn(actor);
  if (attempt.careful) return t("examination.cost.action");
  if (justAnalyzed) return t("examination.cost.free");
  return t(isRanger(actor) ? "examination.cost.bonus" : "examination.cost.action");
}

function requireFresh(actor: Creature, target: Creature, action: Action): void {
  if (hasAttempted(actor, target, action))
    refuse("examination.tried", { name: nameOf(actor, "owners"), hours: options().hours });
}

function isCorpse({ statuses, type, system }: Creature): boolean {
  const { hp } = system.attributes;
  return statuses.has("dead") || (type === "npc" && hp.max > 0 && !hp.value && !statuses.has("unconscious"));
}

function isInReach(actor: Creature, token: Token5e): boolean {
  const linked = token.parent.tokens.find(({ actorLink, actorId }) => actorLink && actorId === actor.id);
  const own = (linked as Token5e | undefined) ?? tokenOf(actor);
  return !own || isWithin(own, token, REACH_FEET);
}

export const resultCard: Card<Result> = new Card({
  kind: "examination",
  schema: resultSchema,
  rule: "examination",
  icon: "fa-dragon",
  template: "lore/examined",
  view({ text, secret, entry, next }) {
    const actor = creatureAt(next?.actor);
    const target = creatureAt(next?.target);
    const open = actor?.isOwner && target && !hasAttempted(actor, target, "scrutinize");
    const skills = open ? next?.skills.map((id) => ({ id, label: skillLabel(id) })) : [];
    return { text, entry, skills, secret: game.user.isGM && secret };
  },
  actions: ({ entry, next }) => ({
    bestiary: () => openBestiary(entry?.id),
    scrutinize: (button, event) =>
      next && examine({ actor: next.actor, target: next.target, using: dataOf(button, "skill") }, event),
  }),
});

const examinationRoll = new RollRequestType({
  name: "examine",
  rule: "examination",
  schema: attemptSchema,
  async answered(attempt, answer, actor, consequence) {
    const token = tokenAt(attempt.target);
    const target = creatureOf(token);
    const action = actionOf(attempt);
    if (!token || !target || !actor) refuse("request.gone");
    requireFresh(actor, target, action);
    const entry = { target: originalOf(target).uuid, action, time: game.time.worldTime, turn: currentTurn(actor) };
    planAddToList(consequence, originalOf(actor), pastAttemptsFlag, entry).afterCommit(() => forgetOldAttempts(actor));
    const plan = action === "analyze" ? planAnalysis : planScrutiny;
    const result = await plan(consequence, { actor, token, target, answer, using: attempt.using });
    const { whisper } = nameAndAudienceOf(actor);
    consequence.postCard(resultCard, result, { summary: result.text, speaker: actor, whisper });
  },
});

const begin = defineRequest({
  name: "examine",
  rule: "examination",
  schema: s.object({ ...attemptFields, actor: s.string() }),
  async run({ using, careful, ...uuids }, sender) {
    const actor = currentFormOf(requireOwner(sender, creatureAt(uuids.actor)));
    const token = tokenAt(uuids.target);
    const target = creatureOf(token);
    if (!token || !target || (token.hidden && !sender.isGM) || isSameCreature(target, actor))
      refuse("examination.noTarget");
    if (![...ANALYZING_ABILITIES, ...SKILLS].includes(using)) refuse("examination.noSkill");
    const attempt = { target: token.uuid, using, careful: !!careful && isRanger(actor) };
    const action = actionOf(attempt);
    requireFresh(actor, target, action);
    if (isCorpse(target) && !isInReach(actor, token) && !sender.isGM) refuse("examination.outOfReach");
    const isChangeOfMind = (other: ExaminationAttempt): boolean =>
      other.target === token.uuid &&
      actionOf(other) === action &&
      (other.using !== using || other.careful !== attempt.careful);
    await examinationRoll.withdraw((other, uuid) => uuid === actor.uuid && isChangeOfMind(other));
    const textData = { target: nameOf(token, "strangers"), cost: costOf(actor, target, attempt) };
    const config = { examinesWithCare: attempt.careful };
    return askOnce(examinationRoll, {
      who: actor,
      test:
        action === "analyze"
          ? { kind: "skill", skill: "inv", ability: using, config }
          : { kind: "skill", skill: using, config },
      prompt: t(action === "analyze" ? "examination.analyzePrompt" : "examination.scrutinizePrompt", textData),
      data: attempt,
    });
  },
});

export async function examine(attempt: ExaminationAttempt & { actor: string }, event?: Event): Promise<void> {
  await rollRequested(await begin(attempt), event);
}
