// What a creature may be called, and who may hear of it.
import type { Actor5e } from "../../dnd5e/documents";
import { gmIds } from "../../foundry/messages";
import { t } from "../../foundry/text";
import { tokenOf, type Token5e } from "../grid/tokens";

/** Foundry's display modes "hovered by anyone" and "always for everyone". */
const PUBLIC_PLATES = [30, 50];

/**
 * Who will read a name. "table" is anyone, so the name can be stored; "owners" is a whisper to its owners and the GMs;
 * "me" is this user's eyes only; "strangers" know no more than the token's plate shows.
 */
export type Reader = "table" | "owners" | "me" | "strangers";

/** Whether players must not be told who this is. */
export function isConcealed(token: Token5e): boolean {
  if (token.hidden || token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET) return true;
  return !!token.actor?.statuses.has("invisible") && !token.actor.hasPlayerOwner;
}

/** The one way to name a creature: by its token, since its actor's name may be the GM's secret. */
export function nameOf(who: Actor5e | Token5e | null | undefined, reader: Reader = "table"): string {
  if (!who) return t("space.someone");
  const actor = who instanceof Actor ? who : undefined;
  const token = who instanceof Actor ? tokenOf(who) : who;
  const name = token?.name || (!actor?.hasPlayerOwner && actor?.prototypeToken.name) || who.name;
  // The table knows its own characters, wherever their tokens are.
  if (!token || actor?.hasPlayerOwner || reader === "owners" || (reader === "me" && who.isOwner)) return name;
  if (reader === "strangers" && !PUBLIC_PLATES.includes(token.displayName)) return t("space.aCreature");
  return isConcealed(token) ? t("space.someone") : name;
}

/** The ids of those who may hear of a creature; empty for everyone. Of one that the GM has hidden, only GMs may. */
export const audienceOf = (actor: Actor5e): string[] =>
  !actor.hasPlayerOwner && tokenOf(actor)?.hidden ? gmIds() : [];

/** For a card about a creature: whom it goes to, and the name for them. */
export function nameAndAudienceOf(actor: Actor5e): { name: string; whisper: string[] } {
  const whisper = audienceOf(actor);
  return { whisper, name: nameOf(actor, whisper.length ? "owners" : "table") };
}
