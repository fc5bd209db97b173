// A potion that heals its maximum only when it takes an action: which way it is drunk, from its dialog to its roll.
import type { On } from "../../core/rules/rule";
import { addToUsageDialog, isQuick, setActivation } from "../../dnd5e/consumables";
import type { Activity } from "../../dnd5e/documents";
import { flagCard, type ProcessConfig } from "../../dnd5e/rolls";
import type { Usage } from "../../dnd5e/spell-use";
import { Flag } from "../../foundry/flags";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { inCombat } from "../../game/combat/combats";
import { beforeConsumption, beforeUse, type Noted, type Use } from "../../game/events/activities";
import { damageRolled } from "../../game/events/damage-roll";
import { usageDialogRendered } from "../../game/events/renders";
import { isDrinking, isHealingPotion, isKnownToHeal } from "./drinks";

const waySchema = s.oneOf("action", "quick");

type Way = s.Infer<typeof waySchema>;

declare module "../../dnd5e/spell-use" {
  interface Usage {
    /** How a potion is drunk, where the drinker has the choice. */
    drunkAs?: Way;
  }
}

/** On the potion's card. */
const wayFlag = new Flag("drunkAs", waySchema);

/** By activity, for the roll that follows a use at once, which comes from no card. */
const justDrunk = new Map<string, Way>();

const choiceTemplate = template("potions/choice");

/** Outside a fight nobody is short of an action. */
const usualWay = (activity: Activity): Way => (isQuick(activity) && inCombat(activity.actor) ? "quick" : "action");

const quickLabel = ({ activation }: Activity): string =>
  t(activation.type === "bonus" ? "potion-action.bonus" : "potion-action.free");

export function tookAnAction(activity: Activity, { event }: Partial<ProcessConfig>): boolean {
  const clicked = (event?.target as Element | undefined)?.closest?.<HTMLElement>("[data-message-id]");
  const card = game.messages.get(clicked?.dataset.messageId ?? "");
  return (wayFlag.get(card) ?? justDrunk.get(activity.uuid) ?? usualWay(activity)) === "action";
}

function suggestWay({ activity, usage }: Use): void {
  if (!isDrinking(activity) || !isQuick(activity)) delete usage.drunkAs;
  else if (!waySchema.isValid(usage.drunkAs)) usage.drunkAs = usualWay(activity);
}

function offerChoice({ activity, config }: { activity: Activity; config: Usage }, element: HTMLElement): void {
  if (!config.drunkAs || !isKnownToHeal(activity.item)) return;
  addToUsageDialog(
    element,
    markAsAdded(choiceTemplate({ quick: quickLabel(activity), isQuick: config.drunkAs === "quick" })),
  );
}

function settleWay({ activity, usage, message, note }: Use & Noted): void {
  if (!isDrinking(activity) || !isHealingPotion(activity.item)) return;
  const way = usage.drunkAs ?? usualWay(activity);
  justDrunk.set(activity.uuid, way);
  flagCard(message, wayFlag, way);
  if (way === "action") setActivation(activity, "action", t("potion-action.action"));
  else if (activity.activation.type === "bonus") setActivation(activity, "bonus", quickLabel(activity));
  note(t(way === "action" ? "maximum-potions.tookAction" : "maximum-potions.wasQuick"));
}

export function askHowPotionsAreDrunk(on: On): void {
  on(beforeUse, suggestWay);
  on(usageDialogRendered, offerChoice);
  on(beforeConsumption, settleWay);
  on(damageRolled, ({ activity }) => void justDrunk.delete(activity?.uuid ?? ""));
}
