import { damageAfter, hitsAnyTarget, latestAttack, ownDamageOf } from "../../../dnd5e/attack-cards";
import { isMelee, isMeleeAttack } from "../../../dnd5e/attacks";
import { type Actor5e, creatureAt, type Message5e } from "../../../dnd5e/documents";
import { damageOn } from "../../../dnd5e/roll-cards";
import { type DamageRoll, flagCard } from "../../../dnd5e/rolls";
import { isSameCreature } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { attackOfRider, weaponDamageOfRider } from "../../../game/combat/hits";
import { nameOf } from "../../../game/creatures/names";
import { type DamageInProgress, isDamage, type RolledDamage } from "../../../game/events/damage-roll";
import { targetedTokens } from "../../../game/grid/tokens";
import { nonLethalFlag } from "../declarations";
import { isCriticalHit } from "../riders";
import { withdrawOnce } from "./declaring";
import { attackBlockReason } from "./options";
import { bluntIfUnfit } from "./unfit";

/** Who a damage roll spares: anyone (true), or the creatures with these UUIDs. It is stored when the roll is made. */
const sparedSchema = s.either(s.oneOf(true), s.list(s.string()));

type Spared = s.Infer<typeof sparedSchema>;

const sparesFlag = new Flag("spares", sparedSchema);

/** Returns true if the damage on a card knocks a creature out instead of killing it. */
export function knocksOut(card: Message5e | undefined, actor: Actor5e): boolean {
  // A rider may have been rolled before the declaration, so its weapon's damage is checked too.
  const spared = sparesFlag.get(card) ?? sparesFlag.get(weaponDamageOfRider(card));
  return spared === true || !!spared?.some((uuid) => isSameCreature(creatureAt(uuid), actor));
}

/** A declaration against particular creatures covers those that are targeted, or all of them if nobody is. */
function sparedBy(attacker: Actor5e): Spared | undefined {
  const { once, against = [] } = nonLethalFlag.get(attacker) ?? {};
  if (once) return true;
  const targets = against.length ? targetedTokens() : [];
  const isAimedAt = (uuid: string): boolean => targets.some(({ actor }) => isSameCreature(actor, creatureAt(uuid)));
  const spared = against.map(({ uuid }) => uuid).filter((uuid) => !targets.length || isAimedAt(uuid));
  return spared.length ? spared : undefined;
}

const sparedAfter = (attack: Message5e): Spared | undefined =>
  damageAfter(attack)
    .map((damage) => sparesFlag.get(damage))
    .find(Boolean);

export function applyNonLethal(damage: DamageInProgress): void {
  const { actor: attacker, activity, parts, config, message, note } = damage;
  const hurts = parts.some((part) => part.groups.some((group) => isDamage(part, group)));
  if (!attacker || !activity || !hurts) return;
  // A rider such as Sneak Attack is non-lethal if its attack's damage was.
  const riderAttack = attackOfRider(activity);
  const spared = (riderAttack && sparedAfter(riderAttack)) ?? sparedBy(attacker);
  if (!spared) return;

  const blockReason = attackBlockReason({
    attacker,
    isMelee: riderAttack
      ? isMeleeAttack(riderAttack)
      : activity.type === "attack" && isMelee(activity, config.attackMode),
    isCritical: damage.critical || (!!riderAttack && isCriticalHit(riderAttack)),
  });
  if (blockReason) return note(t(blockReason, { name: nameOf(attacker) }));

  flagCard(message, sparesFlag, spared);
  note(t("non-lethal.note"));
  // Without a target, there is no way to know that this attack is against the declared creature.
  if (spared === true || targetedTokens().length) bluntIfUnfit(damage);
}

/** Some modules roll the damage together with the attack, even on a miss. */
function followsAMiss(attacker: Actor5e, [first]: DamageRoll[]): boolean {
  const attack = latestAttack(attacker);
  return !!attack && !!first && damageOn(attack).includes(first) && !hitsAnyTarget(attack);
}

export async function useUpDeclaration({ actor, activity, rolls }: RolledDamage): Promise<void> {
  if (!actor?.isOwner || !nonLethalFlag.get(actor)?.once) return;
  const heals = rolls.every(({ options }) => (options.type ?? "") in CONFIG.DND5E.healingTypes);
  const riderAttack = attackOfRider(activity);
  const isWeaponDamagePending = !!riderAttack && !ownDamageOf(riderAttack).length;
  if (!heals && !isWeaponDamagePending && !followsAMiss(actor, rolls)) await withdrawOnce(actor);
}
