import { GameEvent, Subscription } from "../../core/events";
import { enqueue } from "../../core/requests";
import { hookEvent } from "./hooks";

// These are Foundry's hooks of the same meaning, on every client.
export const worldReady = hookEvent("ready");
export const userConnected = hookEvent("userConnected");
export const timePassed = hookEvent("updateWorldTime");
export const gamePaused = hookEvent("pauseGame");
export const sceneViewed = hookEvent("canvasReady");
export const sightChanged = hookEvent("sightRefresh");
export const tokenTargeted = hookEvent("targetToken");
export const tokenSelected = hookEvent("controlToken");
export const sceneControlsBuilt = hookEvent("getSceneControlButtons");

/** Emitted when Dice So Nice is about to show a message's dice to this user. */
export const diceThrowing = hookEvent("diceSoNiceRollStart");

async function takeOver(): Promise<void> {
  // Migrations and recovery are queued during the same hook, and must finish first.
  await Promise.resolve();
  await enqueue(() => undefined);
  if (game.user.isActiveGM) await gmTookOver.run();
}

/** Emitted when this client may just have become the active GM, so that rules can finish what the last one left. */
export const gmTookOver: GameEvent<[]> = new GameEvent(
  new Subscription((on) => on.hook(["ready", "userConnected"], takeOver)),
);
