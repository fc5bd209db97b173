// Declaring non-lethal damage, and taking that back: on the sheet, and on an attack's card.
import { targetedCreatures } from "../../../dnd5e/creatures";
import { creatureAt, isCreature, type Actor5e, type Creature, type Message5e } from "../../../dnd5e/documents";
import { isRaging } from "../../../dnd5e/effects";
import { targetsOf } from "../../../dnd5e/messages";
import { canAct } from "../../../dnd5e/statuses";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { requireOn } from "../../../rulebook/rule";
import type { BarEntry } from "../../../play/interface/sheet-bar";
import { nameOf } from "../../../play/creatures/names";
import { tokenOf } from "../../../play/space";
import { mercyFlag, type Mercy } from "../declarations";
import type { Offer } from "../open-attacks";

const ICON = "fa-hand-holding-heart";

/** Why an attacker cannot hold back, as the key of a string. */
export function whyNot(actor: Actor5e): string | undefined {
  if (!canAct(actor)) return "non-lethal.incapacitated";
  return isRaging(actor) ? "non-lethal.raging" : undefined;
}

export function storeMercy(actor: Actor5e, change: (mercy: Mercy) => Mercy): Promise<void> {
  const { once, against } = change(mercyFlag.get(actor) ?? {});
  return mercyFlag.set(actor, once || against?.length ? { once, against } : undefined);
}

/** Declares an attacker's damage non-lethal: for their next roll, or from now on against one creature. */
export async function declareNonLethal(actor: Actor5e, against?: Actor5e): Promise<void> {
  requireOn("non-lethal");
  if (!isCreature(actor) || !actor.isOwner) refuse("request.notYours");
  const reason = whyNot(actor);
  if (reason && !game.user.isGM) refuse(reason, { name: actor.name });
  if (!against) return storeMercy(actor, (mercy) => ({ ...mercy, once: true }));
  if (!isCreature(against)) refuse("non-lethal.noTarget");
  const token = tokenOf(against);
  const entry = { uuid: against.uuid, name: token ? nameOf(token) : against.name };
  await storeMercy(actor, (mercy) => ({
    ...mercy,
    against: [...(mercy.against ?? []).filter(({ uuid }) => uuid !== entry.uuid), entry],
  }));
}

const withdrawOnce = (actor: Actor5e): Promise<void> => storeMercy(actor, (mercy) => ({ ...mercy, once: undefined }));

const withdrawAgainst = (actor: Actor5e, uuid: string | null): Promise<void> =>
  storeMercy(actor, (mercy) => ({ ...mercy, against: mercy.against?.filter((entry) => entry.uuid !== uuid) }));

/** Takes back the declaration for the next roll, or the one against a creature. */
export async function withdrawNonLethal(actor: Actor5e, against?: Actor5e): Promise<void> {
  if (!isCreature(actor) || !actor.isOwner) refuse("request.notYours");
  await (against ? withdrawAgainst(actor, against.uuid) : withdrawOnce(actor));
}

async function spareTargets(actor: Creature): Promise<void> {
  const targets = targetedCreatures();
  if (!targets.length) refuse("non-lethal.noTarget");
  for (const target of targets) await declareNonLethal(actor, target);
}

function onceSwitch(actor: Creature): Omit<BarEntry, "id"> & Pick<Offer, "run"> {
  const pressed = !!mercyFlag.get(actor)?.once;
  const run = (): unknown => (pressed ? withdrawOnce(actor) : declareNonLethal(actor));
  return { icon: ICON, label: t("non-lethal.once"), hint: t("non-lethal.onceHint"), pressed, run };
}

export function addToSheet(actor: Creature, add: (entry: BarEntry) => void): void {
  const { against = [] } = mercyFlag.get(actor) ?? {};
  add({ id: "nonLethal", ...onceSwitch(actor) });
  add({
    id: "spareTarget",
    icon: "fa-crosshairs",
    label: t("non-lethal.spareTarget"),
    hint: t("non-lethal.spareHint"),
    run: () => spareTargets(actor),
  });
  for (const [index, { uuid, name }] of against.filter((entry) => creatureAt(entry.uuid)).entries()) {
    add({
      id: `sparing${index}`,
      icon: ICON,
      label: t("non-lethal.sparing", { name }),
      pressed: true,
      run: () => withdrawAgainst(actor, uuid),
    });
  }
}

/** Between an attack and its damage, its card offers the same. */
export function addToAttack(attack: Message5e, actor: Creature, add: (offer: Offer) => void): void {
  add({ action: "once", ...onceSwitch(actor) });
  const target = creatureAt(targetsOf(attack)[0]?.actor);
  if (!target) return;
  const pressed = !!mercyFlag.get(actor)?.against?.some(({ uuid }) => uuid === target.uuid);
  const label = t("non-lethal.always", { name: nameOf(tokenOf(target)) });
  add({
    action: "standing",
    label,
    pressed,
    run: () => (pressed ? withdrawNonLethal : declareNonLethal)(actor, target),
  });
}
