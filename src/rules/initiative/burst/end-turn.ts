// The write with which a rush ends its turn. Undo gives the turn back, unless play has gone on.
import { defineWrite, type Write } from "../../../core/consequences/writes/kind";
import { isOn } from "../../../core/rules/rule";
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { hasFinishedTurn, roundSoFar } from "../../../foundry/turn-order";
import { hasActed } from "../../../game/combat/turn-record";
import { ADDRESS, addressOf, combatantAt, combatOf } from "../address";
import { goBack, openNext } from "../slots/moves";

const schema = s.object({
  kind: s.string(),
  ...ADDRESS,
  round: s.integer(),
  /** Nobody else was left to act in that round. */
  wasLast: s.boolean(),
  ends: s.boolean(),
});

type EndTurn = s.Infer<typeof schema>;

function isEnded(write: EndTurn): boolean {
  const combatant = combatantAt(write);
  return !!combatant && hasFinishedTurn(combatant, write.round);
}

/** Whether no later turn has ended, or been used. */
function isLatest(combat: Combat5e, { combatant, round, wasLast }: EndTurn): boolean {
  const { acted, current } = roundSoFar(combat);
  if (current && hasActed(current)) return false;
  const finished = acted.slice(0, current && -1).filter((id) => !combat.combatants.get(id)?.isDefeated);
  if (combat.round === round) return finished.at(-1) === combatant;
  return wasLast && combat.round === round + 1 && !finished.length;
}

/** With slots, Foundry's own steps would wait for another request. */
async function make(write: EndTurn): Promise<void> {
  const combat = combatOf(write);
  if (isEnded(write) === write.ends) return;
  if (isOn("initiative-slots")) await (write.ends ? openNext(combat) : goBack(combat));
  else await (write.ends ? combat.nextTurn() : combat.previousTurn());
}

const write = defineWrite<EndTurn>("end-turn", {
  schema,
  apply: make,
  isAllowedFor: () => false,
  progress: (turn) => (isEnded(turn) === turn.ends ? "made" : "not made"),
  inverse(turn, strict) {
    const combat = game.combats.get(turn.combat);
    if (!combat || isEnded(turn) !== turn.ends) return [];
    if (!turn.ends || isLatest(combat, turn)) return [{ ...turn, ends: !turn.ends }];
    return strict ? refuse("undo.builtOn") : [];
  },
});

export function endTurnWrite(combatant: Combatant5e): Write {
  const address = addressOf(combatant);
  const combat = combatOf(address);
  const { acted } = roundSoFar(combat);
  const wasLast = combat.combatants.contents.every(({ id, isDefeated }) => isDefeated || acted.includes(id ?? ""));
  return write({ ...address, wasLast, round: combat.round, ends: true });
}
