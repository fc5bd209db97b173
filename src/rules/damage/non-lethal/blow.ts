// What a declaration does to a damage roll. Whom it spares is stored with the roll, so it is never decided afterwards.
import { damageAfter, hitsAnyTarget, latestAttack, ownDamageOf } from "../../../dnd5e/attack-cards";
import { isMelee, isMeleeAttack } from "../../../dnd5e/attacks";
import { creatureAt, type Actor5e, type Message5e } from "../../../dnd5e/documents";
import { damageOn } from "../../../dnd5e/roll-cards";
import { flagCard, type DamageRoll } from "../../../dnd5e/rolls";
import { isSameCreature } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { attackUnder, weaponDamageUnder } from "../../../game/combat/hits";
import { nameOf } from "../../../game/creatures/names";
import { isDamage, type DamageInProgress, type RolledDamage } from "../../../game/events/damage-roll";
import { targetedTokens } from "../../../game/grid/tokens";
import { mercyFlag } from "../declarations";
import { isCriticalHit } from "../riders";
import { blockReasonTo } from "./block-reasons";
import { withdrawOnce } from "./declaring";
import { bluntIfUnfit } from "./unfit";

/** Anyone, or the creatures with these UUIDs. */
const sparedSchema = s.either(s.oneOf(true), s.list(s.string()));

type Spared = s.Infer<typeof sparedSchema>;

const sparesFlag = new Flag("spares", sparedSchema);

/** Whether the damage on a card knocks a creature out where it would kill. */
export function spares(card: Message5e | undefined, actor: Actor5e): boolean {
  // A rider may have been rolled before the declaration.
  const spared = sparesFlag.get(card) ?? sparesFlag.get(weaponDamageUnder(card));
  return spared === true || !!spared?.some((uuid) => isSameCreature(creatureAt(uuid), actor));
}

/** A standing declaration covers those of its creatures that are targeted, or all of them if nobody is. */
function sparedBy(attacker: Actor5e): Spared | undefined {
  const { once, against = [] } = mercyFlag.get(attacker) ?? {};
  if (once) return true;
  const targets = against.length ? targetedTokens() : [];
  const isAimedAt = (uuid: string): boolean => targets.some(({ actor }) => isSameCreature(actor, creatureAt(uuid)));
  const standing = against.map(({ uuid }) => uuid).filter((uuid) => !targets.length || isAimedAt(uuid));
  return standing.length ? standing : undefined;
}

const sparedAfter = (attack: Message5e): Spared | undefined =>
  damageAfter(attack)
    .map((damage) => sparesFlag.get(damage))
    .find(Boolean);

export function holdBack(damage: DamageInProgress): void {
  const { actor: attacker, activity, parts, config, message, note } = damage;
  const hurts = parts.some((part) => part.summands.some((damageTerm) => isDamage(part, damageTerm)));
  if (!attacker || !activity || !hurts) return;
  // Sneak Attack and its like are held back if the blow that they ride on was.
  const ridden = attackUnder(activity);
  const spared = (ridden && sparedAfter(ridden)) ?? sparedBy(attacker);
  if (!spared) return;

  const blockReason = blockReasonTo({
    attacker,
    isMelee: ridden ? isMeleeAttack(ridden) : activity.type === "attack" && isMelee(activity, config.attackMode),
    isCritical: damage.critical || (!!ridden && isCriticalHit(ridden)),
  });
  if (blockReason) return note(t(blockReason, { name: nameOf(attacker) }));

  flagCard(message, sparesFlag, spared);
  note(t("non-lethal.note"));
  // With nobody targeted, a standing declaration cannot tell that this blow is at the creature it names.
  if (spared === true || targetedTokens().length) bluntIfUnfit(damage);
}

/** Some modules roll the damage with the attack, hit or miss. */
function followsAMiss(attacker: Actor5e, [first]: DamageRoll[]): boolean {
  const attack = latestAttack(attacker);
  return !!attack && !!first && damageOn(attack).includes(first) && !hitsAnyTarget(attack);
}

export async function useUpDeclaration({ actor, activity, rolls }: RolledDamage): Promise<void> {
  if (!actor?.isOwner || !mercyFlag.get(actor)?.once) return;
  const heals = rolls.every(({ options }) => (options.type ?? "") in CONFIG.DND5E.healingTypes);
  const ridden = attackUnder(activity);
  const blowIsStillToCome = !!ridden && !ownDamageOf(ridden).length;
  if (!heals && !blowIsStillToCome && !followsAMiss(actor, rolls)) await withdrawOnce(actor);
}
