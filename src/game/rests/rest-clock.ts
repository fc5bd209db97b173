// A rest advances the world time once for the party, whether they rest as a group or each from their own sheet.
import { Query, Subscription } from "../../core/events";
import { defineRequest, requireOwner } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { creatureAt, isCharacter, isGroup, type Actor5e } from "../../dnd5e/documents";
import type { RestConfig } from "../../dnd5e/rests";
import { originalOf } from "../../dnd5e/transformation";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { WorldSetting } from "../../foundry/settings";
import { restSteps, typeAskedFor } from "../events/rests";
import { joinsSeries, restSeriesSchema, withRest } from "./shared-rests";

declare module "../../dnd5e/rests" {
  interface RestConfig {
    /** The seconds that pass before the rest begins. */
    waitFirst?: number;
  }
}

/** A rule may extend a short rest to a whole night. */
export const NIGHT_HOURS = 8;

function longestMinutes(type: string): number {
  const usual = Object.values(CONFIG.DND5E.restTypes[type]?.duration ?? {});
  return Math.max(...usual, type === "short" ? NIGHT_HOURS * 60 : 0);
}

const keyOf = (actor: Actor5e): string => originalOf(actor).uuid ?? "";

const sharedRest = new WorldSetting("sharedRest", restSeriesSchema, { type: "", minutes: 0, end: 0, rested: [] });

const HOUR = 3600;
const DAY = 24 * HOUR;

/** A rule answers true if a player's long rest may first skip the rest of the day. Otherwise only a GM's may. */
export const playersLetDayPass = new Query<[], true>();

/** Returns true if anything other than rests has advanced the clock by at least an hour since a world time. */
export function wasClockMovedSince(time: number): boolean {
  const { end, movedAt = time } = sharedRest.value;
  return movedAt - time >= HOUR || game.time.worldTime - Math.max(end, time) >= HOUR;
}

const passTime = defineRequest({
  name: "passRestTime",
  schema: s.object({
    type: s.string(),
    minutes: s.number({ min: 0 }),
    rested: s.list(s.string()),
    /** The world time at the start, so that time which dnd5e has added itself is not added again. */
    since: s.number(),
    waitFirst: s.number(),
  }),
  async run({ since, waitFirst, type, minutes, rested }, sender) {
    const mayWait = !waitFirst || (waitFirst > 0 && waitFirst <= DAY && playersLetDayPass.ask());
    if (!sender.isGM && !(rested.length && minutes <= longestMinutes(type) && mayWait)) refuse("request.gmOnly");
    const rest = { type, minutes, rested: rested.map((uuid) => keyOf(requireOwner(sender, creatureAt(uuid)))) };
    const last = sharedRest.value;
    const now = game.time.worldTime;
    if (joinsSeries(last, rest, now)) {
      if (waitFirst > 0) await game.time.advance(waitFirst);
      const end = waitFirst > 0 ? game.time.worldTime : last.end;
      return sharedRest.set({ ...last, end, rested: [...last.rested, ...rest.rested] });
    }
    if (!minutes && !waitFirst) return;
    const start = Math.min(since, now) + waitFirst;
    const missing = start + minutes * 60 - now;
    if (missing > 0) await game.time.advance(missing);
    const movedAt = since - last.end >= HOUR ? since : last.movedAt;
    await sharedRest.set({ ...withRest(last, rest, start, game.time.worldTime), movedAt });
  },
});

/** If the GM's card requested the rest, that has already advanced the clock. */
const minutesLeft = (config: RestConfig): number => (config.request?.author?.isGM ? 0 : config.duration);

/** Returns the world time at which a rest that is not stored yet will end. */
export function endOfRest(actor: Actor5e, config: RestConfig): number {
  const minutes = minutesLeft(config);
  const now = game.time.worldTime;
  const last = sharedRest.value;
  const alone = !isGroup(actor) && !config.autoRest;
  if (!alone || !joinsSeries(last, { type: typeAskedFor(config), minutes, rested: [keyOf(actor)] }, now))
    return now + (config.waitFirst ?? 0) + minutes * 60;
  return config.waitFirst ? now + config.waitFirst : last.end;
}

const begun = new WeakMap<Actor5e, { config: RestConfig; since: number }>();

async function finish(actor: Actor5e, rested: Actor5e[]): Promise<void> {
  const rest = begun.get(actor);
  begun.delete(actor);
  if (!rest || !game.users.activeGM) return;
  const { config, since } = rest;
  await passTime({
    since,
    type: typeAskedFor(config),
    minutes: minutesLeft(config),
    waitFirst: config.waitFirst ?? 0,
    rested: rested.flatMap(({ uuid }) => uuid ?? []),
  });
}

/** A monster's rest does not advance the clock. When a group rests at once, only the group's rest does. */
const movesClock = (actor: Actor5e, config: RestConfig): boolean =>
  isGroup(actor) || (!config.autoRest && (isCharacter(actor) || actor.hasPlayerOwner));

/** The rest types that advance the clock, for each rule that asked for it. */
const timekeepers = new Map<On, string[]>();

export const restMovesClock = (type: string): boolean =>
  [...timekeepers.values()].some((types) => types.includes(type));

const keepTime = new Subscription((on) => {
  on(restSteps.asked, ({ actor }) => void begun.delete(actor));
  on(restSteps.begun, ({ actor, config }) => {
    if (restMovesClock(typeAskedFor(config)) && movesClock(actor, config))
      begun.set(actor, { config, since: game.time.worldTime });
  });
  on(restSteps.completed, ({ actor }) => finish(actor, [actor]));
  on(restSteps.groupCompleted, (group, rested) => {
    const allRefused = begun.get(group)?.config.autoRest && !rested.length;
    return allRefused || !game.user.isGM ? undefined : finish(group, rested);
  });
});

/** Makes these rest types advance the clock while the rule is on. With no GM online, the clock does not move. */
export function moveClockFor(on: On, ...types: string[]): void {
  timekeepers.set(on, types);
  on.stop(() => timekeepers.delete(on));
  on.retain(keepTime);
}
