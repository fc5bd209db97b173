// What is on a scroll, and who can read and cast it.
import { consumableType } from "../../../dnd5e/consumables";
import { creatureAt, type Creature, type Item5e } from "../../../dnd5e/documents";
import { identifierFrom, sourceOf, spellWrittenOn, standingOf, type Spell } from "../../../dnd5e/spell-lists";
import { isSameCreature } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { options } from "./options";

/** The spell as the GM has named it, where the scroll's data does not, or names it wrongly. */
export const namedFlag = new Flag("scroll", s.object({ name: s.string(), level: s.integer({ min: 0 }) }));

/** The UUIDs of those who have been taught the scroll, or whom the GM lets cast it. */
export const taughtFlag = new Flag("taught", s.list(s.string()));

/** The UUID of whoever has passed the check to cast the scroll, until they do. */
export const passedFlag = new Flag("scrollPassed", s.string());

export const isNamedBy = (actor: Creature, uuid: string | undefined): boolean =>
  isSameCreature(creatureAt(uuid), actor);

/** Undefined for anything but a spell scroll. The name is empty while nobody has said which spell it holds. */
export function spellOn(item: Item5e): Spell | undefined {
  if (consumableType(item) !== "scroll") return undefined;
  const named = namedFlag.get(item);
  const written = spellWrittenOn(item);
  if (!named) return written;
  return { ...named, identifier: named.name === written?.name ? written.identifier : identifierFrom(named.name) };
}

/** The scroll behind an item that is being used, which may be the copy of a spell that the scroll lends. */
export function scrollBehind(item: Item5e): Item5e | undefined {
  if (item.type !== "spell" && item.type !== "consumable") return undefined;
  const stored = (item.actor?.items.get(item.id ?? "") ?? item) as Item5e;
  const scroll = sourceOf(stored) ?? stored;
  return spellOn(scroll) && scroll;
}

export function canRead(actor: Creature, spell: Spell): boolean {
  const { arc } = actor.system.skills;
  return (
    !!standingOf(actor, spell) || (!!arc && arc.prof.multiplier >= 1 && arc.passive >= options().passive + spell.level)
  );
}

/** Why a creature needs no check to cast a scroll, if it needs none. */
export function rightToCast(actor: Creature, scroll: Item5e): "class" | "taught" | undefined {
  const spell = spellOn(scroll);
  if (spell && standingOf(actor, spell) === "castable") return "class";
  return taughtFlag.get(scroll)?.some((uuid) => isNamedBy(actor, uuid)) ? "taught" : undefined;
}
