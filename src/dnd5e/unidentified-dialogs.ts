// The system's dialogs for using and rolling a veiled item. Only what they show changes: the rolls keep their numbers.
import { read } from "../foundry/lookup";
import { t } from "../foundry/text";
import { activitiesOf, itemOf, type Activity, type Item5e } from "./documents";
import { isMasked, UNKNOWN } from "./masks";
import { activityOf, rollerOf, type DialogConfig, type RollDialog } from "./rolls";
import { sourceOf } from "./spell-lists";
import type { Usage } from "./spell-use";
import { wrap } from "./wrap";

interface FormulasContext {
  rolls: { roll: object }[];
  dice: object[];
}

/** The item if it is veiled, or the veiled item that lends it as a spell. */
export function maskedItemBehind(item: Item5e): Item5e | undefined {
  const source = (item.type === "spell" && sourceOf(item)) || item;
  return isMasked(source) ? source : undefined;
}

/** Leaves a usage dialog none of its sections, so the item is used with the system's defaults. */
export function maskUsage(activity: Activity, usage: Usage, dialog: DialogConfig): void {
  const button = { icon: "fa-solid fa-hand", label: "DND5E.AbilityUseUse" };
  dialog.options = { ...dialog.options, display: { all: false }, button };
  // The first of several creatures may be the wrong one. The card has a button that asks which.
  const create = read(usage, "create");
  if (create && Number(read(activity, "availableProfiles.length")) > 1) Object.assign(create, { summons: false });
}

/** A lent spell's dialogs are headed with the spell's name and picture, and those of its activity. */
export function headWithItem(dialog: HTMLElement, { name, img }: Item5e, subtitle = ""): void {
  dialog.querySelector(".window-title")?.replaceChildren(name);
  dialog.querySelector(".window-subtitle")?.replaceChildren(subtitle);
  const icon = Object.assign(dialog.ownerDocument.createElement("img"), {
    className: "window-icon",
    src: img,
    alt: "",
  });
  dialog.querySelector(".window-icon")?.replaceWith(icon);
}

const rollsOf = (dialog: RollDialog): Roll[] => (read(dialog, "rolls") ?? []) as Roll[];

/** Whether the weapon, the tool or the ammunition is veiled. An attack has the ammunition's id, and damage the item. */
export function isRolledWithMasked(dialog: RollDialog): boolean {
  const { config } = dialog;
  const chosen = itemOf(rollerOf(config), String(read(rollsOf(dialog)[0], "options.ammunition") ?? ""));
  const items = [activityOf(config)?.item, read(config, "item"), read(config, "ammunition"), chosen];
  return items.some((item) => item instanceof Item && isMasked(item as Item5e));
}

/** One line stands for all of the rolls, as their number would tell of extra dice. It keeps the situational bonus. */
function maskFormulas(context: FormulasContext, [first]: Roll[]): void {
  const isD20 = !!first && "d20" in first;
  const formula = isD20 ? `1d20 + ${UNKNOWN}` : UNKNOWN;
  context.rolls = [{ roll: { formula, data: { situational: read(first, "data.situational") }, options: {} } }];
  context.dice = isD20 ? [{ icon: "systems/dnd5e/icons/svg/dice/d20.svg", label: "d20", denomination: "d20" }] : [];
}

/** An activity as the dialog that offers a choice of them lists it. Those of one name are told apart by number. */
function maskedChoice(activity: Activity, item: Item5e): object {
  const isLent = activity.item !== item;
  const name = isLent ? t("lore.use") : activity.name;
  const namesakes = activitiesOf(activity.item)
    .filter((other) => read(other, "canUse") && (isLent || other.name === name))
    .sort((a, b) => Number(read(a, "sort")) - Number(read(b, "sort")));
  const number = namesakes.length > 1 ? ` ${namesakes.indexOf(activity) + 1}` : "";
  // dnd5e 6.1 lists the activity's uses too.
  return { name: name + number, img: isLent ? item.img : read(activity, "img"), uses: null };
}

/** Call once, at `init`. No hook stands between these dialogs' data and their templates. */
export function wrapDialogData(): void {
  wrap<RollDialog, () => Promise<FormulasContext>>(
    "dnd5e.applications.dice.RollConfigurationDialog.prototype._prepareFormulasContext",
    async function (wrapped, ...args) {
      const context = await wrapped(...args);
      if (isRolledWithMasked(this)) maskFormulas(context, rollsOf(this));
      return context;
    },
  );
  wrap<object, (activity: Activity) => object>(
    "dnd5e.applications.activity.ActivityChoiceDialog.prototype._prepareActivityContext",
    (wrapped, activity) => {
      const item = maskedItemBehind(activity.item);
      return { ...wrapped(activity), ...(item && maskedChoice(activity, item)) };
    },
  );
}
