import { GameEvent, Subscription } from "../../core/events";
import { hasTemporaryRules } from "../../core/rules/runner";
import type { Actor5e } from "../../dnd5e/documents";
import { formsOf } from "../../dnd5e/transformation";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import { logError } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { directionTo } from "../../foundry/turn-order";
import { changed, statusChanged, updated } from "../events/documents";
import { gmTookOver } from "../events/world";
import { formerParticipants, storeParticipants } from "./participants";

/** Set on a combat that has begun, but that Foundry does not count as started because nobody has the first turn yet. */
export const openingFlag = new Flag("opening", s.boolean());

export const hasBegun = (combat: Combat5e): boolean => combat.started || !!openingFlag.get(combat);

/** This compares ids, because reading `combatant.actor` would create the actor of every unlinked token. */
function combatantIn(combat: Combat5e, actor: Actor5e, forms: Actor5e[]): Combatant5e | undefined {
  return combat.combatants.find((combatant) => {
    if (actor.token) return combatant.tokenId === actor.token.id && combatant.token === actor.token;
    const { actorId, actorLink = true } = combatant.token ?? { actorId: combatant.actorId };
    return actorLink && forms.some(({ id }) => id === actorId);
  });
}

const isInUse = (scene: Scene.Implementation): boolean =>
  scene.active || scene === canvas.scene || game.users.some((user) => user.active && user.viewedScene === scene.id);

/** Returns true for a combat that nobody ended, on a scene that nobody views, if the creature has moved to another. */
function isAbandoned({ token }: Combatant5e): boolean {
  if (!token?.actorLink || !token.parent || isInUse(token.parent)) return false;
  const forms = token.actor ? formsOf(token.actor) : [];
  const isItsToken = ({ actorId }: TokenDocument.Implementation): boolean => forms.some(({ id }) => id === actorId);
  return game.scenes.some((scene) => isInUse(scene) && scene.tokens.some(isItsToken));
}

const createdAt = (combat: Combat5e): number => combat._stats.createdTime ?? 0;

/** Returns the creature's combatant in the newest combat that has begun and has not been abandoned. */
export function combatantOf(actor: Actor5e | null | undefined): Combatant5e | undefined {
  if (!actor || !game.combats.size) return undefined;
  const forms = formsOf(actor);
  let newest: Combatant5e | undefined;
  for (const combat of game.combats) {
    const isNewer = hasBegun(combat) && (!newest?.parent || createdAt(combat) >= createdAt(newest.parent));
    const combatant = isNewer ? combatantIn(combat, actor, forms) : undefined;
    if (combatant && !isAbandoned(combatant)) newest = combatant;
  }
  return newest;
}

export const inCombat = (actor: Actor5e | null | undefined): boolean => !!combatantOf(actor);

export function describeCombat(actor: Actor5e | null | undefined): string {
  const combatant = combatantOf(actor);
  const scene = combatant?.parent?.scene ?? combatant?.token?.parent;
  const round = Math.max(1, combatant?.parent?.round ?? 0);
  return scene ? t("combat.onScene", { round, scene: scene.navName || scene.name }) : t("combat.nowhere", { round });
}

/** Emitted on every client when a combat changes or ends. "combatants" means that who can act may have changed. */
export const combatChanged: GameEvent<[combat: Combat5e, what: "combat" | "combatants"]> = new GameEvent(
  new Subscription((on) => {
    on(changed("Combat"), (combat) => combatChanged.emit(combat, "combat"));
    on(changed("Combatant"), ({ parent }) => parent && combatChanged.emit(parent, "combatants"));
    // Foundry re-renders the tracker when a combatant changes, but not when its actor does.
    on(statusChanged, (_actor, { statuses }) => {
      if (!statuses.has(CONFIG.specialStatusEffects.DEFEATED)) return;
      void ui.combat?.render();
      for (const combat of game.combats) combatChanged.emit(combat, "combatants");
    });
  }),
);

/**
 * Emitted for the active GM when a combat moves forward (1) or back (-1). It is also emitted when a GM takes over, so a
 * listener must check the combat's current position.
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

/** Emitted for the active GM for each combatant when a combat starts, and for those who join later. */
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

export interface LeftCombat {
  id: string;
  /** True for the last of the creatures that leave together. */
  isLast: boolean;
}

/** The number of `combatLeft` runs in progress. The stored participants are not updated until they finish. */
let endings = 0;

async function saveParticipants(): Promise<void> {
  if (game.user.isActiveGM && !endings && !hasTemporaryRules()) await storeParticipants(game.combats.filter(hasBegun));
}

async function emitCombatLeft(left: [actor: Actor5e, combatId: string | undefined][]): Promise<void> {
  endings++;
  for (const [index, [actor, id]] of left.entries())
    await combatLeft.run(actor, id === undefined ? undefined : { id, isLast: index === left.length - 1 });
  endings--;
  await saveParticipants();
}

function leave(combat: Combat5e | null, combatants: Combatant5e[]): Promise<void> | undefined {
  if (!combat || !game.user.isActiveGM) return undefined;
  const isOverFor = (actor: Actor5e): boolean => {
    // An older combat that was never ended does not count.
    const other = combatantOf(actor)?.parent;
    return !other || (other !== combat && hasBegun(combat) && createdAt(other) <= createdAt(combat));
  };
  const actors = [...new Set(combatants.flatMap((combatant) => combatant.actor ?? []))].filter(isOverFor);
  // A deleted combat may have no turns left, so its round shows whether it had begun.
  const combatId = hasBegun(combat) || combat.round > 0 ? (combat.id ?? "") : undefined;
  return emitCombatLeft(actors.map((actor) => [actor, combatId]));
}

/**
 * Emitted for the active GM when a creature's combat ends or the creature is removed from it. If the GM disconnects
 * before every rule has handled it, it is emitted again for the next GM. `combat` is undefined if it had not begun.
 */
export const combatLeft: GameEvent<[actor: Actor5e, combat: LeftCombat | undefined]> = new GameEvent(
  new Subscription((on) => {
    on.hook("deleteCombat", (combat: Combat5e) => leave(combat, combat.combatants.contents));
    on.hook("deleteCombatant", (combatant: Combatant5e) => leave(combatant.parent, [combatant]));
    on.hook("createCombatant", saveParticipants);
    on(updated("Combat"), (_combat, { changes }) => ("round" in changes ? saveParticipants() : undefined));
    on(gmTookOver, async () => {
      const left = endings
        ? []
        : formerParticipants(game.combats.filter(hasBegun)).filter(([actor]) => !inCombat(actor));
      if (left.length) await emitCombatLeft(left);
    });
    if (game.ready) saveParticipants().catch(logError);
  }),
);
