import { renderNotes } from "../../core/cards/notes";
import { runGuarded } from "../../core/rules/errors";
import type { OptionValues } from "../../core/rules/options";
import { defineRule, type Rule } from "../../core/rules/rule";
import { setActivation, type ActivationType } from "../../dnd5e/consumables";
import { activitiesOf, type Activity, type Item5e } from "../../dnd5e/documents";
import {
  CONSUMABLE_PREPARATION,
  copyActivationLabel,
  preparedItems,
  resetItems,
  whenConsumablePrepared,
} from "../../dnd5e/preparation";
import { itemTab } from "../../dnd5e/sheets";
import { bindActions, isChecked } from "../../foundry/actions";
import { markAsAdded } from "../../foundry/rerender";
import { template } from "../../foundry/templates";
import { t, type TextData } from "../../foundry/text";
import { hasBonusActions } from "../../game/combat/bonus-actions";
import { nameOf } from "../../game/creatures/names";
import { beforeUse, type Use, type WithNotes } from "../../game/events/activities";
import { itemSheetRendered, type Sheet } from "../../game/events/renders";
import { allyGivenItemBy } from "../../game/grid/tokens";
import {
  changedActivities,
  drunkFlag,
  easyReachFlag,
  isDrink,
  isDrinking,
  isEasyToReach,
  isKnownToHeal,
  isPotion,
  mayBeDrink,
  stowingContainerOf,
} from "./drinks";

/** This holds string keys instead of strings, because it is built whenever a potion is prepared but is seldom shown. */
interface Cost {
  type: ActivationType;
  label: string;
  reason: string;
  textData?: TextData;
}

const EITHER = "potion-action.either";

const QUICK_VARIANTS = ["healing-bonus", "any-bonus"];

const OPTIONS = {
  cost: { type: "choice", initial: "bonus", choices: ["bonus", "free"], variants: QUICK_VARIANTS },
  needsReach: { type: "boolean", initial: true, variants: ["healing-bonus"] },
  anyNeedsReach: { type: "boolean", initial: false, variants: ["any-bonus"] },
  givingIsAction: { type: "boolean", initial: true, variants: QUICK_VARIANTS, rare: true },
} as const;

export function costTextData({ cost, givingIsAction }: OptionValues<typeof OPTIONS>): TextData {
  const quick = t(`potion-action.costs.${cost}`);
  return {
    quick,
    Quick: quick.capitalize(),
    giving: givingIsAction ? t("potion-action.costs.action") : quick,
  };
}

export const isReachNeeded = (options: OptionValues<typeof OPTIONS>, variant: string | null): boolean =>
  variant === "any-bonus" ? options.anyNeedsReach : variant === "healing-bonus" && options.needsReach;

const switchTemplate = template("potions/switch");

const action = (reason: string, textData?: TextData): Cost => ({
  type: "action",
  label: "potion-action.action",
  reason,
  textData,
});

function quickly(reason: string): Cost {
  const { variant, options } = potionAction;
  if (options.cost === "free") return { reason, type: "special", label: "potion-action.free" };
  return { reason, type: "bonus", label: variant === "any-bonus" ? EITHER : "potion-action.bonus" };
}

const reasonFor = ({ reason, textData }: Cost): string =>
  t(reason, { ...costTextData(potionAction.options), ...textData });

/** Returns what drinking an item costs, or undefined if this variant does not change it. */
function costOf(item: Item5e): Cost | undefined {
  const { variant, options } = potionAction;
  if (variant === "any-bonus" ? !isDrink(item) : !isPotion(item)) return undefined;
  if (variant === "action-only") return action("potion-action.always");
  if (options.cost === "bonus" && !hasBonusActions(item.actor)) return action("potion-action.winded");
  if (variant !== "any-bonus" && !isKnownToHeal(item)) return action("potion-action.notHealing");
  if (!isReachNeeded(options, variant))
    return quickly(variant === "any-bonus" ? "potion-action.any" : "potion-action.healing");
  const container = stowingContainerOf(item);
  return container ? action("potion-action.stowed", { container: container.name }) : quickly("potion-action.inReach");
}

/** Returns the activities whose activation differs from this cost. */
function mispriced(item: Item5e, cost = costOf(item)): Activity[] {
  if (!cost) return [];
  const differs = ({ activation }: Activity): boolean => activation.type !== cost.type || cost.label === EITHER;
  return activitiesOf(item).filter((activity) => isDrinking(activity) && differs(activity));
}

function prepare(item: Item5e): void {
  const cost = costOf(item);
  if (!cost) return;
  for (const activity of mispriced(item, cost)) {
    changedActivities.add(activity);
    setActivation(activity, cost.type, t(cost.label));
  }
}

function noteCost({ activity, note }: Use & WithNotes): void {
  // A potion that casts a spell is used through that spell.
  const drinking = activity.item.system.linkedActivity ?? activity;
  const own = isDrinking(drinking) ? costOf(drinking.item) : undefined;
  if (!own) return;
  const other = potionAction.options.givingIsAction ? allyGivenItemBy(activity.actor) : undefined;
  const cost = other ? action("potion-action.given", { name: nameOf(other) }) : own;
  setActivation(activity, cost.type, t(cost.label));
  note(reasonFor(cost));
}

function renderOnSheet({ document: item, isEditable }: Sheet<Item5e>, sheet: HTMLElement): void {
  const cost = costOf(item);
  if (cost)
    itemTab(sheet, "description")?.prepend(
      markAsAdded(renderNotes([{ rule: "potion-action", text: reasonFor(cost) }])),
    );

  const addSwitch = (action: string, view: object, set: (on: boolean) => unknown, disabled = !isEditable): void => {
    const element = switchTemplate({ ...view, action, disabled });
    itemTab(sheet, "details")?.append(markAsAdded(bindActions(element, { [action]: (box) => set(isChecked(box)) })));
  };
  if (item.type === "container" && isReachNeeded(potionAction.options, potionAction.variant)) {
    const view = {
      label: t("potion-action.easyReach"),
      hint: t("potion-action.easyReachHint", costTextData(potionAction.options)),
    };
    addSwitch("easyReach", { ...view, checked: isEasyToReach(item) }, (on) => easyReachFlag.set(item, on));
  } else if (mayBeDrink(item) && game.user.isGM) {
    const view = { label: t("potion-action.drunk"), hint: t("potion-action.drunkHint") };
    addSwitch("drunk", { ...view, checked: isDrink(item) }, (on) => drunkFlag.set(item, on));
  }
}

export const potionAction: Rule<typeof OPTIONS> = defineRule({
  id: "potion-action",
  order: 270,
  sets: {
    realms: "healing-bonus",
    sylvania: "any-bonus",
    coromor: "any-bonus",
    club: "action-only",
    common: "any-bonus",
  },
  variants: ["healing-bonus", "any-bonus", "action-only"],
  options: OPTIONS,
  needs: [CONSUMABLE_PREPARATION],
  init() {
    whenConsumablePrepared((item) => void (potionAction.on && runGuarded("potion-action", () => prepare(item))));
  },
  start(on) {
    for (const item of preparedItems().filter((one) => mispriced(one).length)) {
      prepare(item);
      copyActivationLabel(item);
    }
    on.stop(() => resetItems((item) => activitiesOf(item).some((activity) => changedActivities.has(activity))));
    on(beforeUse, noteCost);
    on(itemSheetRendered, renderOnSheet);
  },
});
