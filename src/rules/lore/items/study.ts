// The study of an item, and its check.
import { defineRequest } from "../../../core/requests";
import { itemAt, type Creature, type Item5e } from "../../../dnd5e/documents";
import { isAttuned, isMagic, isUnidentified, shownNameOf } from "../../../dnd5e/magic-items";
import { isSameCreature, originalOf } from "../../../dnd5e/transformation";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { RollRequestType } from "../../../game/rolls/roll-requests";
import { aboutItem, askOnce, holderOf, itemSchema, requireHeld, requireLeisure, rollAsked } from "../checks";
import { joining } from "../members";
import { currentRecord, learn } from "./learning";
import { options, studyTime } from "./options";
import { afterCheck } from "./properties";
import { studiedFlag, studyFlag } from "./record";

/** Whether an item is cursed, or magic at all, must not show in whether it can be studied. */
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
  async answered(data, { total }, actor, consequence) {
    const item = itemAt(data.item);
    if (!item || !actor || !isSameCreature(holderOf(item), actor)) refuse("request.gone");
    requireFresh(actor, item);
    const before = await currentRecord(item);
    const { rarity } = item.system;
    const words = { name: nameOf(actor, "owners"), item: shownNameOf(item) };
    consequence.write(joining(originalOf(actor), studiedFlag, before.key));
    learn(consequence, {
      actor,
      item,
      before,
      after: afterCheck(before.properties, rarity, total, options()),
      identifies: rarity !== "artifact",
      text: (hasLearnt) => t(hasLearnt ? "identify-items.learns" : "identify-items.learnsNothing", words),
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
    requireLeisure(sender, actor);
    requireFresh(actor, item);
    return askOnce(study, {
      who: actor,
      test: { kind: "skill", skill: "arc", ability: "int", config: { attunedToStudied: isAttuned(item) } },
      prompt: t("identify-items.prompt", { item: shownNameOf(item), time: studyTime() }),
      data: { item: data.item },
    });
  },
});

/** Resolves to the id of the card that asks for the check. */
export const askForStudy = async (item: Item5e): Promise<string> => beginStudy(aboutItem(item));

export async function studyItem(item: Item5e, event?: Event): Promise<void> {
  await rollAsked(await askForStudy(item), event);
}
