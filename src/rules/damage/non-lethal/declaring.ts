import type { CardButton } from "../../../core/cards/buttons";
import { requireOwner } from "../../../core/requests";
import { requireOn } from "../../../core/rules/rule";
import { isMeleeAttack } from "../../../dnd5e/attacks";
import { targetedCreatures } from "../../../dnd5e/creatures";
import { type Actor5e, type Creature, creatureAt, type Message5e } from "../../../dnd5e/documents";
import { targetsOf } from "../../../dnd5e/messages";
import { attackOn, damageOn } from "../../../dnd5e/roll-cards";
import { isSameCreature, originalOf } from "../../../dnd5e/transformation";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import type { BarEntry } from "../../../game/ui/sheet-bar";
import { isSparing, type NonLethalDeclaration, nonLethalFlag } from "../declarations";
import { isCriticalHit } from "../riders";
import { attackBlockReason, attackerBlockReason } from "./options";

const ICON = "fa-hand-holding-heart";

function amend(actor: Actor5e, changes: NonLethalDeclaration): Promise<void> {
  const { once, against } = { ...nonLethalFlag.get(actor), ...changes };
  return nonLethalFlag.set(actor, once || against?.length ? { once, against } : undefined);
}

const sparedBesides = (actor: Actor5e, target: Actor5e): { uuid: string }[] =>
  nonLethalFlag.get(actor)?.against?.filter(({ uuid }) => !isSameCreature(creatureAt(uuid), target)) ?? [];

export async function declareNonLethal(actor: Creature, against?: Creature): Promise<void> {
  requireOn("non-lethal");
  const blockReason = attackerBlockReason(requireOwner(game.user, actor));
  if (blockReason && !game.user.isGM) refuse(blockReason, { name: nameOf(actor, "me") });
  if (!against) return amend(actor, { once: true });
  await amend(actor, { against: [...sparedBesides(actor, against), { uuid: originalOf(against).uuid }] });
}

export const withdrawOnce = (actor: Actor5e): Promise<void> => amend(actor, { once: undefined });

export async function withdrawNonLethal(actor: Creature, against?: Creature): Promise<void> {
  requireOwner(game.user, actor);
  await (against ? amend(actor, { against: sparedBesides(actor, against) }) : withdrawOnce(actor));
}

async function spareTargets(actor: Creature): Promise<void> {
  const targets = targetedCreatures();
  if (!targets.length) refuse("non-lethal.noTarget");
  for (const target of targets) await declareNonLethal(actor, target);
}

/** Returns a toggle for the next roll, or for one creature. */
function switchFor(actor: Creature, against?: Creature): { pressed: boolean; run(): unknown } {
  const pressed = against ? isSparing(actor, against) : !!nonLethalFlag.get(actor)?.once;
  return { pressed, run: () => (pressed ? withdrawNonLethal : declareNonLethal)(actor, against) };
}

const onceLabels = (): { label: string; hint: string } => ({
  label: t("non-lethal.once"),
  hint: t("non-lethal.onceHint"),
});

export function addToSheet(actor: Creature, add: (entry: BarEntry) => void): void {
  const once = switchFor(actor);
  add({ id: "nonLethal", icon: ICON, ...onceLabels(), ...once, place: once.pressed ? "first" : undefined });
  add({
    id: "spareTarget",
    icon: "fa-crosshairs",
    label: t("non-lethal.spareTarget"),
    hint: t("non-lethal.spareHint"),
    place: "menu",
    run: () => spareTargets(actor),
  });
  const spared = nonLethalFlag.get(actor)?.against?.flatMap(({ uuid }) => creatureAt(uuid) ?? []) ?? [];
  for (const [index, target] of spared.entries()) {
    const label = t("non-lethal.sparing", { name: nameOf(target, "me") });
    add({ id: `sparing${index}`, icon: ICON, label, ...switchFor(actor, target) });
  }
}

/** Returns the toggles for an attack's card, which are shown until its damage is rolled. */
export function attackButtons(attack: Message5e, attacker: Creature): CardButton[] {
  // Any other miss keeps its buttons, because their absence would reveal the target's AC.
  if (damageOn(attack).length || attackOn(attack)?.isFumble) return [];
  if (attackBlockReason({ attacker, isMelee: isMeleeAttack(attack), isCritical: isCriticalHit(attack) })) return [];
  const once = { action: "once", ...onceLabels(), ...switchFor(attacker) };
  const target = creatureAt(targetsOf(attack)[0]?.actor);
  if (!target) return [once];
  const label = t("non-lethal.always", { name: nameOf(target, "me") });
  return [once, { action: "standing", label, ...switchFor(attacker, target) }];
}
