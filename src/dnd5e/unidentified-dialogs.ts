// The system's dialogs for using and rolling a veiled item. Only what they show changes: the rolls keep their numbers.
import { read } from "../foundry/lookup";
import { activitiesOf, itemOf, type Activity, type Item5e } from "./documents";
import { activityOf, rollerOf, type DialogConfig, type RollDialog } from "./rolls";
import { sourceOf } from "./spell-lists";
import type { Usage } from "./spell-use";
import { isVeiled, UNKNOWN } from "./veils";
import { wrap } from "./wrap";

interface FormulasContext {
  rolls: { roll: object }[];
  dice: object[];
}

/** The veiled item whose activity this is, or that lends the spell whose activity it is. */
export function veiledItemBehind({ item }: Activity): Item5e | undefined {
  const source = (item.type === "spell" && sourceOf(item)) || item;
  return isVeiled(source) ? source : undefined;
}

/** Leaves a usage dialog none of its sections, so the item is used with the system's defaults. */
export function veilUsage(item: Item5e, activity: Activity, usage: Usage, dialog: DialogConfig): void {
  const button = { icon: "fa-solid fa-hand", label: "DND5E.AbilityUseUse" };
  dialog.options = { ...dialog.options, display: { all: false }, button, window: { icon: item.img } };
  // The first of several creatures may be the wrong one. The card has a button that asks which.
  const create = read(usage, "create");
  if (create && Number(read(activity, "availableProfiles.length")) > 1) Object.assign(create, { summons: false });
}

/** A lent spell's dialog is headed with the names of the spell and its activity. */
export function headWithItem(dialog: HTMLElement, item: Item5e, subtitle: string): void {
  for (const [selector, text] of Object.entries({ ".window-title": item.name, ".window-subtitle": subtitle }))
    dialog.querySelector(selector)?.replaceChildren(text);
}

/** The weapon or tool, and the ammunition. An attack's dialog has the id of the latter, and a damage dialog the item. */
function itemsRolledWith({ config }: RollDialog, [roll]: Roll[]): Item5e[] {
  const chosen = itemOf(rollerOf(config), String(read(roll, "options.ammunition") ?? ""));
  const items = [activityOf(config)?.item, read(config, "item"), read(config, "ammunition"), chosen];
  return items.filter((item): item is Item5e => item instanceof Item);
}

/** One line stands for all of the rolls, as their number would tell of extra dice. It keeps the situational bonus. */
function veilFormulas(context: FormulasContext, [first]: Roll[]): void {
  const isD20 = !!first && "d20" in first;
  const formula = isD20 ? `1d20 + ${UNKNOWN}` : UNKNOWN;
  context.rolls = [{ roll: { formula, data: { situational: read(first, "data.situational") }, options: {} } }];
  context.dice = isD20 ? [{ icon: "systems/dnd5e/icons/svg/dice/d20.svg", label: "d20", denomination: "d20" }] : [];
}

/** Activities that have lost their names are told apart by number. */
function numberedName(activity: Activity): string {
  const namesakes = activitiesOf(activity.item)
    .filter((other) => other.name === activity.name && read(other, "canUse"))
    .sort((a, b) => Number(read(a, "sort")) - Number(read(b, "sort")));
  return namesakes.length > 1 ? `${activity.name} ${namesakes.indexOf(activity) + 1}` : activity.name;
}

/** Call once, at `init`. No hook stands between these dialogs' data and their templates. */
export function wrapDialogData(): void {
  wrap<RollDialog & { rolls: Roll[] }, () => Promise<FormulasContext>>(
    "dnd5e.applications.dice.RollConfigurationDialog.prototype._prepareFormulasContext",
    async function (wrapped, ...args) {
      const context = await wrapped(...args);
      if (itemsRolledWith(this, this.rolls).some(isVeiled)) veilFormulas(context, this.rolls);
      return context;
    },
  );
  wrap<object, (activity: Activity) => object>(
    "dnd5e.applications.activity.ActivityChoiceDialog.prototype._prepareActivityContext",
    (wrapped, activity) => {
      const context = wrapped(activity);
      // dnd5e 6.1 adds the activity's uses.
      return isVeiled(activity.item) ? { ...context, name: numberedName(activity), uses: null } : context;
    },
  );
}
