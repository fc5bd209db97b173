import { GameEvent, Query, Subscription } from "../../core/events";
import { isCreature, type Creature } from "../../dnd5e/documents";
import type { DyingTraits } from "./state-machine";

export const VISIBILITIES = ["gm", "owners", "everyone"] as const;

export interface DyingOptions extends Pick<DyingTraits, "mayStand" | "woundedAt" | "keepsFailures" | "deadlyDeficit"> {
  /** The creature does not fall unconscious at 0 hit points, unless it is knocked out. */
  staysConscious?: boolean;
  /** Who may see the creature's death saves. */
  seenBy: (typeof VISIBILITIES)[number];
}

/** A rule changes the dying options for a creature here. */
export const dyingOptions = new GameEvent<[actor: Creature, terms: DyingOptions]>(undefined, (actor) => actor);

export function dyingOptionsOf(actor: Creature): DyingOptions {
  const options: DyingOptions = { seenBy: "everyone", mayStand: false };
  dyingOptions.emit(actor, options);
  return options;
}

/** This is active while any rule listens to `fallSteps`. */
export const dyingRules = new Subscription();

/** A rule answers true if the rules for 0 hit points apply to a creature even while `dyingRules` is inactive. */
export const dyingRulesRequired = new Query<[actor: Creature], true>();

/** Returns true if the module applies the standard rules for 0 hit points to this creature. */
export const usesDyingRules = (actor: unknown): actor is Creature =>
  isCreature(actor) && (dyingRules.isActive || !!dyingRulesRequired.ask(actor));
