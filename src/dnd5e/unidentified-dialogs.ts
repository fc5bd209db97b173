// Masks dnd5e's usage and roll dialogs for an unidentified item. The rolls themselves keep their numbers.
import { read } from "../foundry/lookup";
import { t } from "../foundry/text";
import { activitiesOf, itemOf, type Activity, type Item5e } from "./documents";
import { isMasked, UNKNOWN } from "./masks";
import { activityOf, rollerOf, type DialogConfig, type RollDialog } from "./rolls";
import { castingItemOf } from "./spell-lists";
import type { Usage } from "./spell-use";
import { wrap } from "./wrap";

interface FormulasContext {
  rolls: { roll: object }[];
  dice: object[];
}

/** Returns the item if it is masked, or the masked item that casts it as a spell. */
export function maskedSourceOf(item: Item5e): Item5e | undefined {
  const source = (item.type === "spell" && castingItemOf(item)) || item;
  return isMasked(source) ? source : undefined;
}

/** Hides every section of a usage dialog, so that the item is used with dnd5e's defaults. */
export function maskUsage(activity: Activity, usage: Usage, dialog: DialogConfig): void {
  const button = { icon: "fa-solid fa-hand", label: "DND5E.AbilityUseUse" };
  dialog.options = { ...dialog.options, display: { all: false }, button };
  // The first of several summons may be the wrong one, so the user chooses later with the card's button.
  const create = read(usage, "create");
  if (create && Number(read(activity, "availableProfiles.length")) > 1) Object.assign(create, { summons: false });
}

/** The dialogs of an item's spell would otherwise show the spell's name and image. */
export function setDialogHeader(dialog: HTMLElement, { name, img }: Item5e, subtitle = ""): void {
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

/** Checks the weapon, the tool and the ammunition. An attack has the ammunition's id, and damage has the item. */
export function isRolledWithMasked(dialog: RollDialog): boolean {
  const { config } = dialog;
  const chosen = itemOf(rollerOf(config), String(read(rollsOf(dialog)[0], "options.ammunition") ?? ""));
  const items = [activityOf(config)?.item, read(config, "item"), read(config, "ammunition"), chosen];
  return items.some((item) => item instanceof Item && isMasked(item as Item5e));
}

/** Shows all rolls as one line, because their number would reveal extra dice. The situational bonus is kept. */
function maskFormulas(context: FormulasContext, [first]: Roll[]): void {
  const isD20 = !!first && "d20" in first;
  const formula = isD20 ? `1d20 + ${UNKNOWN}` : UNKNOWN;
  context.rolls = [{ roll: { formula, data: { situational: read(first, "data.situational") }, options: {} } }];
  context.dice = isD20 ? [{ icon: "systems/dnd5e/icons/svg/dice/d20.svg", label: "d20", denomination: "d20" }] : [];
}

/** Returns an activity's entry in the choice dialog. Activities with the same name are numbered. */
function maskedChoice(activity: Activity, item: Item5e): object {
  const isItemSpell = activity.item !== item;
  const name = isItemSpell ? t("lore.use") : activity.name;
  const namesakes = activitiesOf(activity.item)
    .filter((other) => read(other, "canUse") && (isItemSpell || other.name === name))
    .sort((a, b) => Number(read(a, "sort")) - Number(read(b, "sort")));
  const number = namesakes.length > 1 ? ` ${namesakes.indexOf(activity) + 1}` : "";
  // dnd5e 6.1 also lists the activity's uses.
  return { name: name + number, img: isItemSpell ? item.img : read(activity, "img"), uses: null };
}

/** There is no hook between these dialogs' data and their templates. Call this once, at `init`. */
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
      const item = maskedSourceOf(activity.item);
      return { ...wrapped(activity), ...(item && maskedChoice(activity, item)) };
    },
  );
}
