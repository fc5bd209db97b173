import { defineRequest } from "../../../core/requests";
import { type Creature, type Item5e, itemAt } from "../../../dnd5e/documents";
import { isAttuned, isMagic, isUnidentified, shownNameOf } from "../../../dnd5e/magic-items";
import { isSameCreature, originalOf } from "../../../dnd5e/transformation";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { scoreOf } from "../../../game/rolls/answers";
import { RollRequestType } from "../../../game/rolls/roll-requests";
import { aboutItem, askOnce, holderOf, itemSchema, requireHeld, requireOutOfCombat, rollRequested } from "../checks";
import { planAddToList } from "../list-write";
import { currentRecord, planLearning } from "./learning";
import { options, studyTime } from "./options";
import { propertyDC, withLearnedTiers } from "./properties";
import { studiedFlag, studyFlag } from "./record";

/** This must not reveal whether an item is cursed, or whether an unidentified item is magical. */
export const isWorthStudy = (item: Item5e): boolean =>
  isUnidentified(item) || (isMagic(item) && item.type !== "consumable");

export const hasStudied = (actor: Creature | undefined, item: Item5e): boolean =>
  !!studiedFlag.get(actor)?.includes(studyFlag.get(item)?.key ?? "");

function requireFresh(actor: Creature, item: Item5e): void {
  if (hasStudied(actor, item)) refuse("identify-items.tried", { name: nameOf(actor, "owners") });
}

const study = new RollRequestType({
  name: "studyItem",
  rule: "identify-items",
  schema: itemSchema,
  async answered(data, answer, actor, consequence) {
    const item = itemAt(data.item);
    if (!item || !actor || !isSameCreature(holderOf(item), actor)) refuse("request.gone");
    requireFresh(actor, item);
    const before = await currentRecord(item);
    const { rarity } = item.system;
    const score = scoreOf(answer, propertyDC("minor", rarity, options()));
    const textData = { name: nameOf(actor, "owners"), item: shownNameOf(item) };
    planAddToList(consequence, originalOf(actor), studiedFlag, before.key);
    planLearning(consequence, {
      actor,
      item,
      before,
      after: withLearnedTiers(before.properties, (tier) => score >= propertyDC(tier, rarity, options())),
      identifies: rarity !== "artifact",
      text: (hasLearned) => t(hasLearned ? "identify-items.learns" : "identify-items.learnsNothing", textData),
    });
  },
});

const beginStudy = defineRequest({
  name: "studyItem",
  rule: "identify-items",
  schema: itemSchema,
  run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    if (!isWorthStudy(item)) refuse("identify-items.nothingToStudy");
    requireOutOfCombat(sender, actor);
    requireFresh(actor, item);
    return askOnce(study, {
      who: actor,
      test: { kind: "skill", skill: "arc", ability: "int", config: { attunedToStudied: isAttuned(item) } },
      prompt: t("identify-items.prompt", { item: shownNameOf(item), time: studyTime() }),
      data: { item: data.item },
    });
  },
});

export const askForStudy = async (item: Item5e): Promise<string> => beginStudy(aboutItem(item));

export async function studyItem(item: Item5e, event?: Event): Promise<void> {
  await rollRequested(await askForStudy(item), event);
}
