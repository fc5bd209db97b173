// Declaring non-lethal damage, and taking that back: on the sheet, and on an attack's card.
import type { CardButton } from "../../../core/cards/buttons";
import { requireOwner } from "../../../core/requests";
import { requireOn } from "../../../core/rules/rule";
import { isMeleeAttack } from "../../../dnd5e/attacks";
import { targetedCreatures } from "../../../dnd5e/creatures";
import { creatureAt, type Actor5e, type Creature, type Message5e } from "../../../dnd5e/documents";
import { targetsOf } from "../../../dnd5e/messages";
import { attackOn, damageOn } from "../../../dnd5e/roll-cards";
import { isSameCreature, originalOf } from "../../../dnd5e/transformation";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import type { BarEntry } from "../../../game/ui/sheet-bar";
import { isSparing, mercyFlag, type Mercy } from "../declarations";
import { isCriticalHit } from "../riders";
import { blockReasonFor, blockReasonTo } from "./block-reasons";

const ICON = "fa-hand-holding-heart";

function amend(actor: Actor5e, changes: Mercy): Promise<void> {
  const { once, against } = { ...mercyFlag.get(actor), ...changes };
  return mercyFlag.set(actor, once || against?.length ? { once, against } : undefined);
}

const sparedBesides = (actor: Actor5e, target: Actor5e): { uuid: string }[] =>
  mercyFlag.get(actor)?.against?.filter(({ uuid }) => !isSameCreature(creatureAt(uuid), target)) ?? [];

/** Declares an attacker's damage non-lethal: for their next roll, or from now on against one creature. */
export async function declareNonLethal(actor: Creature, against?: Creature): Promise<void> {
  requireOn("non-lethal");
  const blockReason = blockReasonFor(requireOwner(game.user, actor));
  if (blockReason && !game.user.isGM) refuse(blockReason, { name: nameOf(actor, "me") });
  if (!against) return amend(actor, { once: true });
  await amend(actor, { against: [...sparedBesides(actor, against), { uuid: originalOf(against).uuid }] });
}

export const withdrawOnce = (actor: Actor5e): Promise<void> => amend(actor, { once: undefined });

/** Takes back the declaration for the next roll, or the one against a creature. */
export async function withdrawNonLethal(actor: Creature, against?: Creature): Promise<void> {
  requireOwner(game.user, actor);
  await (against ? amend(actor, { against: sparedBesides(actor, against) }) : withdrawOnce(actor));
}

async function spareTargets(actor: Creature): Promise<void> {
  const targets = targetedCreatures();
  if (!targets.length) refuse("non-lethal.noTarget");
  for (const target of targets) await declareNonLethal(actor, target);
}

/** The switch for the next roll, or for one creature. */
function switchFor(actor: Creature, against?: Creature): { pressed: boolean; run(): unknown } {
  const pressed = against ? isSparing(actor, against) : !!mercyFlag.get(actor)?.once;
  return { pressed, run: () => (pressed ? withdrawNonLethal : declareNonLethal)(actor, against) };
}

const onceWords = (): { label: string; hint: string } => ({
  label: t("non-lethal.once"),
  hint: t("non-lethal.onceHint"),
});

export function addToSheet(actor: Creature, add: (entry: BarEntry) => void): void {
  const once = switchFor(actor);
  add({ id: "nonLethal", icon: ICON, ...onceWords(), ...once, place: once.pressed ? "first" : undefined });
  add({
    id: "spareTarget",
    icon: "fa-crosshairs",
    label: t("non-lethal.spareTarget"),
    hint: t("non-lethal.spareHint"),
    place: "menu",
    run: () => spareTargets(actor),
  });
  const spared = mercyFlag.get(actor)?.against?.flatMap(({ uuid }) => creatureAt(uuid) ?? []) ?? [];
  for (const [index, target] of spared.entries()) {
    const label = t("non-lethal.sparing", { name: nameOf(target, "me") });
    add({ id: `sparing${index}`, icon: ICON, label, ...switchFor(actor, target) });
  }
}

/** Between an attack that can be held back and its damage, its card offers the same. */
export function offersOn(attack: Message5e, attacker: Creature): CardButton[] {
  // Any other miss keeps the offers, as their absence would give the AC away.
  if (damageOn(attack).length || attackOn(attack)?.isFumble) return [];
  if (blockReasonTo({ attacker, isMelee: isMeleeAttack(attack), isCritical: isCriticalHit(attack) })) return [];
  const once = { action: "once", ...onceWords(), ...switchFor(attacker) };
  const target = creatureAt(targetsOf(attack)[0]?.actor);
  if (!target) return [once];
  const label = t("non-lethal.always", { name: nameOf(target, "me") });
  return [once, { action: "standing", label, ...switchFor(attacker, target) }];
}
