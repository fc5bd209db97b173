// How this table plays dying, as the rules that are on have it.
import type { Creature } from "../../dnd5e/documents";
import { Moment, Source } from "../../rulebook/moment";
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
export const keepingAccount = new Source(() => undefined);

/** Whether the book's side of falling to 0 is kept. */
export const isAccountKept = (): boolean => keepingAccount.isHeld;
