// The events that a change of turn raises. The README gives the source of each behaviour, and the quirks that turn it round.
import { track } from "./pending.mjs";

const METHODS = {
  turnEnd: "_onEndTurn",
  roundEnd: "_onEndRound",
  roundStart: "_onStartRound",
  turnStart: "_onStartTurn",
};

export const expireEffects = (event, combat, context) => ActiveEffect.registry?.refresh(event, { ...context, combat });

async function raise(combat, event, context, combatant) {
  const ofTurn = event.startsWith("turn");
  if ((ofTurn && !combatant) || (context.skipped && game._quirks.silentSkips)) return;
  await combat[METHODS[event]](...(ofTurn ? [combatant] : []), context);
  await expireEffects(event, combat, context);
}

/** Someone else now stands at the same index. Foundry passes the bare round number where the context belongs. */
async function changeHands(combat, from, { round, turn, combatantId }) {
  const context = game._quirks.soundContext ? { round, turn, skipped: false } : round;
  await raise(combat, "turnEnd", context, combat.combatants.get(from.combatantId));
  await raise(combat, "turnStart", context, combat.combatants.get(combatantId));
}

/** One turn at a time. Turns passed over are marked `skipped`. */
async function walkForward(combat, from, to) {
  const { turns } = combat;
  const { endsByIndex, nullTurnIsNobody } = game._quirks;
  const position = ({ round, turn }) =>
    round ? (round - 1) * turns.length + (turn ?? (nullTurnIsNobody ? -1 : 0)) : -1;
  const at = (index) => ({ round: Math.floor(index / turns.length) + 1, turn: index % turns.length });
  const last = position(to);
  // The last of a round that has just been deleted stood past the end of what is left.
  const first = Math.min(position(from), from.round * turns.length - 1);

  for (let index = first; turns.length && index < last; index++) {
    const [ending, starting] = [at(index), at(index + 1)];
    const leaving = index === first && !endsByIndex ? combat.combatants.get(from.combatantId) : turns[ending.turn];
    if (index >= 0) await raise(combat, "turnEnd", { ...ending, skipped: index !== first }, leaving);
    if (starting.turn === 0) {
      if (index >= 0) await raise(combat, "roundEnd", { round: ending.round, skipped: ending.round !== from.round });
      await raise(combat, "roundStart", { round: starting.round, skipped: starting.round !== to.round });
    }
    await raise(combat, "turnStart", { ...starting, skipped: index + 1 !== last }, turns[starting.turn]);
  }
}

export const runTurnEvents = track(async (combat, from, to) => {
  if (game.user.isActiveGM && combat.started) {
    await (from.round === to.round && from.turn === to.turn ? changeHands : walkForward)(combat, from, to);
  }
  if (combat.started && !from.round) await expireEffects("combatStart", combat);
  Hooks.callAll("combatTurnChange", combat, from, to);
});
