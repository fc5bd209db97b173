import { renderNotes } from "../../core/cards/notes";
import { requireOwner } from "../../core/requests";
import { runGuarded } from "../../core/rules/errors";
import { defineRule } from "../../core/rules/rule";
import type { Item5e } from "../../dnd5e/documents";
import { isArmor, wornArmor } from "../../dnd5e/gear";
import { EQUIPMENT_PREPARATION, resetItems, storedData, whenEquipmentPrepared } from "../../dnd5e/preparation";
import { itemTab } from "../../dnd5e/sheets";
import { bindActions, isChecked } from "../../foundry/actions";
import { Flag } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { itemFrom } from "../../game/creatures/arguments";
import { beforeD20 } from "../../game/events/d20";
import { itemSheetRendered, type Sheet } from "../../game/events/renders";

const NOISY = "stealthDisadvantage";

const mithrilFlag = new Flag("mithril", s.boolean());
const switchTemplate = template("equipment/mithril");

const canBeMithril = (item: Item5e): boolean => isArmor(item) && !storedData(item).properties?.includes("mgc");

const isMithril = (item: Item5e): boolean => !!mithrilFlag.get(item) && canBeMithril(item);

/** This starts from the stored values, because an item can be prepared more than once. */
function makeMithril(item: Item5e): void {
  const { system } = item;
  const { type, armor, strength, price, weight } = storedData(item);
  system.properties?.delete(NOISY);
  system.properties?.add("mgc");
  // A bonus left over from when the armor was magical must not come back with the property.
  if (system.armor) system.armor.magicalBonus = null;
  if (system.armor && type?.value === "medium" && typeof armor?.dex === "number") system.armor.dex = armor.dex + 1;
  if (type?.value === "heavy" && strength) system.strength = strength - 1;
  if (system.price && price) system.price.value = price.value * mithril.options.price;
  if (system.weight && weight) system.weight.value = (weight.value * mithril.options.weight) / 100;
}

export async function setMithril(item: Item5e, enabled = true): Promise<void> {
  requireOwner(game.user, itemFrom(item));
  if (enabled && !canBeMithril(item)) refuse("mithril.unfit");
  await mithrilFlag.set(item, enabled ? true : undefined);
}

function showOnSheet({ document: item, isEditable }: Sheet<Item5e>, sheet: HTMLElement): void {
  if (!canBeMithril(item) || (item.system.identified === false && !game.user.isGM)) return;
  const checked = isMithril(item);
  const hint = t("mithril.hint", mithril.options);
  const field = switchTemplate({ id: foundry.utils.randomID(), hint, checked, isEditable });
  itemTab(sheet, "details")?.prepend(
    markAsAdded(bindActions(field, { mithril: (box) => setMithril(item, isChecked(box)) })),
  );
  if (checked) itemTab(sheet, "description")?.prepend(markAsAdded(renderNotes([{ rule: "mithril", text: hint }])));
}

const prepareMarkedArmor = (): void => resetItems((item) => !!mithrilFlag.get(item));

export const mithril = defineRule({
  id: "mithril",
  order: 350,
  sets: { sylvania: true },
  options: {
    price: { type: "number", initial: 4, min: 1, max: 100 },
    weight: { type: "number", initial: 25, min: 5, max: 100, step: 5 },
  },
  needs: [EQUIPMENT_PREPARATION],
  init(): void {
    whenEquipmentPrepared((item) => {
      if (mithril.on && isMithril(item)) runGuarded(mithril.id, () => makeMithril(item));
    });
  },
  start(on): void {
    prepareMarkedArmor();
    on.stop(prepareMarkedArmor);
    on(itemSheetRendered, showOnSheet);
    on(beforeD20.only("skill"), ({ actor, config, note }) => {
      if (config.skill !== "ste") return;
      const quieted = wornArmor(actor).find((item) => isMithril(item) && storedData(item).properties?.includes(NOISY));
      if (quieted) note(t("mithril.quiet", { armor: quieted.name }));
    });
  },
});
