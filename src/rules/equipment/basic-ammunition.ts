import { addNote } from "../../core/cards/notes";
import { defineRule } from "../../core/rules/rule";
import { ammunitionChoices, spareAmmunition } from "../../dnd5e/ammunition";
import { consumableType } from "../../dnd5e/consumables";
import { itemOf, type Actor5e, type Item5e } from "../../dnd5e/documents";
import { rollerOf } from "../../dnd5e/rolls";
import { t } from "../../foundry/text";
import { costOf } from "../../game/currency/coin";
import { beforeD20, d20Confirmed, d20Rolled } from "../../game/events/d20";

/** These 2024 items have the price of a whole bundle, however many pieces are left. */
const BUNDLES = new Map([
  ["arrows", 20],
  ["bolts", 20],
  ["bullets-sling", 20],
  ["bullets-firearm", 10],
  ["needles", 50],
]);

function isBasic(item: Item5e): boolean {
  const { price, properties, rarity } = item.system;
  if (consumableType(item) !== "ammo" || properties?.has("mgc") || rarity || !price) return false;
  const { currencies } = CONFIG.DND5E;
  const maxPrice = { value: basicAmmunition.options.price, denomination: "cp" };
  return costOf(price, currencies) <= costOf(maxPrice, currencies) * (BUNDLES.get(item.identifier) ?? 1);
}

function basicAmmunitionOf(actor: Actor5e | null | undefined, id: string | undefined): Item5e | undefined {
  const item = itemOf(actor, id);
  return item && isBasic(item) ? item : undefined;
}

export const basicAmmunition = defineRule({
  id: "basic-ammunition",
  order: 340,
  sets: { sylvania: true },
  appliesTo: "everyone",
  options: { price: { type: "number", initial: 5, min: 0, max: 1000 } },
  needs: ["CONFIG.DND5E.currencies.cp"],
  start(on): void {
    on(beforeD20, ({ actor, dialog }) => {
      for (const choice of ammunitionChoices(dialog))
        if (basicAmmunitionOf(actor, choice.value)) choice.disabled = false;
    });
    on(d20Confirmed, (roll, config, message) => {
      const name = basicAmmunitionOf(rollerOf(config), roll.options.ammunition)?.name;
      if (name) addNote(message, { rule: "basic-ammunition", text: t("basic-ammunition.note", { name }) });
    });
    on(d20Rolled, ({ attack }) => spareAmmunition(attack, isBasic));
  },
});
