// Only a flag marks a minion. Its hit points are changed in prepared data, so unmarking it restores the creature.
import { requireGM } from "../../../core/requests";
import { isOn, requireOn } from "../../../core/rules/rule";
import { selectedCreatures } from "../../../dnd5e/creatures";
import { HP_PATH } from "../../../dnd5e/death";
import { isCreature, type Actor5e, type Creature } from "../../../dnd5e/documents";
import { resetActors, storedHitPoints } from "../../../dnd5e/preparation";
import { Flag } from "../../../foundry/flags";
import { read } from "../../../foundry/lookup";
import type { Changes } from "../../../foundry/module";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";

const minionFlag = new Flag("minion", s.boolean());

export const isMonster = (actor: unknown): actor is Creature => isCreature(actor) && actor.type === "npc";

export const isMinion = (actor: Actor5e | null | undefined): actor is Creature =>
  !!minionFlag.get(actor) && isOn("minions") && isMonster(actor);

export const resetMinions = (): void => resetActors((actor) => !!minionFlag.get(actor));

export function prepareMinion(actor: Actor5e): void {
  if (!isMinion(actor)) return;
  const { attributes, resources } = actor.system;
  const value = Math.min(attributes.hp.value, 1);
  Object.assign(attributes.hp, { value, max: 1, effectiveMax: 1, damage: 1 - value, pct: 100 * value });
  Object.assign(resources?.legact ?? {}, { max: 0, value: 0 });
  Object.assign(resources?.lair ?? {}, { value: false });
}

/** A living minion's 1 hit point must not overwrite its stored hit points. */
export function keepStoredHitPoints(actor: Actor5e, changes: Changes): void {
  if (!isMinion(actor) || !(Number(read(changes, HP_PATH)) > 0)) return;
  const { value, max } = storedHitPoints(actor);
  foundry.utils.setProperty(changes, HP_PATH, value || max || 1);
}

export async function setMinions(creatures: Actor5e[], minion: boolean): Promise<void> {
  requireGM(game.user);
  requireOn("minions");
  const actors = [...new Set(creatures)].filter(isMonster);
  if (!actors.length) refuse("minions.noMonsters");
  // Unmarking stores `false`, because a token may be an exception to its base actor.
  await Promise.all(actors.filter((actor) => isMinion(actor) !== minion).map((actor) => minionFlag.set(actor, minion)));
}

/** Marks the selected tokens as minions, or unmarks them if they all are. */
export function toggleSelected(also?: Actor5e): Promise<void> {
  const actors = [also, ...selectedCreatures()].filter(isMonster);
  return setMinions(actors, !actors.every(isMinion));
}
