// The rolls that follow from a fumble's card: a reply, or a stray shot's second roll, and then its damage. They are
// filed under the card, which reads its state from them. So each owner rolls alone, and nothing more is written.
import { addNote, type Note } from "../../../core/cards/notes";
import { Subscription } from "../../../core/events";
import type { RuleId } from "../../../core/rules/rule";
import { cardHits, latestAttack } from "../../../dnd5e/attack-cards";
import { armorClassOf, damageConfigAfter } from "../../../dnd5e/attacks";
import type { Activity, Message5e } from "../../../dnd5e/documents";
import { plainRollsOf } from "../../../dnd5e/merging";
import { originData } from "../../../dnd5e/messages";
import { isSneakAttack } from "../../../dnd5e/riders";
import { attackOn, cardAbove, damageOn, rollsUnder } from "../../../dnd5e/roll-cards";
import type { DialogConfig, MessageConfig, ProcessConfig } from "../../../dnd5e/rolls";
import { Busy } from "../../../foundry/busy";
import { Flag } from "../../../foundry/flags";
import { rerenderMessage } from "../../../foundry/messages";
import type { Changes } from "../../../foundry/module";
import { hasDiceInTheAir } from "../../../foundry/neighbours";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { currentTurn } from "../../../game/combat/turn-record";
import { beforeDamage, type DamageAsked } from "../../../game/events/damage-roll";
import { created, deleted } from "../../../game/events/documents";
import { creatureOf, withTarget, type Token5e } from "../../../game/grid/tokens";
import { diceSettled } from "../../../game/rolls/dice-so-nice";

/** One attack that a card offers. */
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

const rolling = new Busy<string>();

/** The newest counts, since inspiration may have rolled it again. */
function rolledFor(
  { card, by }: Pick<FollowUpAttack, "card" | "by">,
  kind: "attack" | "damage",
): Message5e | undefined {
  const isOwners = ({ author }: Message5e): boolean => !!author && by.testUserPermission(author, "OWNER");
  return rollsUnder(card, kind)
    .filter((message) => followUpFlag.get(message)?.by === by.uuid && isOwners(message))
    .at(-1);
}

const didHit = (attack: Message5e): boolean => cardHits(attack, followUpFlag.get(attack)?.ac ?? null);

/** How far an offer has got, for this user's eyes. */
export function followUpProgress(offer: FollowUpAttack): object | undefined {
  const attack = rolledFor(offer, "attack");
  const damage = rolledFor(offer, "damage");
  if (!attack) return undefined;
  if (hasDiceInTheAir(attack)) return {};
  const seen = attack.isContentVisible;
  const hit = didHit(attack);
  const roll = attackOn(attack);
  return {
    attack: seen && { total: roll?.total, hit, critical: hit && roll?.isCritical },
    damage: damage?.isContentVisible &&
      !hasDiceInTheAir(damage) && { total: damageOn(damage).reduce((sum, { total = 0 }) => sum + total, 0) },
    mayRollDamage: !damage && offer.by.isOwner && (hit || !seen || game.user.isGM),
  };
}

/** Rolls at the offer's target, once however often the button is clicked. Resolves to whether dice fell. */
async function rollOnce(offer: FollowUpAttack, roll: () => Promise<Roll[] | null | undefined>): Promise<boolean> {
  const key = `${offer.card.id} ${offer.by.uuid}`;
  if (!offer.by.isOwner) refuse("request.notYours");
  return !!(await rolling.once(key, () => withTarget(offer.at, roll)))?.length;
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

export async function rollAttackFor(offer: FollowUpAttack, attack: Attack): Promise<boolean> {
  const { activity, note, noSneakAttack, config, dialog } = attack;
  const target = creatureOf(offer.at) ?? refuse("request.gone");
  if (rolledFor(offer, "attack")) refuse("fumbles.rolledAlready");
  const ac = armorClassOf(target);
  const turn = currentTurn(activity.actor);
  const message = messageFor(offer, { rule: note.rule, by: offer.by.uuid, ac, turn, noSneakAttack });
  addNote(message, note);
  return rollOnce(offer, () =>
    plainRollsOf(activity).rollAttack({ ...config, target: ac ?? undefined }, dialog, message),
  );
}

export async function rollDamageFor(offer: FollowUpAttack, rule: RuleId, event: Event): Promise<void> {
  const attack = rolledFor(offer, "attack");
  const activity = attack?.getAssociatedActivity();
  if (!attack || !activity) refuse("request.gone");
  if (rolledFor(offer, "damage")) refuse("fumbles.rolledAlready");
  const config = { ...damageConfigAfter(attack), event };
  const dialog = config.isCritical ? { options: { defaultButton: "critical" } } : {};
  const message = messageFor(offer, { rule, by: offer.by.uuid });
  await rollOnce(offer, () => plainRollsOf(activity).rollDamage(config, dialog, message));
}

/** Sneak Attack is a roll of its own, so it is taken to belong to its roller's latest attack. A GM may roll it anyway. */
function barSneakAttack({ activity, actor, message, refuse: stop }: DamageAsked): void {
  const followUp = activity && isSneakAttack(activity) ? followUpFlag.get(latestAttack(actor)) : undefined;
  if (!followUp?.noSneakAttack || followUp.turn !== currentTurn(actor)) return;
  if (!stop(t("fumbles.sneakRefused"))) addNote(message, { rule: followUp.rule, text: t("fumbles.sneakAllowed") });
}

async function showProgress(roll: Message5e): Promise<void> {
  await diceSettled(roll);
  rerenderMessage(cardAbove(roll));
}

/** Apart from the rules' own listeners, since whoever replies need not be among those who can fumble. */
export const followUps = new Subscription((on) => {
  for (const gameEvent of [created, deleted])
    on(gameEvent("ChatMessage"), (roll) => followUpFlag.get(roll) && showProgress(roll));
  on(beforeDamage, barSneakAttack);
});
