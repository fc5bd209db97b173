// Fights and their turns.
import { GameEvent, Subscription } from "../../core/events";
import { hasTemporaryRules } from "../../core/rules/runner";
import type { Actor5e } from "../../dnd5e/documents";
import { formsOf } from "../../dnd5e/transformation";
import { extendCombat, extendCombatant, type Combat5e, type Combatant5e } from "../../foundry/combat";
import { Flag, update } from "../../foundry/flags";
import { logError } from "../../foundry/notify";
import { patchOf } from "../../foundry/patch";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { directionTo, hasFinishedTurn, hasReachedTurn } from "../../foundry/turn-order";
import type { Scene } from "../../rules/lore/spells/noticing";
import { changed, statusChanged, updated } from "../events/documents";
import { gmTookOver } from "../events/world";
import { lastTurnFlag, missedEvents } from "./missed-turns";
import { formerFighters, storeFighters } from "./participants";

/** Set while a fight has been begun but Foundry does not count it as started, because nobody has the first turn yet. */
export const openingFlag = new Flag("opening", s.boolean());

/** The last round in which the rules heard of a creature's turn starting, by combatant id. */
const heardFlag = new Flag("turnsHeard", s.record(s.number()));
const endsHeardFlag = new Flag("turnEndsHeard", s.record(s.number()));

export const hasBegun = (combat: Combat5e): boolean => combat.started || !!openingFlag.get(combat);

/** Goes by ids, as asking a combatant for its actor would make every token's. */
function combatantIn(combat: Combat5e, actor: Actor5e, shapes: Actor5e[]): Combatant5e | undefined {
  return combat.combatants.find((combatant) => {
    if (actor.token) return combatant.tokenId === actor.token.id && combatant.token === actor.token;
    const { actorId, actorLink = true } = combatant.token ?? { actorId: combatant.actorId };
    return actorLink && shapes.some(({ id }) => id === actorId);
  });
}

const isInUse = (scene: Scene.Implementation): boolean =>
  scene.active || scene === canvas.scene || game.users.some((user) => user.active && user.viewedScene === scene.id);

/** A fight that nobody ended, on a map that nobody looks at, for a creature that has moved on to another. */
function isLeftBehind({ token }: Combatant5e): boolean {
  if (!token?.actorLink || !token.parent || isInUse(token.parent)) return false;
  const shapes = token.actor ? formsOf(token.actor) : [];
  const isIts = ({ actorId }: TokenDocument.Implementation): boolean => shapes.some(({ id }) => id === actorId);
  return game.scenes.some((scene) => isInUse(scene) && scene.tokens.some(isIts));
}

const createdAt = (combat: Combat5e): number => combat._stats.createdTime ?? 0;

/** The creature's place in the fight that counts for it: the newest that is under way and not left behind. */
export function combatantOf(actor: Actor5e | null | undefined): Combatant5e | undefined {
  if (!actor || !game.combats.size) return undefined;
  const forms = formsOf(actor);
  let newest: Combatant5e | undefined;
  for (const combat of game.combats) {
    const isNewer = hasBegun(combat) && (!newest?.parent || createdAt(combat) >= createdAt(newest.parent));
    const combatant = isNewer ? combatantIn(combat, actor, forms) : undefined;
    if (combatant && !isLeftBehind(combatant)) newest = combatant;
  }
  return newest;
}

export const inCombat = (actor: Actor5e | null | undefined): boolean => !!combatantOf(actor);

/** "the fight on Old Mill (round 3)", for a refusal: it may be one that the GM has forgotten to end. */
export function describeCombat(actor: Actor5e | null | undefined): string {
  const combatant = combatantOf(actor);
  const scene = combatant?.parent?.scene ?? combatant?.token?.parent;
  const round = Math.max(1, combatant?.parent?.round ?? 0);
  return scene ? t("fight.onScene", { round, scene: scene.navName || scene.name }) : t("fight.nowhere", { round });
}

/** Of one who joined after the first round, only the turns that were heard can tell. */
export function hasHadATurn(combatant: Combatant5e): boolean {
  const heard = heardFlag.get(combatant.parent);
  const isNewcomer = !!heard && (combatant.parent?.round ?? 0) > 1 && !heard[combatant.id ?? ""];
  return hasFinishedTurn(combatant, 1) && !isNewcomer;
}

