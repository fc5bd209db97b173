import type { Creature, Item5e } from "../../dnd5e/documents";
import type { Topic } from "../../rulebook/rule";
import type { Token5e } from "../../play/space";
import { examine } from "./examination/attempts";
import { examination } from "./examination/rule";
import { enterInBestiary, openBestiary } from "./examination/window";
import { identifyPotions, tastePotion } from "./identify-potions";
import { draftProperties } from "./items/draft";
import { identifyItems } from "./items/rule";
import { studyItem } from "./items/study";
import { identifyScrolls, readScroll } from "./scrolls/rule";
import { identifySpells } from "./spells/rule";

interface Manner {
  ability?: string;
  careful?: boolean;
}

export const lore: Topic = {
  id: "lore",
  rules: [identifyItems, identifyPotions, identifyScrolls, identifySpells, examination],
  api: {
    /** Spends an hour on a carried item, and rolls its holder's Arcana. */
    studyItem: (item: Item5e) => studyItem(item),
    /** Resolves to the properties drafted from an item's data and text, each as `{ tier, text }`. */
    draftProperties,
    /** Has an unidentified potion's holder taste it. */
    tastePotion,
    /** Has a scroll's holder try to read it. */
    readScroll,
    /** Analyzes the creature of a token document, with "int" or "wis". With `careful` a ranger takes an action. */
    analyze: (actor: Creature, target: Token5e, { ability = "int", careful }: Manner = {}) =>
      examine({ actor: actor.uuid, target: target.uuid, using: ability, careful }),
    /** Scrutinizes the creature of a token document, with "arc", "his", "nat" or "rel". */
    scrutinize: (actor: Creature, target: Token5e, skill: string, { careful }: Manner = {}) =>
      examine({ actor: actor.uuid, target: target.uuid, using: skill, careful }),
    /** For a GM: enters a creature in the bestiary, with `{ analyzed, level }` for what the party knows. */
    enterInBestiary,
    /** Opens the bestiary, at the entry whose id `enterInBestiary` gave if there is one. */
    openBestiary,
  },
};
