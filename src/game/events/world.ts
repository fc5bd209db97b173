// What happens to the world as a whole, and to this user's view of it.
import { GameEvent, Subscription } from "../../core/events";
import { enqueue } from "../../core/requests";
import type { HookArgs, HookName } from "../../foundry/hooks";

/** A moment that hands a hook on as it is. */
function hookEvent<Name extends HookName>(...names: Name[]): GameEvent<HookArgs<Name>> {
  const gameEvent: GameEvent<HookArgs<Name>> = new GameEvent(
    new Subscription((on) => on.hook(names, (...args) => gameEvent.emit(...args))),
  );
  return gameEvent;
}

export const worldReady = hookEvent("ready");
export const userConnected = hookEvent("userConnected");
export const timePassed = hookEvent("updateWorldTime");
export const sceneViewed = hookEvent("canvasReady");
export const sightChanged = hookEvent("sightRefresh");
export const tokenTargeted = hookEvent("targetToken");
export const tokenSelected = hookEvent("controlToken");
export const sceneControlsBuilt = hookEvent("getSceneControlButtons");

/** Dice So Nice is about to throw a message's dice for this user. */
export const diceThrowing = hookEvent("diceSoNiceRollStart");

async function takeOver(): Promise<void> {
  // Migrations and recovery get in line during the same hook, and what they finish may leave more to take up.
  await Promise.resolve();
  await enqueue(() => undefined);
  if (game.user.isActiveGM) await gmTookOver.run();
}

/** This client has just become the one that does the GM's work, or may have: the time to take up what was left. */
export const gmTookOver: GameEvent<[]> = new GameEvent(
  new Subscription((on) => on.hook(["ready", "userConnected"], takeOver)),
);
