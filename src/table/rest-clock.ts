// A rest moves the world's clock once for the party, whether they rest as a group or each from their own sheet.
import { creatureAt, isGroup, type Actor5e } from "../dnd5e/documents";
import type { RestConfig } from "../dnd5e/rests";
import { refuse } from "../foundry/notify";
import { WorldSetting } from "../foundry/settings";
import type { On } from "../rulebook/rule";
import { defineRequest, requireOwner } from "./requests";
import { restSteps } from "./rests";

/** The rest that last moved the clock. Until it moves again, others can still join that rest, once each. */
interface SharedRest {
  type: string;
  end: number;
  rested: string[];
}

interface RestTaken {
  type: string;
  minutes: number;
  /** World time at the start, so that time which the system has added itself is not added again. */
  since: number;
  /** The UUIDs of those who have rested; none when a group has only been asked to. */
  rested: string[];
}

const sharedRest = new WorldSetting<SharedRest>("sharedRest", { type: "", end: 0, rested: [] });

const passTime = defineRequest<RestTaken>({
  name: "passRestTime",
  async run({ type, minutes, since, rested }, sender) {
    const durations = Object.values(CONFIG.DND5E.restTypes[type]?.duration ?? {});
    if (!sender.isGM && !(rested.length && minutes <= Math.max(...durations))) refuse("request.gmOnly");
    for (const uuid of rested) requireOwner(sender, creatureAt(uuid));

    const [last, now] = [sharedRest.value, game.time.worldTime];
    const joins =
      rested.length && last.type === type && last.end === now && !rested.some((uuid) => last.rested.includes(uuid));
    if (joins) return sharedRest.set({ ...last, rested: [...last.rested, ...rested] });
    const missing = Math.min(since, now) + minutes * 60 - now;
    if (missing > 0) await game.time.advance(missing);
    await sharedRest.set({ type, end: game.time.worldTime, rested });
  },
});

/** Makes rests of one type move the clock while the rule is on. With no GM online the clock stays. */
export function moveClockFor(on: On, type: string): void {
  const begun = new WeakMap<Actor5e, { config: RestConfig; since: number }>();
  const finish = async (actor: Actor5e, rested: Actor5e[]): Promise<void> => {
    const rest = begun.get(actor);
    begun.delete(actor);
    if (!rest || !game.users.activeGM) return;
    await passTime({
      type,
      minutes: rest.config.duration,
      since: rest.since,
      rested: rested.flatMap(({ uuid }) => uuid ?? []),
    });
  };
  on(restSteps.asked, ({ actor, config }) => {
    // The members of a group that rests at once leave the clock to the group.
    if (config.type === type && (isGroup(actor) || !config.autoRest)) begun.set(actor, { config, since: 0 });
    else begun.delete(actor);
  });
  on(restSteps.confirmed, ({ actor }) => {
    const rest = begun.get(actor);
    if (rest) rest.since = game.time.worldTime;
  });
  on(restSteps.completed, ({ actor }) => finish(actor, [actor]));
  on.hook("dnd5e.groupRestCompleted", (group: Actor5e, results: Map<Actor5e, unknown>) => {
    const rested = [...results].filter(([, result]) => result).map(([actor]) => actor);
    const allRefused = begun.get(group)?.config.autoRest && !rested.length;
    return allRefused || !game.user.isGM ? undefined : finish(group, rested);
  });
}