/** On every client, when a fight has changed or ended. With "combatants", who can act in it may have changed. */
export const combatChanged: GameEvent<[combat: Combat5e, what: "combat" | "combatants"]> = new GameEvent(
  new Subscription((on) => {
    on(changed("Combat"), (combat) => combatChanged.emit(combat, "combat"));
    on(changed("Combatant"), ({ parent }) => parent && combatChanged.emit(parent, "combatants"));
    // Foundry draws its tracker again for a change to a combatant, but not for one to its creature.
    on(statusChanged, (_actor, { statuses }) => {
      if (!statuses.has(CONFIG.specialStatusEffects.DEFEATED)) return;
      void ui.combat?.render();
      for (const combat of game.combats) combatChanged.emit(combat, "combatants");
    });
  }),
);

/**
 * For the active GM, when a fight has moved on (1) or back (-1), by a turn or by more. It also comes when a GM takes
 * over, as the fight may have moved on meanwhile, so a listener goes by where the fight stands.
 */
export const combatStepped: GameEvent<[combat: Combat5e, direction: number]> = new GameEvent(
  new Subscription((on) => {
    on(gmTookOver, () => {
      for (const combat of game.combats) if (combat.started) combatStepped.emit(combat, 1);
    });
    on(updated("Combat"), (combat, { changes, options }) => {
      if (!game.user.isActiveGM) return;
      const from = { round: combat.previous?.round ?? 0, turn: combat.previous?.turn ?? null };
      const moved = "round" in changes || "turn" in changes;
      const direction = Number(options.direction ?? (moved ? directionTo(from, combat) : 0));
      if (direction) combatStepped.emit(combat, direction);
    });
  }),
);

type TurnGameEvent = GameEvent<[combatant: Combatant5e, round: number]>;

const turnSource = new Subscription(
  (on) => {
    on(gmTookOver, () => events.add(catchUp));
    // Going back raises no turn event.
    on(combatStepped, (_combat, direction) => (direction < 0 ? events.add(markCurrentTurns) : undefined));
    // The turns that passed before a rule was switched on are not missed ones.
    if (game.ready && game.user.isActiveGM) events.add(markCurrentTurns).catch(logError);
  },
  ["CONFIG.Combat.documentClass.prototype._onStartTurn"],
);

/**
 * For the active GM, once a round for each creature, however often the GM steps back and forward. A turn that starts
 * with no GM online is announced when one is back: see `nextTurnRound`. So is one whose announcement was cut off, so a
 * listener must be safe to run twice.
 */
export const turnStarted: TurnGameEvent = new GameEvent(turnSource, ({ actor }) => actor);

/** Like `turnStarted`. A turn that passes on because its creature delays has not ended. */
export const turnEnded: TurnGameEvent = new GameEvent(turnSource, ({ actor }) => actor);

/** For the active GM, when a creature is drawn into a fight: at its start, or on joining it later. */
export const combatJoined: GameEvent<[combatant: Combatant5e]> = new GameEvent(
  new Subscription(({ hook }) => {
    hook("updateCombat", async (combat: Combat5e, changes: { round?: number; flags?: object }) => {
      const starts = openingFlag.get(changes) === true || (changes.round === 1 && !combat.previous?.round);
      if (starts && game.user.isActiveGM) for (const combatant of combat.combatants) await combatJoined.run(combatant);
    });
    hook("createCombatant", (combatant: Combatant5e) => {
      if (game.user.isActiveGM && combatant.parent && hasBegun(combatant.parent)) void combatJoined.run(combatant);
    });
  }),
);

/** How many endings of a fight the rules are hearing now. Those creatures stay on the list of fighters meanwhile. */
let endings = 0;

async function noteFighters(): Promise<void> {
  if (game.user.isActiveGM && !endings && !hasTemporaryRules()) await storeFighters(game.combats.filter(hasBegun));
}

async function announceLeaving(actors: Actor5e[]): Promise<void> {
  endings++;
  for (const actor of actors) await combatLeft.run(actor);
  endings--;
  await noteFighters();
}

