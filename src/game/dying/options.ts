// How this table plays dying, as the rules that are on have it.
import { GameEvent, Query, Subscription } from "../../core/events";
import { isCreature, type Creature } from "../../dnd5e/documents";
import type { Body } from "./state-machine";

export const WITNESSES = ["gm", "owners", "everyone"] as const;

export interface DyingOptions extends Pick<Body, "mayStand" | "woundedAt" | "keepsFailures"> {
  /** Who may know how its death saves go. */
  seenBy: (typeof WITNESSES)[number];
}

/** A rule changes the terms on which a creature dies. */
export const dyingOptions = new GameEvent<[actor: Creature, terms: DyingOptions]>(undefined, (actor) => actor);

export function dyingOptionsOf(actor: Creature): DyingOptions {
  const terms: DyingOptions = { seenBy: "everyone", mayStand: false };
  dyingOptions.emit(actor, terms);
  return terms;
}

/** Held while any rule listens to the steps of a fall. */
export const dyingRules = new Subscription();

/** Answer true for a creature whose falls are followed even while no rule listens to the steps of a fall. */
export const isFollowedAnyway = new Query<[actor: Creature], true>();

/** Whether the module applies the standard rules for 0 hit points to this creature. */
export const appliesDyingRules = (actor: Creature): boolean => dyingRules.isActive || !!isFollowedAnyway.ask(actor);

export const isFollowed = (actor: unknown): actor is Creature => isCreature(actor) && appliesDyingRules(actor);
