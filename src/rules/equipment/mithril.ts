import type { Item5e } from "../../dnd5e/documents";
import { isArmor, wornArmor } from "../../dnd5e/gear";
import { EQUIPMENT_PREPARATION, prepareItemsAgain, storedData, whenEquipmentPrepared } from "../../dnd5e/preparation";
import { itemTab } from "../../dnd5e/sheets";
import { bindActions, isChecked } from "../../foundry/actions";
import { Flag } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { mark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { attempt } from "../../rulebook/faults";
import { defineRule, isOn } from "../../rulebook/rule";
import { beforeD20 } from "../../play/moments/d20";
import { itemSheetDrawn, type Sheet } from "../../play/moments/renders";
import { drawNotes } from "../../play/cards/notes";
import { requireOwner } from "../../play/requests/request";
import * as s from "../../foundry/schema";

const FACTOR = 4;
const NOISY = "stealthDisadvantage";

const mithrilFlag = new Flag("mithril", s.boolean());
const switchTemplate = template("equipment/mithril");

const canBeMithril = (item: Item5e): boolean => isArmor(item) && !storedData(item).properties?.includes("mgc");

const isMithril = (item: Item5e): boolean => !!mithrilFlag.get(item) && canBeMithril(item);

/** Works from the stored values, as an item can be prepared more than once. */
function makeMithril(item: Item5e): void {
  const { system } = item;
  const { type, armor, strength, price, weight } = storedData(item);
  system.properties?.delete(NOISY);
  system.properties?.add("mgc");
  // A bonus left over from when the armor was magical must not come back with the property.
  if (system.armor) system.armor.magicalBonus = null;
  if (system.armor && type?.value === "medium" && typeof armor?.dex === "number") system.armor.dex = armor.dex + 1;
  if (type?.value === "heavy" && strength) system.strength = strength - 1;
  if (system.price && price) system.price.value = price.value * FACTOR;
  if (system.weight && weight) system.weight.value = weight.value / FACTOR;
}

export async function setMithril(item: Item5e, mithril = true): Promise<void> {
  requireOwner(game.user, item);
  if (mithril && !canBeMithril(item)) refuse("mithril.unfit");
  await mithrilFlag.set(item, mithril ? true : undefined);
}

function showOnSheet({ document: item, isEditable }: Sheet<Item5e>, sheet: HTMLElement): void {
  if (!canBeMithril(item) || (item.system.identified === false && !game.user.isGM)) return;
  const checked = isMithril(item);
  const field = switchTemplate({ id: foundry.utils.randomID(), checked, isEditable });
  itemTab(sheet, "details")?.prepend(mark(bindActions(field, { mithril: (box) => setMithril(item, isChecked(box)) })));
  if (checked) itemTab(sheet, "description")?.prepend(mark(drawNotes([{ rule: "mithril", text: t("mithril.hint") }])));
}

const prepareMarkedArmor = (): void => prepareItemsAgain((data) => !!mithrilFlag.get(data));

export const mithril = defineRule({
  id: "mithril",
  order: 350,
  sets: { sylvania: true },
  needs: [EQUIPMENT_PREPARATION],
  init() {
    whenEquipmentPrepared((item) => isOn("mithril") && isMithril(item) && attempt("mithril", () => makeMithril(item)));
  },
  start(on) {
    prepareMarkedArmor();
    on.stop(prepareMarkedArmor);
    on(itemSheetDrawn, showOnSheet);
    on(beforeD20, ({ actor, config, note }) => {
      if (config.skill !== "ste") return;
      const quieted = wornArmor(actor).find((item) => isMithril(item) && storedData(item).properties?.includes(NOISY));
      if (quieted) note(t("mithril.quiet", { armor: quieted.name }));
    });
  },
});
