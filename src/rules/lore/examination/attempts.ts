// Analyze and Scrutinize: who may try, at what cost, and the check that is asked for.
import { Card } from "../../../core/cards/card";
import { defineRequest, requireOwner } from "../../../core/requests";
import { creatureAt, itemsOf, type Creature } from "../../../dnd5e/documents";
import { skillLabel } from "../../../dnd5e/tests";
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
import { askOnce, rollAsked } from "../checks";
import { joining } from "../members";
import { openBestiary } from "./open";
import { options, SKILLS } from "./options";
import { planAnalysis, planScrutiny, resultSchema, type Result } from "./results";
import { forgetOldTries, hasTried, isAgainst, recentTries, triesFlag, type Action } from "./tries";

const REACH_FEET = 5;

export const ABILITIES = ["int", "wis"];

const ATTEMPT = {
  /** The UUID of a token. */
  target: s.string(),
  /** An ability to analyze with, or the skill to scrutinize with. */
  using: s.string(),
  /** A ranger takes an action, for advantage. */
  careful: s.optional(s.boolean()),
};

const attemptSchema = s.object(ATTEMPT);

type Attempt = s.Infer<typeof attemptSchema>;

const actionOf = ({ using }: Attempt): Action => (ABILITIES.includes(using) ? "analyze" : "scrutinize");

export const isRanger = (actor: Creature): boolean =>
  itemsOf(actor).some(({ type, identifier }) => type === "class" && identifier === "ranger");

function costOf(actor: Creature, target: Creature, attempt: Attempt): string {
  const last = recentTries(actor).at(-1);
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
  if (hasTried(actor, target, action))
    refuse("examination.tried", { name: nameOf(actor, "owners"), hours: options().hours });
}

function isCorpse({ statuses, type, system }: Creature): boolean {
  const { hp } = system.attributes;
  return statuses.has("dead") || (type === "npc" && hp.max > 0 && !hp.value && !statuses.has("unconscious"));
}

function isInReach(actor: Creature, token: Token5e): boolean {
  const beside = token.parent.tokens.find(({ actorLink, actorId }) => actorLink && actorId === actor.id);
  const own = (beside as Token5e | undefined) ?? tokenOf(actor);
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
    const open = actor?.isOwner && target && !hasTried(actor, target, "scrutinize");
    const skills = open ? next?.skills.map((id) => ({ id, label: skillLabel(id) })) : [];
    return { text, entry, skills, secret: game.user.isGM && secret };
  },
  actions: ({ entry, next }) => ({
    bestiary: () => openBestiary(entry?.id),
    scrutinize: (button, event) =>
      next && examine({ actor: next.actor, target: next.target, using: dataOf(button, "skill") }, event),
  }),
});

const check = new RollRequestType({
  name: "examine",
  rule: "examination",
  schema: attemptSchema,
  async answered(attempt, { total }, actor, consequence) {
    const token = tokenAt(attempt.target);
    const target = creatureOf(token);
    const action = actionOf(attempt);
    if (!token || !target || !actor) refuse("request.gone");
    requireFresh(actor, target, action);
    const made = { target: originalOf(target).uuid, action, time: game.time.worldTime, turn: currentTurn(actor) };
    consequence.write(joining(originalOf(actor), triesFlag, made)).afterCommit(() => forgetOldTries(actor));
    const plan = action === "analyze" ? planAnalysis : planScrutiny;
    const result = await plan(consequence, { actor, token, target, total, using: attempt.using });
    consequence.postCard(resultCard, result, {
      summary: result.text,
      speaker: actor,
      whisper: nameAndAudienceOf(actor).whisper,
    });
  },
});

const begin = defineRequest({
  name: "examine",
  rule: "examination",
  schema: s.object({ ...ATTEMPT, actor: s.string() }),
  async run({ using, careful, ...named }, sender) {
    const actor = currentFormOf(requireOwner(sender, creatureAt(named.actor)));
    const token = tokenAt(named.target);
    const target = creatureOf(token);
    if (!token || !target || (token.hidden && !sender.isGM) || isSameCreature(target, actor))
      refuse("examination.noTarget");
    if (![...ABILITIES, ...SKILLS].includes(using)) refuse("examination.noSkill");
    const attempt = { target: token.uuid, using, careful: !!careful && isRanger(actor) };
    const action = actionOf(attempt);
    requireFresh(actor, target, action);
    if (isCorpse(target) && !isInReach(actor, token) && !sender.isGM) refuse("examination.outOfReach");
    const isChangeOfMind = (other: Attempt): boolean =>
      other.target === token.uuid &&
      actionOf(other) === action &&
      (other.using !== using || other.careful !== attempt.careful);
    await check.withdraw((other, uuid) => uuid === actor.uuid && isChangeOfMind(other));
    const words = { target: nameOf(token, "strangers"), cost: costOf(actor, target, attempt) };
    const config = { examinesWithCare: attempt.careful };
    return askOnce(check, {
      who: actor,
      test:
        action === "analyze"
          ? { kind: "skill", skill: "inv", ability: using, config }
          : { kind: "skill", skill: using, config },
      prompt: t(action === "analyze" ? "examination.analyzePrompt" : "examination.scrutinizePrompt", words),
      data: attempt,
    });
  },
});

export async function examine(attempt: Attempt & { actor: string }, event?: Event): Promise<void> {
  await rollAsked(await begin(attempt), event);
}
