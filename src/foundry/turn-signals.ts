// Foundry's turn marker and turn sound.
import type { Combat5e } from "./combat";
import { listen } from "./hooks";
import { logError } from "./notify";

declare module "./hooks" {
  interface HookMap {
    refreshToken: [token: Token.Implementation];
    sightRefresh: [];
  }
}

type Marked = object & { turnMarker?: { visible: boolean } | null };

let stopHiding: (() => void) | undefined;

function applyTo({ turnMarker }: Marked): void {
  if (turnMarker) turnMarker.visible = !stopHiding;
}

export function hideTurnMarker(isHidden: boolean): void {
  if (isHidden === !!stopHiding) return;
  stopHiding?.();
  stopHiding = isHidden ? listen("refreshToken", applyTo) : undefined;
  canvas.tokens?.placeables.forEach(applyTo);
}

/** Plays the "your turn" sound of this user's combat theme. */
export function playTurnSound(combat: Combat5e): void {
  try {
    combat["_playCombatSound"]("yourTurn");
  } catch (error) {
    logError(error);
  }
}
