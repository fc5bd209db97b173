import type { Creature, Item5e } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import { creatureFrom, itemFrom, tokenFrom } from "../../play/creatures/arguments";
import type { Token5e } from "../../play/space/tokens";
import type { Topic } from "../../rulebook/rule";
import { examine } from "./examination/attempts";
import { enterInBestiary } from "./examination/editing";
import { examination } from "./examination/rule";
import { openBestiary } from "./examination/window";
import { draftProperties } from "./items/draft";
import { identifyItems } from "./items/rule";
import { studyItem } from "./items/study";
import { identifyPotions } from "./potions/rule";
import { tastePotion } from "./potions/taste";
import { identifyScrolls, readScroll } from "./scrolls/rule";
import { identifySpells } from "./spells/rule";

interface Manner {
  ability?: string;
  careful?: boolean;
}

async function examineToken(actor: Creature, target: Token5e, using: unknown, manner?: Manner): Promise<void> {
  const named = { actor: creatureFrom(actor).uuid, target: tokenFrom(target).uuid };
  if (typeof using !== "string") refuse("examination.noSkill");
  await examine({ ...named, using, careful: !!manner?.careful });
}

export const lore: Topic = {
  id: "lore",
  rules: [identifyItems, identifyPotions, identifyScrolls, identifySpells, examination],
  api: {
    /** Studies a carried item, and rolls its holder's Arcana. */
    studyItem: (item: Item5e) => studyItem(item),
    /** Resolves to the properties drafted from an item's data and text, each as `{ tier, text }`. */
    draftProperties: async (item: Item5e) => draftProperties(itemFrom(item)),
    /** Has an unidentified potion's holder taste it. */
    tastePotion,
    /** Has a scroll's holder try to read it. */
    readScroll,
    /** Analyzes the creature of a token document, with "int" or "wis". With `careful` a ranger takes an action. */
    analyze: (actor: Creature, target: Token5e, manner?: Manner) =>
      examineToken(actor, target, manner?.ability ?? "int", manner),
    /** Scrutinizes the creature of a token document, with "arc", "his", "nat" or "rel". */
    scrutinize: examineToken,
    /** For a GM: enters a creature in the bestiary, with `{ analyzed, level }` for what the party knows. */
    enterInBestiary,
    /** Opens the bestiary, at the entry whose id `enterInBestiary` gave if there is one. */
    openBestiary,
  },
};