function leave(combat: Combat5e | null, combatants: Combatant5e[]): Promise<void> | undefined {
  if (!combat || !game.user.isActiveGM) return undefined;
  const isOverFor = (actor: Actor5e): boolean => {
    // An older fight that was never ended does not keep this one from being over.
    const other = combatantOf(actor)?.parent;
    return !other || (other !== combat && hasBegun(combat) && createdAt(other) <= createdAt(combat));
  };
  return announceLeaving([...new Set(combatants.flatMap((combatant) => combatant.actor ?? []))].filter(isOverFor));
}

/**
 * For the active GM, when a creature's fight is over: it has ended, or the creature was taken out of it. If the GM's
 * browser closes before every rule has heard it, it comes again for the next GM.
 */
export const combatLeft: GameEvent<[actor: Actor5e]> = new GameEvent(
  new Subscription((on) => {
    on.hook("deleteCombat", (combat: Combat5e) => leave(combat, combat.combatants.contents));
    on.hook("deleteCombatant", (combatant: Combatant5e) => leave(combatant.parent, [combatant]));
    on.hook("createCombatant", noteFighters);
    on(updated("Combat"), (_combat, { changes }) => ("round" in changes ? noteFighters() : undefined));
    on(gmTookOver, async () => {
      const left = endings ? [] : formerFighters(game.combats.filter(hasBegun)).filter((actor) => !inCombat(actor));
      if (left.length) await announceLeaving(left);
    });
    if (game.ready) noteFighters().catch(logError);
  }),
);

const EDGES = { start: { moment: turnStarted, flag: heardFlag }, end: { moment: turnEnded, flag: endsHeardFlag } };

type TurnBoundary = keyof typeof EDGES;

const events = new foundry.utils.Semaphore(1);

/** Set while the turns that passed with no GM online are being announced. */
let isCatchingUp = false;

/**
 * The round in which the creature's turn will next start, or end. Store it with what lasts until then, and ask `isDue`:
 * a missed turn is announced late, and must not end what was given after it.
 */
export function nextTurnRound(actor: Actor5e | null | undefined, edge: TurnBoundary): number | undefined {
  const combatant = isCatchingUp ? undefined : combatantOf(actor);
  const combat = combatant?.parent;
  if (!combatant || !combat?.started) return undefined;
  const hasPassed = hasReachedTurn(combatant, combat.round) && (edge === "start" || combat.combatant !== combatant);
  return combat.round + Number(hasPassed);
}

/** Whether the turn that is being announced, in `round`, ends something that was stored with `nextTurnRound`. */
export const isDue = (dueRound: number | undefined, round: number): boolean =>
  !isCatchingUp || round >= (dueRound ?? 0);

async function announce(edge: TurnBoundary, combatant: Combatant5e, round: number): Promise<void> {
  const { moment, flag } = EDGES[edge];
  const { id, parent: combat } = combatant;
  if (!combat || !id || !game.combats.has(combat.id ?? "")) return;
  const isNew = (flag.get(combat)?.[id] ?? 0) < round;
  // The record is stored last, so that the next GM announces the turn again if this client is cut off.
  if (isNew) await moment.run(combatant, round);
  const changes = {
    ...(isNew && patchOf(flag, combat, { ...flag.get(combat), [id]: round })),
    ...patchOf(lastTurnFlag, combat, { round, combatant: id }),
  };
  // Play goes on even if the record cannot be stored.
  if (Object.keys(changes).length && game.combats.has(combat.id ?? ""))
    await update(combat, changes, { render: false }).catch(() => undefined);
}

async function catchUp(): Promise<void> {
  isCatchingUp = true;
  try {
    for (const { edge, combatant, round } of game.combats.contents.flatMap(missedEvents))
      if (EDGES[edge].moment.hasListeners) await announce(edge, combatant, round);
  } finally {
    isCatchingUp = false;
  }
}

async function markCurrentTurns(): Promise<void> {
  for (const combat of game.combats.filter(({ started }) => started)) {
    const changes = patchOf(lastTurnFlag, combat, { round: combat.round, combatant: combat.combatant?.id ?? "" });
    if (Object.keys(changes).length) await update(combat, changes, { render: false });
  }
}

export function watchTurns(): void {
  extendCombatant();
  extendCombat((edge, { combatant, context }) => {
    if (context.skipped || !EDGES[edge].moment.hasListeners) return;
    // Foundry's turn events do not wait for this, so a rule may make requests from it.
    void events.add(() => announce(edge, combatant, context.round));
  });
}
