import type { Actor5e } from "../../dnd5e/documents";
import { gmIds } from "../../foundry/messages";
import { t } from "../../foundry/text";
import { tokenOf, type Token5e } from "../grid/tokens";

/** These are Foundry's display modes "Hovered by Anyone" and "Always for Everyone". */
const PUBLIC_PLATES = [30, 50];

/**
 * Who will read a name. "table" is everyone, "owners" is the creature's owners and the GMs, and "me" is this user.
 * "strangers" only learn what the token's nameplate shows.
 */
export type Reader = "table" | "owners" | "me" | "strangers";

/** Returns true if players must not be told who this token is. */
export function isConcealed(token: Token5e): boolean {
  if (token.hidden || token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET) return true;
  return !!token.actor?.statuses.has("invisible") && !token.actor.hasPlayerOwner;
}

/** Always name a creature with this. It uses the token's name, because the actor's name may be the GM's secret. */
export function nameOf(who: Actor5e | Token5e | null | undefined, reader: Reader = "table"): string {
  if (!who) return t("space.someone");
  const actor = who instanceof Actor ? who : undefined;
  const token = who instanceof Actor ? tokenOf(who) : who;
  const name = token?.name || (!actor?.hasPlayerOwner && actor?.prototypeToken.name) || who.name;
  // Players know each other's characters, even if their tokens are hidden.
  if (!token || actor?.hasPlayerOwner || reader === "owners" || (reader === "me" && who.isOwner)) return name;
  if (reader === "strangers" && !PUBLIC_PLATES.includes(token.displayName)) return t("space.aCreature");
  return isConcealed(token) ? t("space.someone") : name;
}

/** Returns the whisper recipients for a card about a creature. Only GMs hear about a hidden token. */
export const audienceOf = (actor: Actor5e): string[] =>
  !actor.hasPlayerOwner && tokenOf(actor)?.hidden ? gmIds() : [];

/** Returns the recipients for a card about a creature, and the name that they may see. */
export function nameAndAudienceOf(actor: Actor5e): { name: string; whisper: string[] } {
  const whisper = audienceOf(actor);
  return { whisper, name: nameOf(actor, whisper.length ? "owners" : "table") };
}
