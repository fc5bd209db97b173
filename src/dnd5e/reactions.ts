// dnd5e does not track whether a creature can take reactions, so this checks its effects.
import type { Actor5e } from "./documents";
import { usesLegacyRules } from "./edition";
import { sourceItemOf } from "./effects";
import { canAct } from "./statuses";

/**
 * The effects of these items prevent reactions. If the 2024 text only prevents opportunity attacks, the item is in the
 * 2014 list instead.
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

function isUnderForbiddingEffect(actor: Actor5e): boolean {
  return actor.effects.some((effect) => {
    // The caster's concentration effect has the same spell as its origin.
    const item = effect.active && !effect.statuses.has("concentrating") ? sourceItemOf(effect) : undefined;
    if (!item) return false;
    const edition: unknown = foundry.utils.getProperty(item, "system.source.rules");
    const is2014 = edition ? edition === "2014" : usesLegacyRules();
    return FORBIDDING.includes(item.identifier) || (is2014 && FORBIDDING_IN_2014.includes(item.identifier));
  });
}

export const mayReact = (actor: Actor5e): boolean => canAct(actor) && !isUnderForbiddingEffect(actor);

/** Under the 2014 rules, a surprised creature has no reaction until its first turn ends. In 2024 it does. */
export const isSurprised = (actor: Actor5e): boolean => actor.statuses.has("surprised") && usesLegacyRules();
