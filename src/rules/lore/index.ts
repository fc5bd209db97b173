import type { Topic } from "../../core/rules/rule";
import type { Creature, Item5e } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import { creatureFrom, itemFrom, tokenFrom } from "../../game/creatures/arguments";
import type { Token5e } from "../../game/grid/tokens";
import { examine } from "./examination/attempts";
import { enterInBestiary } from "./examination/editing";
import { openBestiary } from "./examination/open";
import { examination } from "./examination/rule";
import { draftProperties } from "./items/learning";
import { identifyItems } from "./items/rule";
import { studyItem } from "./items/study";
import { identifyPotions } from "./potions/rule";
import { tastePotion } from "./potions/taste";
import { identifyScrolls, readScroll } from "./scrolls/rule";
import { identifySpells } from "./spells/rule";

interface ExamineOptions {
  ability?: string;
  careful?: boolean;
}

async function examineToken(actor: Creature, target: Token5e, using: unknown, options?: ExamineOptions): Promise<void> {
  const uuids = { actor: creatureFrom(actor).uuid, target: tokenFrom(target).uuid };
  if (typeof using !== "string") refuse("examination.noSkill");
  await examine({ ...uuids, using, careful: !!options?.careful });
}

export const lore: Topic = {
  id: "lore",
  rules: [identifyItems, identifyPotions, identifyScrolls, identifySpells, examination],
  api: {
    studyItem: (item: Item5e) => studyItem(item),
    draftProperties: async (item: Item5e) => draftProperties(itemFrom(item)),
    tastePotion,
    readScroll,
    analyze: (actor: Creature, target: Token5e, options?: ExamineOptions) =>
      examineToken(actor, target, options?.ability ?? "int", options),
    scrutinize: examineToken,
    enterInBestiary,
    openBestiary,
  },
};
