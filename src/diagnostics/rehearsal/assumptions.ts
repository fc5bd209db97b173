// Tests what the module assumes about Foundry where its documentation is silent. A difference is not a failure. It is
// useful in a bug report, and the later steps show whether it matters.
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
  phase: "start" | "end" | "hook";
  combatant?: Combatant5e;
  context?: unknown;
}

/** Takes each assumption with whether it was true. The messages are under `rehearsal.differences`. */
function differencesIn(results: Record<string, unknown>): { differences: string[] } {
  const broken = Object.keys(results).filter((key) => !results[key]);
  return { differences: broken.map((key) => t(`rehearsal.differences.${key}`)) };
}

/** Intercepts Foundry's own turn events, so that neither this module nor dnd5e gets them. */
function catchEvents(stage: Stage, combat: Combat5e): (move: () => Promise<unknown>) => Promise<TurnEvent[]> {
  const events: TurnEvent[] = [];
  const catcher = (phase: TurnEvent["phase"]) => async (combatant: Combatant5e, context: unknown) =>
    void events.push({ phase, combatant, context });
  Object.assign(combat, { _onStartTurn: catcher("start"), _onEndTurn: catcher("end") });
  stage.afterwards(listen("combatTurnChange", () => void events.push({ phase: "hook" })));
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
    const { combat, combatants } = await stage.createCombat();
    const { hero, ally } = combatants;
    const eventsOf = catchEvents(stage, combat);
    const has = (events: TurnEvent[], phase: string, who: Combatant5e): boolean =>
      events.some((event) => event.phase === phase && event.combatant === who);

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
      turnChangeHook: begun.at(-1)?.phase === "hook" && wentBack.some(({ phase }) => phase === "hook"),
    });
  },
};

/** Returns the arguments of each call of a hook while `work` runs. */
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
  const results = {
    unlinkedHooks: ofActor.length && !ofToken.length,
    hookNamesUser: ofActor.every(([, , , userId]) => userId === game.user.id),
    orphanedToken: !token?.actor,
  };
  await token?.delete();
  return results;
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
