// Builds the occasion of a d20 test, from its roll or from its card.
import { modeOf } from "../../dnd5e/d20-dialog";
import { readTestFromMessage } from "../../dnd5e/d20-tests";
import { isCreature, type Message5e, targetAt } from "../../dnd5e/documents";
import { targetsOf } from "../../dnd5e/messages";
import { d20Of, isInitiative } from "../../dnd5e/rerolls";
import { messageMode } from "../../foundry/messages";
import type { RolledD20 } from "../../game/events/d20";
import { targetedTokens, tokenOf } from "../../game/grid/tokens";
import { chainOfRoll } from "../effects/roll-requests";
import type { Occasion } from "../vocabulary";

/** Without a dialog, dnd5e takes the roll mode from the chat's setting, so only the message shows that it is private. */
const isPrivate = ({ roll, message: { rollMode } }: Pick<RolledD20, "roll" | "message">): boolean =>
  !!roll.parent?.whisper.length || (!!rollMode && rollMode !== messageMode("public"));

export const baseOccasion = ({
  actor,
  activity,
  kind,
  config,
  message,
}: Omit<RolledD20, "roll" | "card">): Occasion => ({
  actor,
  activity,
  item: activity?.item,
  test: { kind, config },
  targets: targetedTokens(),
  chain: chainOfRoll(message.data),
});

export function occasionOfRoll(rolled: Omit<RolledD20, "card">): Occasion {
  const { kind, config, roll } = rolled;
  const ability = config.skill || config.tool ? modeOf(config, roll) : config.ability;
  return {
    ...baseOccasion(rolled),
    test: { kind, config: { ...config, ability } },
    result: roll,
    isSecret: isPrivate(rolled),
  };
}

export function occasionOfCard(card: Message5e): Occasion | undefined {
  const result = d20Of(card);
  const actor = result && card.getAssociatedActor();
  if (!result || !isCreature(actor) || isInitiative(card)) return undefined;
  const activity = card.getAssociatedActivity();
  const stored = targetsOf(card).flatMap((target) => tokenOf(targetAt(target.actor)) ?? []);
  return {
    actor,
    result,
    activity,
    item: activity?.item,
    test: readTestFromMessage(card),
    targets: stored.length ? stored : targetedTokens(),
    isSecret: card.whisper.length > 0,
    chain: chainOfRoll(card),
    card: async () => card,
  };
}
