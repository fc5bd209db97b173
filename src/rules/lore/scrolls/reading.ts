import { consumableType } from "../../../dnd5e/consumables";
import { type Creature, creatureAt, type Item5e } from "../../../dnd5e/documents";
import {
  castingItemOf,
  identifierFrom,
  spellAccessOf,
  type SpellInfo,
  spellWrittenOn,
} from "../../../dnd5e/spell-lists";
import { isSameCreature } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { options } from "./options";

/** The spell that the GM has entered, for a scroll whose data names none or the wrong one. */
export const namedFlag = new Flag("scroll", s.object({ name: s.string(), level: s.integer({ min: 0 }) }));

/** The UUIDs of the actors who were taught the scroll, or whom the GM allows to cast it. */
export const taughtFlag = new Flag("taught", s.list(s.string()));

/** The UUID of the actor who has passed the check. It is removed when the scroll is cast. */
export const passedFlag = new Flag("scrollPassed", s.string());

export const isNamedBy = (actor: Creature, uuid: string | undefined): boolean =>
  isSameCreature(creatureAt(uuid), actor);

/** Returns undefined unless the item is a spell scroll. The name is empty if the scroll's spell is not specified. */
export function spellOn(item: Item5e): SpellInfo | undefined {
  if (consumableType(item) !== "scroll") return undefined;
  const named = namedFlag.get(item);
  const written = spellWrittenOn(item);
  if (!named) return written;
  return { ...named, identifier: named.name === written?.name ? written.identifier : identifierFrom(named.name) };
}

export function requireNamedSpell(item: Item5e): SpellInfo {
  const spell = spellOn(item) ?? refuse("identify-scrolls.notAScroll");
  return spell.name ? spell : refuse("identify-scrolls.unnamed");
}

/** Finds the scroll for a used item, which may be dnd5e's cached copy of the scroll's spell. */
export function scrollForItem(item: Item5e): Item5e | undefined {
  if (item.type !== "spell" && item.type !== "consumable") return undefined;
  const stored = (item.actor?.items.get(item.id ?? "") ?? item) as Item5e;
  const scroll = castingItemOf(stored) ?? stored;
  return spellOn(scroll) && scroll;
}

export function canRead(actor: Creature, spell: SpellInfo): boolean {
  const { arc } = actor.system.skills;
  return (
    !!spellAccessOf(actor, spell) ||
    (!!arc && arc.prof.multiplier >= 1 && arc.passive >= options().passive + spell.level)
  );
}

/** Returns why a creature can cast a scroll without a check. */
export function rightToCast(actor: Creature, scroll: Item5e): "class" | "taught" | undefined {
  const spell = spellOn(scroll);
  if (spell && spellAccessOf(actor, spell) === "castable") return "class";
  return taughtFlag.get(scroll)?.some((uuid) => isNamedBy(actor, uuid)) ? "taught" : undefined;
}
