// What forbids a creature to take reactions. The system itself does not track it.
import { foreignSetting } from "../foundry/settings";
import type { Actor5e } from "./documents";
import { itemBehind } from "./effects";
import { canAct } from "./statuses";

/**
 * The spells, features and items whose effect forbids reactions. Where the 2024 text forbids only opportunity attacks,
 * the item is listed for 2014 alone.
 */
const FORBIDDING = [
  "channel-divinity-turn-the-unholy",
  "channel-divinity-turn-undead",
  "confusion",
  "enslave",
  "fetid-cloud",
  "gibbering",
  "slow",
  "slowing-breath",
  "stone-golem-slow",
];
const FORBIDDING_IN_2014 = ["mace-of-terror", "open-hand-technique", "shocking-grasp", "wand-of-fear"];

const playsBy2014 = (): boolean => foreignSetting("dnd5e", "rulesVersion") === "legacy";

function isUnderForbiddingEffect(actor: Actor5e): boolean {
  return actor.effects.some((effect) => {
    // A caster's concentration comes from the spell too.
    const item = effect.active && !effect.statuses.has("concentrating") ? itemBehind(effect) : undefined;
    if (!item) return false;
    const edition: unknown = foundry.utils.getProperty(item, "system.source.rules");
    const is2014 = edition ? edition === "2014" : playsBy2014();
    return FORBIDDING.includes(item.identifier) || (is2014 && FORBIDDING_IN_2014.includes(item.identifier));
  });
}

export const mayReact = (actor: Actor5e): boolean => canAct(actor) && !isUnderForbiddingEffect(actor);

/** By the 2014 rules it has no reaction until its first turn has ended. By 2024's, surprise only hinders initiative. */
export const isCaughtBySurprise = (actor: Actor5e): boolean => actor.statuses.has("surprised") && playsBy2014();
