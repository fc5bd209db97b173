// What happens to the world as a whole, and to this user's view of it.
import type { HookArgs, HookName } from "../../foundry/hooks";
import { Moment, Source } from "../../rulebook/moment";
import { inTurn } from "../requests/request";

/** A moment that hands a hook on as it is. */
function relayed<Name extends HookName>(...names: Name[]): Moment<HookArgs<Name>> {
  const moment: Moment<HookArgs<Name>> = new Moment(
    new Source((on) => on.hook(names, (...args) => moment.emit(...args))),
  );
  return moment;
}

export const worldReady = relayed("ready");
export const userConnected = relayed("userConnected");
export const timePassed = relayed("updateWorldTime");
export const sceneViewed = relayed("canvasReady");
export const sightChanged = relayed("sightRefresh");
export const tokenTargeted = relayed("targetToken");
export const tokenSelected = relayed("controlToken");
export const sceneControlsBuilt = relayed("getSceneControlButtons");

/** Dice So Nice is about to throw a message's dice for this user. */
export const diceThrowing = relayed("diceSoNiceRollStart");

async function takeOver(): Promise<void> {
  // Migrations and recovery get in line during the same hook, and what they finish may leave more to take up.
  await Promise.resolve();
  await inTurn(() => undefined);
  if (game.user.isActiveGM) await gmTookOver.run();
}

/** This client has just become the one that does the GM's work, or may have: the time to take up what was left. */
export const gmTookOver: Moment<[]> = new Moment(new Source((on) => on.hook(["ready", "userConnected"], takeOver)));
