// This write ends the turn in which a rush is declared. Undo gives the turn back, unless play has moved on.
import { defineWrite, type Write } from "../../../core/consequences/writes/kind";
import { isOn } from "../../../core/rules/rule";
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { hasFinishedTurn, roundProgress } from "../../../foundry/turn-order";
import { hasActed } from "../../../game/combat/turn-record";
import { COMBATANT_FIELDS, addressOf, combatantAt, combatOf } from "../address";
import { goBack, openNext } from "../slots/moves";

const schema = s.object({
  kind: s.string(),
  ...COMBATANT_FIELDS,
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

/** Returns true if no later turn has ended or been used. */
function isLatest(combat: Combat5e, { combatant, round, wasLast }: EndTurn): boolean {
  const { acted, current } = roundProgress(combat);
  if (current && hasActed(current)) return false;
  const finished = acted.slice(0, current && -1).filter((id) => !combat.combatants.get(id)?.isDefeated);
  if (combat.round === round) return finished.at(-1) === combatant;
  return wasLast && combat.round === round + 1 && !finished.length;
}

/** With slots, Foundry's own methods would wait for another request, which would block the queue. */
async function apply(write: EndTurn): Promise<void> {
  const combat = combatOf(write);
  if (isEnded(write) === write.ends) return;
  if (isOn("initiative-slots")) await (write.ends ? openNext(combat) : goBack(combat));
  else await (write.ends ? combat.nextTurn() : combat.previousTurn());
}

const write = defineWrite<EndTurn>("end-turn", {
  schema,
  apply,
  isAllowedFor: () => false,
  progress: (turn) => (isEnded(turn) === turn.ends ? "applied" : "not applied"),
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
  const { acted } = roundProgress(combat);
  const wasLast = combat.combatants.contents.every(({ id, isDefeated }) => isDefeated || acted.includes(id ?? ""));
  return write({ ...address, wasLast, round: combat.round, ends: true });
}
