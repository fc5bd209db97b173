// The follow-up rolls on a card: an opportunity attack or a stray shot's second roll, and then its damage.
// They are linked to the card, which reads its state from them, so rolling them needs no GM and no further write.
import { addNote, type Note } from "../../core/cards/notes";
import { Subscription } from "../../core/events";
import type { RuleId } from "../../core/rules/rule";
import { cardHits, latestAttack } from "../../dnd5e/attack-cards";
import { armorClassOf, damageConfigAfter } from "../../dnd5e/attacks";
import type { Activity, Message5e } from "../../dnd5e/documents";
import { systemRollMethodsOf } from "../../dnd5e/merging";
import { originData } from "../../dnd5e/messages";
import { isSneakAttack } from "../../dnd5e/riders";
import { attackOn, damageOn, originCardOf, rollsFromCard } from "../../dnd5e/roll-cards";
import type { DialogConfig, MessageConfig, ProcessConfig } from "../../dnd5e/rolls";
import { DoubleClickGuard } from "../../foundry/double-click-guard";
import { Flag } from "../../foundry/flags";
import { rerenderMessage } from "../../foundry/messages";
import type { Changes } from "../../foundry/module";
import { isAnimatingDice } from "../../foundry/neighbours";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { beforeDamage, type PendingDamage } from "../events/damage-roll";
import { created, deleted } from "../events/documents";
import { creatureOf, withTarget, type Token5e } from "../grid/tokens";
import { diceSettled } from "../rolls/dice-so-nice";
import { currentTurn } from "./turn-record";

export interface FollowUpAttack {
  card: Message5e;
  by: Token5e;
  at: Token5e;
}

const followUpSchema = s.object({
  rule: s.string(),
  by: s.string(),
  ac: s.optional(s.nullable(s.number())),
  turn: s.optional(s.string()),
  noSneakAttack: s.optional(s.boolean()),
});

type FollowUp = s.Infer<typeof followUpSchema>;

export const followUpFlag = new Flag("followUp", followUpSchema);

const rolling = new DoubleClickGuard<string>();

/** The newest roll counts, because it may be a reroll. */
function rolledFor(
  { card, by }: Pick<FollowUpAttack, "card" | "by">,
  kind: "attack" | "damage",
): Message5e | undefined {
  const isOwners = ({ author }: Message5e): boolean => !!author && by.testUserPermission(author, "OWNER");
  return rollsFromCard(card, kind)
    .filter((message) => followUpFlag.get(message)?.by === by.uuid && isOwners(message))
    .at(-1);
}

const didHit = (attack: Message5e): boolean => cardHits(attack, followUpFlag.get(attack)?.ac ?? null);

/** Returns what this user may see of the follow-up's attack and damage. */
export function followUpProgress(attempt: FollowUpAttack): object | undefined {
  const attack = rolledFor(attempt, "attack");
  const damage = rolledFor(attempt, "damage");
  if (!attack) return undefined;
  if (isAnimatingDice(attack)) return {};
  const seen = attack.isContentVisible;
  const hit = didHit(attack);
  const roll = attackOn(attack);
  return {
    attack: seen && { total: roll?.total, hit, critical: hit && roll?.isCritical },
    damage: damage?.isContentVisible &&
      !isAnimatingDice(damage) && { total: damageOn(damage).reduce((sum, { total = 0 }) => sum + total, 0) },
    mayRollDamage: !damage && attempt.by.isOwner && (hit || !seen || game.user.isGM),
  };
}

/** Rolls at the follow-up's target, and ignores further clicks meanwhile. Resolves to false if nothing was rolled. */
async function rollOnce(attempt: FollowUpAttack, roll: () => Promise<Roll[] | null | undefined>): Promise<boolean> {
  const key = `${attempt.card.id} ${attempt.by.uuid}`;
  if (!attempt.by.isOwner) refuse("request.notYours");
  return !!(await rolling.run(key, () => withTarget(attempt.at, roll)))?.length;
}

function messageFor({ card }: FollowUpAttack, followUp: FollowUp): MessageConfig {
  return { data: foundry.utils.expandObject({ ...originData(card), [followUpFlag.path]: followUp }) as Changes };
}

interface Attack {
  activity: Activity;
  note: Note;
  noSneakAttack: boolean;
  config: Partial<ProcessConfig> & Changes;
  dialog?: DialogConfig;
}

export async function rollAttackFor(attempt: FollowUpAttack, attack: Attack): Promise<boolean> {
  const { activity, note, noSneakAttack, config, dialog } = attack;
  const target = creatureOf(attempt.at) ?? refuse("request.gone");
  if (rolledFor(attempt, "attack")) refuse("fumbles.rolledAlready");
  const ac = armorClassOf(target);
  const turn = currentTurn(activity.actor);
  const message = messageFor(attempt, { rule: note.rule, by: attempt.by.uuid, ac, turn, noSneakAttack });
  addNote(message, note);
  return rollOnce(attempt, () =>
    systemRollMethodsOf(activity).rollAttack({ ...config, target: ac ?? undefined }, dialog, message),
  );
}

export async function rollDamageFor(attempt: FollowUpAttack, rule: RuleId, event: Event): Promise<void> {
  const attack = rolledFor(attempt, "attack");
  const activity = attack?.getAssociatedActivity();
  if (!attack || !activity) refuse("request.gone");
  if (rolledFor(attempt, "damage")) refuse("fumbles.rolledAlready");
  const config = { ...damageConfigAfter(attack), event };
  const dialog = config.isCritical ? { options: { defaultButton: "critical" } } : {};
  const message = messageFor(attempt, { rule, by: attempt.by.uuid });
  await rollOnce(attempt, () => systemRollMethodsOf(activity).rollDamage(config, dialog, message));
}

/** Sneak Attack is a separate roll, so it is assumed to belong to the latest attack. A GM may roll it anyway. */
function blockSneakAttack({ activity, actor, message, refuse: stop }: PendingDamage): void {
  const followUp = activity && isSneakAttack(activity) ? followUpFlag.get(latestAttack(actor)) : undefined;
  if (!followUp?.noSneakAttack || followUp.turn !== currentTurn(actor)) return;
  if (!stop(t("fumbles.sneakRefused"))) addNote(message, { rule: followUp.rule, text: t("fumbles.sneakAllowed") });
}

async function showProgress(roll: Message5e): Promise<void> {
  await diceSettled(roll);
  rerenderMessage(originCardOf(roll));
}

/**
 * These listeners are shared, because the creature that makes the follow-up may be one that the rule does not apply to.
 */
export const followUps = new Subscription((on) => {
  for (const eventOf of [created, deleted])
    on(eventOf("ChatMessage"), (roll) => followUpFlag.get(roll) && showProgress(roll));
  on(beforeDamage, blockSneakAttack);
});
