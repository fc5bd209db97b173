// Fights and their turns.
import type { Actor5e } from "../dnd5e/documents";
import { Queue } from "../foundry/queue";
import { Flag } from "../foundry/flags";
import { extendCombat, type Fight, type Fighter } from "../foundry/combat";
import { Moment, Source } from "../rulebook/moment";

/** Set while a fight has been begun but Foundry does not count it as started, because nobody has the first turn yet. */
export const openingFlag = new Flag<boolean>("opening");

/** The last round in which the rules heard of a creature's turn starting, by combatant id. */
const heardFlag = new Flag<Record<string, number>>("turnsHeard");

export const hasBegun = (combat: Fight): boolean => combat.started || !!openingFlag.get(combat);

/** The creature's place in a fight that is under way, on any scene. */
export function fighterOf(actor: Actor5e | null | undefined): Fighter | undefined {
  const fights = game.combats.filter(hasBegun).sort((a, b) => Number(b.active) - Number(a.active));
  return actor
    ? fights.flatMap((combat) => combat.combatants.find((combatant) => combatant.actor === actor) ?? [])[0]
    : undefined;
}

export const inFight = (actor: Actor5e | null | undefined): boolean => !!fighterOf(actor);

const turnSource = new Source(() => undefined, ["CONFIG.Combat.documentClass.prototype._onStartTurn"]);

/** For the active GM, once a round for each creature, however often the GM steps back and forward. */
export const turnStarted = new Moment<[combatant: Fighter, round: number]>(turnSource);

/** For the active GM, when a creature is drawn into a fight: at its start, or on joining it later. */
export const fightJoined: Moment<[combatant: Fighter]> = new Moment(
  new Source((hook) => {
    hook("updateCombat", async (combat: Fight, changes: { round?: number; flags?: object }) => {
      const starts = openingFlag.get(changes) === true || (changes.round === 1 && !combat.previous?.round);
      if (starts && game.user.isActiveGM) for (const combatant of combat.combatants) await fightJoined.run(combatant);
    });
    hook("createCombatant", (combatant: Fighter) => {
      if (game.user.isActiveGM && combatant.parent && hasBegun(combatant.parent)) void fightJoined.run(combatant);
    });
  }),
);

/** For the active GM, when a creature's fight is over: it has ended, or the creature was taken out of it. */
export const fightLeft: Moment<[actor: Actor5e]> = new Moment(
  new Source((hook) => {
    const leave = async (combatants: Fighter[]): Promise<void> => {
      for (const actor of new Set(
        game.user.isActiveGM ? combatants.flatMap((combatant) => combatant.actor ?? []) : [],
      )) {
        if (!inFight(actor)) await fightLeft.run(actor);
      }
    };
    hook("deleteCombat", (combat: Fight) => leave(combat.combatants.contents));
    hook("deleteCombatant", (combatant: Fighter) => leave([combatant]));
  }),
);

const events = new Queue();

/** Not waited for by Foundry's turn events, so that a rule may make requests from it. */
function announce(combat: Fight, combatant: Fighter, round: number): void {
  if (!turnStarted.heard) return;
  void events.add(async () => {
    const id = combatant.id ?? "";
    if (!game.combats.has(combat.id ?? "") || (heardFlag.get(combat)?.[id] ?? 0) >= round) return;
    // Play goes on even if the record cannot be stored.
    await combat.update({ [`${heardFlag.path}.${id}`]: round }, { render: false }).catch(() => undefined);
    await turnStarted.run(combatant, round);
  });
}

export function watchTurns(): void {
  extendCombat((combat, combatant, { round, skipped }) => skipped || announce(combat, combatant, round));
}
