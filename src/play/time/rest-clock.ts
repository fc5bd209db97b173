// A rest moves the world's clock once for the party, whether they rest as a group or each from their own sheet.
import { creatureAt, isCharacter, isGroup, type Actor5e } from "../../dnd5e/documents";
import type { RestConfig } from "../../dnd5e/rests";
import { refuse } from "../../foundry/notify";
import { WorldSetting } from "../../foundry/settings";
import type { On } from "../../rulebook/rule";
import { defineRequest, requireOwner } from "../requests/request";
import { restSteps } from "../moments/rests";
import * as s from "../../foundry/schema";

declare module "../../dnd5e/rests" {
  interface RestConfig {
    /** Seconds that the GM lets pass before the rest begins. */
    waitFirst?: number;
  }
}

/** The rest that last moved the clock. Until it moves again, others can still join that rest, once each. */
interface SharedRest {
  type: string;
  minutes: number;
  end: number;
  rested: string[];
}

interface RestTaken extends Omit<SharedRest, "end"> {
  /** World time at the start, so that time which the system has added itself is not added again. */
  since: number;
  waitFirst: number;
}

const sharedRest = new WorldSetting("sharedRest", s.unchecked<SharedRest>(), {
  type: "",
  minutes: 0,
  end: 0,
  rested: [],
});

function joinsLastRest({ type, minutes, rested }: Omit<SharedRest, "end">): boolean {
  const last = sharedRest.value;
  const isSame = last.type === type && last.minutes >= minutes && last.end === game.time.worldTime;
  return isSame && rested.length > 0 && !rested.some((uuid) => last.rested.includes(uuid));
}

const passTime = defineRequest<RestTaken>({
  name: "passRestTime",
  async run({ since, waitFirst, type, minutes, rested }, sender) {
    if (![since, waitFirst, minutes].every(Number.isFinite) || minutes < 0) refuse("request.gone");
    const longest = Math.max(...Object.values(CONFIG.DND5E.restTypes[type]?.duration ?? {}));
    if (!sender.isGM && !(rested.length && minutes <= longest && !waitFirst)) refuse("request.gmOnly");
    for (const uuid of rested) requireOwner(sender, creatureAt(uuid));

    const [last, now] = [sharedRest.value, game.time.worldTime];
    const joins = joinsLastRest({ type, minutes, rested });
    if (!joins && !minutes && !waitFirst) return;
    const missing = joins ? waitFirst : Math.min(since, now) + waitFirst + minutes * 60 - now;
    if (missing > 0) await game.time.advance(missing);
    const shared = joins ? { ...last, rested: [...last.rested, ...rested] } : { type, minutes, rested };
    await sharedRest.set({ ...shared, end: game.time.worldTime });
  },
});

/** The sixth breather is a short rest, yet only ten more minutes. */
const typeOf = (config: RestConfig): string => (config.afterBreathers ? "breather" : config.type);

/** The GM's card that asks for a rest has moved the clock already. */
const minutesLeft = (config: RestConfig): number => (config.request?.author?.isGM ? 0 : config.duration);

/** The world time at which a rest that has not been stored yet will end. */
export function endOfRest(actor: Actor5e, config: RestConfig): number {
  const minutes = minutesLeft(config);
  const alone = !isGroup(actor) && !config.autoRest;
  const joins = alone && joinsLastRest({ type: typeOf(config), minutes, rested: [actor.uuid ?? ""] });
  return game.time.worldTime + (config.waitFirst ?? 0) + (joins ? 0 : minutes * 60);
}

const begun = new WeakMap<Actor5e, { config: RestConfig; since: number }>();

async function finish(actor: Actor5e, rested: Actor5e[]): Promise<void> {
  const rest = begun.get(actor);
  begun.delete(actor);
  if (!rest || !game.users.activeGM) return;
  const { config, since } = rest;
  await passTime({
    since,
    type: typeOf(config),
    minutes: minutesLeft(config),
    waitFirst: config.waitFirst ?? 0,
    rested: rested.flatMap(({ uuid }) => uuid ?? []),
  });
}

/** The GM's monsters rest on their own time, and the members of a group that rests at once leave it to the group. */
const movesClock = (actor: Actor5e, config: RestConfig): boolean =>
  isGroup(actor) || (!config.autoRest && (isCharacter(actor) || actor.hasPlayerOwner));

/** The types of rest that move the clock, for each rule that is on and asks for it. */
const timekeepers = new Map<On, string[]>();

export const restMovesClock = (type: string): boolean =>
  [...timekeepers.values()].some((types) => types.includes(type));

/** Makes rests of these types move the clock while the rule is on. With no GM online the clock stays. */
export function moveClockFor(on: On, ...types: string[]): void {
  timekeepers.set(on, types);
  on.stop(() => timekeepers.delete(on));
  on(restSteps.asked, ({ actor }) => void begun.delete(actor));
  on(restSteps.confirmed, ({ actor, config }) => {
    if (types.includes(typeOf(config)) && movesClock(actor, config))
      begun.set(actor, { config, since: game.time.worldTime });
  });
  on(restSteps.completed, ({ actor }) => finish(actor, [actor]));
  on.hook("dnd5e.groupRestCompleted", (group: Actor5e, results: Map<Actor5e, unknown>) => {
    const rested = [...results].filter(([, result]) => result).map(([actor]) => actor);
    const allRefused = begun.get(group)?.config.autoRest && !rested.length;
    return allRefused || !game.user.isGM ? undefined : finish(group, rested);
  });
}
