// If a potion only heals its maximum when drunk as an action, this carries that choice from its dialog to its roll.
import type { On } from "../../core/rules/rule";
import { addToUsageDialog, isBonusOrFree, setActivation } from "../../dnd5e/consumables";
import type { Activity } from "../../dnd5e/documents";
import { flagCard, type ProcessConfig } from "../../dnd5e/rolls";
import type { Usage } from "../../dnd5e/spell-use";
import { Flag } from "../../foundry/flags";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { inCombat } from "../../game/combat/combats";
import { beforeConsumption, beforeUse, type Use, type WithNotes } from "../../game/events/activities";
import { damageRolled } from "../../game/events/damage-roll";
import { usageDialogRendered } from "../../game/events/renders";
import { isDrinking, isHealingPotion, isKnownToHeal } from "./drinks";

const waySchema = s.oneOf("action", "quick");

type Way = s.Infer<typeof waySchema>;

declare module "../../dnd5e/spell-use" {
  interface Usage {
    /** How the potion is drunk, if the user has the choice. */
    drunkAs?: Way;
  }
}

const wayFlag = new Flag("drunkAs", waySchema);

/** The choice for each activity, for the roll that directly follows a use and does not come from a card. */
const justDrunk = new Map<string, Way>();

const choiceTemplate = template("potions/choice");

/** Outside combat, there is always time to take an action. */
const usualWay = (activity: Activity): Way =>
  isBonusOrFree(activity) && inCombat(activity.actor) ? "quick" : "action";

const quickLabel = ({ activation }: Activity): string =>
  t(activation.type === "bonus" ? "potion-action.bonus" : "potion-action.free");

export function tookAnAction(activity: Activity, { event }: Partial<ProcessConfig>): boolean {
  const clicked = (event?.target as Element | undefined)?.closest?.<HTMLElement>("[data-message-id]");
  const card = game.messages.get(clicked?.dataset.messageId ?? "");
  return (wayFlag.get(card) ?? justDrunk.get(activity.uuid) ?? usualWay(activity)) === "action";
}

function suggestWay({ activity, usage }: Use): void {
  if (!isDrinking(activity) || !isBonusOrFree(activity)) delete usage.drunkAs;
  else if (!waySchema.isValid(usage.drunkAs)) usage.drunkAs = usualWay(activity);
}

function addChoice({ activity, config }: { activity: Activity; config: Usage }, element: HTMLElement): void {
  if (!config.drunkAs || !isKnownToHeal(activity.item)) return;
  addToUsageDialog(
    element,
    markAsAdded(choiceTemplate({ quick: quickLabel(activity), isQuick: config.drunkAs === "quick" })),
  );
}

function recordWay({ activity, usage, message, note }: Use & WithNotes): void {
  if (!isDrinking(activity) || !isHealingPotion(activity.item)) return;
  const way = usage.drunkAs ?? usualWay(activity);
  justDrunk.set(activity.uuid, way);
  flagCard(message, wayFlag, way);
  if (way === "action") setActivation(activity, "action", t("potion-action.action"));
  else if (activity.activation.type === "bonus") setActivation(activity, "bonus", quickLabel(activity));
  note(t(way === "action" ? "maximum-potions.tookAction" : "maximum-potions.wasQuick"));
}

/** `isAlwaysRolled` returns true if the choice would make no difference. */
export function askHowPotionsAreDrunk(on: On, isAlwaysRolled: (activity: Activity) => boolean): void {
  on(beforeUse, (use) => isAlwaysRolled(use.activity) || suggestWay(use));
  on(usageDialogRendered, addChoice);
  on(beforeConsumption, (use) => isAlwaysRolled(use.activity) || recordWay(use));
  on(damageRolled, ({ activity }) => void justDrunk.delete(activity?.uuid ?? ""));
}
