// The write that lowers a combatant's initiative, or puts it back. Either way nobody gains or loses a turn.
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { update } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { handOver } from "../../../foundry/turn-events";
import { bonusIn, holdOrder, releaseFromOrder, roundSoFar, whoseTurn } from "../../../foundry/turn-order";
import { hasActed } from "../../../play/combat/turn-record";
import { defineWrite, progressOf, type Write } from "../../../play/consequences/writes/kind";
import { isOn } from "../../../rulebook/rule";
import { ADDRESS, addressOf, combatOf, combatantAt, nameIn } from "../address";
import { boardOf, holderOf, openBoardOf } from "../slots/board";
import { giveBack } from "../slots/moves";

/** Where the fight stood when the combatant delayed. */
const standingSchema = s.object({ round: s.integer(), finished: s.integer(), current: s.optional(s.string()) });

/** `from` and `to` are as stored, without a rush's bonus. */
const schema = s.object({ kind: s.string(), ...ADDRESS, from: s.number(), to: s.number(), stood: standingSchema });

type Standing = s.Infer<typeof standingSchema>;

function standingOf(combat: Combat5e): Standing {
  const { acted, current } = roundSoFar(combat);
  const open = isOn("initiative-slots") ? openBoardOf(combat) : undefined;
  if (open && open.coming.number > combat.round) return { round: combat.round + 1, finished: 0 };
  return { round: combat.round, finished: acted.length - (current ? 1 : 0), current: current?.id ?? undefined };
}

/** Whether no turn has ended since, and whoever has the turn because of the delay has not used it. */
function isUntouched(combat: Combat5e, stood: Standing): boolean {
  const { round, finished, current } = standingOf(combat);
  const holder = whoseTurn(combat);
  const isUsed = !!holder && current !== stood.current && hasActed(holder);
  return round === stood.round && finished === stood.finished && !isUsed;
}

/** If the turn was theirs it passes to whoever comes next, and theirs comes later. */
async function drop(combat: Combat5e, combatant: Combatant5e, initiative: number): Promise<void> {
  if (isOn("initiative-slots")) {
    const board = boardOf(combat);
    const inOwnSlot = holderOf(board) === combatant && board.progress.seats.at(-1)?.id === combatant.id;
    await update(combatant, { initiative });
    if (inOwnSlot) await giveBack(combat);
    return;
  }
  const later = whoseTurn(combat) === combatant ? combat.turns.slice((combat.turn ?? 0) + 1) : [];
  const next = later.find(({ isDefeated }) => !isDefeated || !combat.settings.skipDefeated);
  if (!next || (next.initiative ?? -Infinity) < initiative) return update(combatant, { initiative });
  const to = { round: combat.round, turn: combat.turns.indexOf(next) - 1 };
  await releaseFromOrder(combatant);
  await handOver(combat, to, { starting: next }, () => update(combatant, { initiative }, { combatTurn: to.turn }));
}

/** If play has not gone on, the turn goes back too. Otherwise the round is played out in the order that it has. */
async function restore(combat: Combat5e, combatant: Combatant5e, initiative: number, stood: Standing): Promise<void> {
  const holder = whoseTurn(combat);
  const turnGoesBack = !!holder && holder.id !== stood.current && isUntouched(combat, stood);
  if (isOn("initiative-slots")) {
    await update(combatant, { initiative });
    if (turnGoesBack) await giveBack(combat);
  } else if (turnGoesBack) {
    const { acted } = roundSoFar(combat);
    await update(combatant, { initiative }, { combatTurn: stood.finished, turnEvents: false });
    if (combat.combatant !== combatant)
      await holdOrder(combat, [...acted.slice(0, stood.finished), combatant.id ?? ""]);
  } else {
    await holdOrder(combat);
    await update(combatant, { initiative });
  }
}

const write = defineWrite<s.Infer<typeof schema>>("delay", {
  schema,
  isOpenTo: () => false,
  progress: (delay) => progressOf(combatantAt(delay)?._source.initiative, delay.from, delay.to),
  make({ from, to, stood, ...address }) {
    const combat = combatOf(address);
    const combatant = combatantAt(address) ?? refuse("request.gone");
    const initiative = to + bonusIn(combatant, combat.round);
    return to < from ? drop(combat, combatant, initiative) : restore(combat, combatant, initiative, stood);
  },
  inverse(delay, strict) {
    const combatant = combatantAt(delay) ?? refuse("initiative.fightOver");
    if (combatant._source.initiative !== delay.to) refuse("undo.changed", { name: nameIn(combatant, "owners") });
    if (strict && !isUntouched(combatOf(delay), delay.stood)) refuse("undo.builtOn");
    return [{ ...delay, from: delay.to, to: delay.from }];
  },
});

/** `initiative` is what the tracker should show. */
export function delayWrite(combatant: Combatant5e, initiative: number): Write {
  const address = addressOf(combatant);
  const combat = combatOf(address);
  const to = initiative - bonusIn(combatant, combat.round);
  return write({ ...address, to, from: combatant._source.initiative ?? 0, stood: standingOf(combat) });
}
