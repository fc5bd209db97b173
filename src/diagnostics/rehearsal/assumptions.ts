// What the module assumes of Foundry where no source settles it, tried with no rule on. A difference is no failure: it
// is for a bug report, and the steps that follow show whether it matters.
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { update } from "../../foundry/flags";
import { listen, type HookArgs, type HookName } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import { t } from "../../foundry/text";
import { fail, type RehearsalStep, type Stage } from "./step";

declare module "../../foundry/hooks" {
  interface HookMap {
    combatTurnChange: [combat: Combat5e];
  }
}

interface TurnEvent {
  edge: "start" | "end" | "hook";
  combatant?: Combatant5e;
  context?: unknown;
}

/** Each assumption, with whether it held. What differs is worded under `rehearsal.differences`. */
function differencesIn(held: Record<string, unknown>): { differences: string[] } {
  const broken = Object.keys(held).filter((key) => !held[key]);
  return { differences: broken.map((key) => t(`rehearsal.differences.${key}`)) };
}

/** Foundry's own events, which then reach neither this module nor the system. */
function catchEvents(stage: Stage, combat: Combat5e): (move: () => Promise<unknown>) => Promise<TurnEvent[]> {
  const events: TurnEvent[] = [];
  const catcher = (edge: TurnEvent["edge"]) => async (combatant: Combatant5e, context: unknown) =>
    void events.push({ edge, combatant, context });
  Object.assign(combat, { _onStartTurn: catcher("start"), _onEndTurn: catcher("end") });
  stage.afterwards(listen("combatTurnChange", () => void events.push({ edge: "hook" })));
  return async (move) => {
    await move();
    await stage.quiet();
    return events.splice(0);
  };
}

export const turnEvents: RehearsalStep = {
  id: "turnEvents",
  rules: {},
  async play(stage) {
    const { combat, fighters } = await stage.fight();
    const { hero, ally } = fighters;
    const eventsOf = catchEvents(stage, combat);
    const has = (events: TurnEvent[], edge: string, who: Combatant5e): boolean =>
      events.some((event) => event.edge === edge && event.combatant === who);

    const begun = await eventsOf(() => update(combat, { round: 1, turn: 0 }));
    if (!has(begun, "start", hero)) fail("noTurnEvents");
    const jumped = await eventsOf(() => update(combat, { turn: 3 }));
    const wentBack = await eventsOf(() => update(combat, { turn: 2 }));
    const nullTurn = await eventsOf(() => update(combat, { round: 2, turn: null }));
    await eventsOf(() => update(combat, { turn: 0 }, { turnEvents: false }));

    let firstInHook: Combatant5e | undefined;
    stage.afterwards(listen("updateCombatant", () => void (firstInHook ??= combat.turns[0])));
    const overtaken = await eventsOf(() => update(ally, { initiative: 25 }, { combatTurn: 0 }));
    const reordered = await eventsOf(() => update(ally, { initiative: 1 }, { combatTurn: 1 }));
    await eventsOf(() => update(combat, { turn: 3 }));
    await eventsOf(() => ally.delete());

    return differencesIn({
      silentSkips: jumped.some(({ context }) => read(context, "skipped")),
      nullTurnIsNobody: has(nullTurn, "start", hero),
      soundContext: overtaken.some(({ context }) => typeof context === "number"),
      endsByIndex: has(reordered, "end", ally),
      removalStepsBack: combat.round === 3,
      orderInHook: firstInHook === hero,
      turnChangeHook: begun.at(-1)?.edge === "hook" && wentBack.some(({ edge }) => edge === "hook"),
    });
  },
};

/** The arguments of each call of a hook while `work` runs. */
async function callsOf<Name extends HookName>(name: Name, work: () => Promise<unknown>): Promise<HookArgs<Name>[]> {
  const calls: HookArgs<Name>[] = [];
  const stop = listen(name, (...args) => void calls.push(args));
  await work().finally(stop);
  return calls;
}

async function tryUnlinkedToken({ scene, cast: { brute } }: Stage): Promise<Record<string, unknown>> {
  const base = (await Actor.create(brute.actor.toObject())) ?? fail("notMade");
  const draft = await base.getTokenDocument({ x: 0, y: 0, actorLink: false });
  const [token] = (await scene.createEmbeddedDocuments("Token", [draft.toObject()])) ?? [];
  const actor = token?.actor ?? fail("notMade");
  let ofActor: HookArgs<"updateActor">[] = [];
  const ofToken = await callsOf("updateToken", async () => {
    ofActor = await callsOf("updateActor", () => actor.update({ "system.attributes.hp.value": 1 }));
  });
  await base.delete();
  const held = {
    unlinkedHooks: ofActor.length && !ofToken.length,
    hookNamesUser: ofActor.every(([, , , userId]) => userId === game.user.id),
    orphanedToken: !token?.actor,
  };
  await token?.delete();
  return held;
}

export const assumptions: RehearsalStep = {
  id: "assumptions",
  rules: {},
  async play(stage) {
    const { actor } = stage.cast.hero;
    return differencesIn({
      ...(await tryUnlinkedToken(stage)),
      clamping: new foundry.data.fields.NumberField({ max: 5 }).clean(9) === 5,
      missingValue: (await new Roll("1 + @nothing").evaluate()).total === 1,
      maximising: (await new Roll("2d6kh").evaluate({ maximize: true })).total === 12,
      speaker: ChatMessage.getSpeaker({ actor }).actor === actor.id,
    });
  },
};
