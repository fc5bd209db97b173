// How this table plays dying, as the rules that are on have it.
import { isCreature, type Creature } from "../../dnd5e/documents";
import { Moment, Query, Source } from "../../rulebook/moment";
import type { Body } from "./account";

export const WITNESSES = ["gm", "owners", "everyone"] as const;

export interface Terms extends Pick<Body, "mayStand" | "woundedAt" | "keepsFailures"> {
  /** Who may know how its death saves go. */
  seenBy: (typeof WITNESSES)[number];
}

/** A rule changes the terms on which a creature dies. */
export const fallTerms = new Moment<[actor: Creature, terms: Terms]>(undefined, (actor) => actor);

export function termsOf(actor: Creature): Terms {
  const terms: Terms = { seenBy: "everyone", mayStand: false };
  fallTerms.emit(actor, terms);
  return terms;
}

/** Held while any rule listens to the steps of a fall. */
export const keepingAccount = new Source();

/** Answer true for a creature whose falls are followed even while no rule listens to the steps of a fall. */
export const isFollowedAnyway = new Query<[actor: Creature], true>();

/** Whether the module applies the standard rules for 0 hit points to this creature. */
export const isAccountKept = (actor: Creature): boolean => keepingAccount.isHeld || !!isFollowedAnyway.ask(actor);

export const isFollowed = (actor: unknown): actor is Creature => isCreature(actor) && isAccountKept(actor);
