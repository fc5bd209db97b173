// What is on a scroll, and who can read and cast it.
import { consumableType } from "../../../dnd5e/consumables";
import type { Creature, Item5e } from "../../../dnd5e/documents";
import { identifierFrom, sourceOf, spellWrittenOn, standingOf, type Spell } from "../../../dnd5e/spell-lists";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";

const PASSIVE_TO_READ = 12;

/** The spell as the GM has named it, where the scroll's data does not, or names it wrongly. */
export const namedFlag = new Flag("scroll", s.unchecked<{ name: string; level: number }>());

/** The UUIDs of those who have been taught the scroll, or whom the GM lets cast it. */
export const taughtFlag = new Flag("taught", s.list(s.string()));

/** The UUID of whoever has passed the check to cast the scroll, until they do. */
export const passedFlag = new Flag("scrollPassed", s.string());

/** Undefined for anything but a spell scroll. The name is empty while nobody has said which spell it holds. */
export function spellOn(item: Item5e): Spell | undefined {
  if (consumableType(item) !== "scroll") return undefined;
  const [named, written] = [namedFlag.get(item), spellWrittenOn(item)];
  if (!named) return written;
  return { ...named, identifier: named.name === written?.name ? written.identifier : identifierFrom(named.name) };
}

/** The scroll behind an item that is being used, which may be the copy of a spell that the scroll lends. */
export function scrollBehind(item: Item5e): Item5e | undefined {
  const stored = (item.actor?.items.get(item.id ?? "") ?? item) as Item5e;
  const scroll = sourceOf(stored) ?? stored;
  return spellOn(scroll) && scroll;
}

export function canRead(actor: Creature, spell: Spell): boolean {
  const { arc } = actor.system.skills;
  return (
    !!standingOf(actor, spell) || (!!arc && arc.prof.multiplier >= 1 && arc.passive >= PASSIVE_TO_READ + spell.level)
  );
}

/** Why a creature needs no check to cast a scroll, if it needs none. */
export function rightToCast(actor: Creature, scroll: Item5e): "class" | "taught" | undefined {
  const spell = spellOn(scroll);
  if (spell && standingOf(actor, spell) === "castable") return "class";
  return taughtFlag.get(scroll)?.includes(actor.uuid) ? "taught" : undefined;
}
