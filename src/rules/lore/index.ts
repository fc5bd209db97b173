import type { Topic } from "../../core/rules/rule";
import type { Creature, Item5e } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import { creatureFrom, itemFrom, tokenFrom } from "../../game/creatures/arguments";
import type { Token5e } from "../../game/grid/tokens";
import { examine } from "./examination/attempts";
import { enterInBestiary } from "./examination/editing";
import { openBestiary } from "./examination/open";
import { examination } from "./examination/rule";
import { draftProperties } from "./items/draft";
import { identifyItems } from "./items/rule";
import { studyItem } from "./items/study";
import { identifyPotions } from "./potions/rule";
import { tastePotion } from "./potions/taste";
import { identifyScrolls, readScroll } from "./scrolls/rule";
import { identifySpells } from "./spells/rule";

interface WriteOptions {
  ability?: string;
  careful?: boolean;
}

async function examineToken(
  actor: Creature,
  target: Token5e,
  using: unknown,
  writeOptions?: WriteOptions,
): Promise<void> {
  const named = { actor: creatureFrom(actor).uuid, target: tokenFrom(target).uuid };
  if (typeof using !== "string") refuse("examination.noSkill");
  await examine({ ...named, using, careful: !!writeOptions?.careful });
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
    analyze: (actor: Creature, target: Token5e, writeOptions?: WriteOptions) =>
      examineToken(actor, target, writeOptions?.ability ?? "int", writeOptions),
    /** Scrutinizes the creature of a token document, with "arc", "his", "nat" or "rel". */
    scrutinize: examineToken,
    /** For a GM: enters a creature in the bestiary, with `{ analyzed, level }` for what the party knows. */
    enterInBestiary,
    /** Opens the bestiary, at the entry whose id `enterInBestiary` gave if there is one. */
    openBestiary,
  },
};
