import type { Item5e } from "../../../dnd5e/documents";
import { itemTab } from "../../../dnd5e/sheets";
import { bindActions, isChecked } from "../../../foundry/actions";
import { Flag } from "../../../foundry/flags";
import { hasDice, numericTerm } from "../../../foundry/formula";
import { markAsAdded } from "../../../foundry/rerender";
import * as s from "../../../foundry/schema";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { flavorOf, type DamageInProgress } from "../../../game/events/damage-roll";
import type { Sheet } from "../../../game/events/renders";

const unfitFlag = new Flag("unfit", s.boolean());
const unfitTemplate = template("damage/unfit");

/** A weapon that is unfit for non-lethal damage, such as a spiked one, deals 1 instead of its dice. */
export function bluntIfUnfit({ activity, config, parts, note }: DamageInProgress): void {
  const base = parts[config.rolls.findIndex((roll) => roll.base)];
  const dice = base?.groups.find(({ terms }) => hasDice(terms));
  if (!dice || !unfitFlag.get(activity?.item)) return;
  dice.terms = [numericTerm(1, flavorOf(dice))];
  note(t("non-lethal.unfitNote"));
}

export function addUnfitCheckbox({ document: item }: Sheet<Item5e>, sheet: HTMLElement): void {
  const unfit = !!unfitFlag.get(item);
  if (item.type !== "weapon" || !(game.user.isGM || unfit)) return;
  const field = bindActions(unfitTemplate({ unfit, locked: !game.user.isGM }), {
    unfit: (box) => unfitFlag.set(item, isChecked(box) || undefined),
  });
  itemTab(sheet, "details")?.append(markAsAdded(field));
}
