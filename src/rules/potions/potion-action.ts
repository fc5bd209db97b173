import { setActivation } from "../../dnd5e/consumables";
import { activitiesOf, type Activity, type Item5e } from "../../dnd5e/documents";
import { CONSUMABLE_PREPARATION, prepareItemsAgain, whenConsumablePrepared } from "../../dnd5e/preparation";
import type { MessageConfig } from "../../dnd5e/rolls";
import { itemTab } from "../../dnd5e/sheets";
import { throwawayActivity } from "../../dnd5e/throwaway";
import { bindActions, isChecked } from "../../foundry/actions";
import { mark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { attempt } from "../../rulebook/faults";
import { defineRule } from "../../rulebook/rule";
import { itemSheetDrawn, type Sheet } from "../../play/moments/renders";
import { addNote, drawNotes } from "../../play/cards/notes";
import { nameOf } from "../../play/creatures/names";
import { areEnemies, targetedTokens, tokenOf, type Token5e } from "../../play/space";
import { hasBonusActions } from "../../play/combat/winded";
import {
  drunkFlag,
  easyReachFlag,
  isDrink,
  isDrinking,
  isEasyToReach,
  isHealingPotion,
  isPotion,
  mayBeDrink,
  stowedIn,
} from "./drinks";

interface Cost {
  type: "action" | "bonus";
  label: string;
  reason: string;
}

const switchTemplate = template("potions/switch");

const action = (reason: string): Cost => ({ type: "action", label: t("potion-action.action"), reason });

/** What drinking costs; nothing for an item that this variant leaves alone. */
function costOf(item: Item5e): Cost | undefined {
  const { variant } = potionAction;
  if (variant === "any-bonus" ? !isDrink(item) : !isPotion(item)) return undefined;
  if (variant === "action-only") return action(t("potion-action.always"));
  if (!hasBonusActions(item.actor)) return action(t("potion-action.winded"));
  if (variant === "any-bonus")
    return { type: "bonus", label: t("potion-action.either"), reason: t("potion-action.any") };
  // The cost must not tell what an unidentified potion is.
  if (item.system.identified === false || !isHealingPotion(item)) return action(t("potion-action.notHealing"));
  const container = stowedIn(item);
  if (container) return action(t("potion-action.stowed", { container: container.name }));
  return { type: "bonus", label: t("potion-action.bonus"), reason: t("potion-action.inReach") };
}

function prepare(item: Item5e): void {
  const cost = costOf(item);
  if (cost)
    for (const activity of activitiesOf(item).filter(isDrinking)) setActivation(activity, cost.type, cost.label);
}

/** An enemy who is still targeted from an attack is not being handed a potion. */
function recipient({ actor }: Activity): Token5e | undefined {
  const [own, targets] = [tokenOf(actor), targetedTokens()];
  if (targets.some((target) => target.actor === actor)) return undefined;
  return targets.find((target) => (own ? !areEnemies(own, target) : target.actor?.hasPlayerOwner));
}

function noteCost(activity: Activity, _usage: object, _dialog: object, message: MessageConfig): void {
  // A potion that casts a spell is used through that spell.
  const drinking = activity.item.system.linkedActivity ?? activity;
  const own = isDrinking(drinking) ? costOf(drinking.item) : undefined;
  if (!own) return;
  const other = recipient(activity);
  const cost = other ? action(t("potion-action.given", { name: nameOf(other) })) : own;
  setActivation(activity, cost.type, cost.label);
  addNote(message, { rule: "potion-action", text: cost.reason });
}

function drawOnSheet({ document: item, isEditable }: Sheet<Item5e>, sheet: HTMLElement): void {
  const cost = costOf(item);
  if (cost) itemTab(sheet, "description")?.prepend(mark(drawNotes([{ rule: "potion-action", text: cost.reason }])));

  const addSwitch = (action: string, view: object, set: (on: boolean) => unknown, disabled = !isEditable): void => {
    const element = switchTemplate({ ...view, action, disabled });
    itemTab(sheet, "details")?.append(mark(bindActions(element, { [action]: (box) => set(isChecked(box)) })));
  };
  if (item.type === "container" && potionAction.variant === "healing-bonus") {
    const view = { label: t("potion-action.easyReach"), hint: t("potion-action.easyReachHint") };
    addSwitch("easyReach", { ...view, checked: isEasyToReach(item) }, (on) => easyReachFlag.set(item, on));
  } else if (mayBeDrink(item) && game.user.isGM) {
    const view = { label: t("potion-action.drunk"), hint: t("potion-action.drunkHint") };
    addSwitch("drunk", { ...view, checked: isDrink(item) }, (on) => drunkFlag.set(item, on));
  }
}

const prepareConsumables = (): void => prepareItemsAgain(({ type }) => type === "consumable");

export const potionAction = defineRule({
  id: "potion-action",
  order: 270,
  sets: { realms: "healing-bonus", sylvania: "any-bonus", coromor: "any-bonus", club: "action-only" },
  variants: ["healing-bonus", "any-bonus", "action-only"],
  needs: [CONSUMABLE_PREPARATION],
  init() {
    whenConsumablePrepared((item) => void (potionAction.on && attempt("potion-action", () => prepare(item))));
  },
  async trial(): Promise<string> {
    const expected = potionAction.variant === "action-only" ? "action" : "bonus";
    const { activation } = throwawayActivity(
      { type: "consumable", system: { type: { value: "potion" } } },
      {
        type: "heal",
        healing: { types: ["healing"] },
        activation: { type: expected === "bonus" ? "action" : "bonus" },
      },
    );
    const seen = t("potion-action.tried", { cost: activation.type });
    if (activation.type !== expected) throw new Error(seen);
    return seen;
  },
  start(on) {
    prepareConsumables();
    on.stop(prepareConsumables);
    on.hook("dnd5e.preUseActivity", noteCost);
    on(itemSheetDrawn, drawOnSheet);
  },
});
