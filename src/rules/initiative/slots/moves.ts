// Moves a combat with slots forward and back. All of this runs in the active GM's request queue.
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { update } from "../../../foundry/flags";
import { stepTo, type TurnChange } from "../../../foundry/turn-events";
import { openingFlag } from "../../../game/combat/combats";
import { hasFirstClaim } from "../burst/rushes";
import { boardOf, participantsOf, type Board } from "./board";
import { updateSlotCard } from "./card";
import { seatInOrder, slotsToCome, turnOrder, type Seat } from "./order";
import { progressChange, type Progress } from "./progress";

const ROUNDS_KEPT = 10;

/** `direction` is 1 for a step forward and -1 for a step back. */
function store(combat: Combat5e, progress: Progress, direction: number, turnChange?: TurnChange): Promise<void> {
  const { round, seats, open } = progress;
  const order = round ? progress.order.filter((id) => combat.combatants.has(id)) : [];
  const turn = order.indexOf(seats.at(-1)?.combatant ?? "");
  const changes = {
    ...progressChange(combat, progress),
    ...openingFlag.change(combat, (!round && open) || undefined),
  };
  const moves = turnChange || round !== combat.round || (turn >= 0 && turn !== combat.turn);
  if (!moves) return update(combat, changes, { direction });
  return stepTo(combat, { round, turn: turn < 0 ? null : turn }, changes, { ...turnChange, direction });
}

/** Gives the open slot to a candidate. The combatants in `group` take the GM's slots that follow. */
export async function giveSlotTo(
  combat: Combat5e,
  board: Board,
  combatant: Combatant5e,
  group: string[] = [],
): Promise<void> {
  const { progress, coming, open, last } = board;
  if (!open) return;
  const seats = [...coming.seats, { ...open.slot, combatant: combatant.id ?? "" }];
  const newRound = coming.number > progress.round && progress.round > 0;
  const past = newRound ? [...progress.past, progress.seats].slice(-ROUNDS_KEPT) : progress.past;
  const order = turnOrder(coming.participants, seats, progress.order);
  const ending = progress.givenBack ? undefined : last;
  await store(combat, { round: coming.number, seats, order, past, group }, 1, { ending, starting: combatant });
  await updateSlotCard(combat);
}

/** Returns who gets the open slot without a choice: the only candidate, the next of the GM's group, or a rusher. */
function defaultFor({ open, progress, coming }: Board): Combatant5e | undefined {
  if (!open || open.candidates.length === 1) return open?.candidates[0];
  if (progress.givenBack) return undefined;
  const wanted = open.slot.side === "gm" && coming.number === progress.round ? (progress.group ?? []) : [];
  const next = wanted.flatMap((id) => open.candidates.find((candidate) => candidate.id === id) ?? [])[0];
  return (
    next ??
    open.candidates.find((candidate) => candidate.id === open.slot.id && hasFirstClaim(candidate, coming.number))
  );
}

/** Fills the open slot if nobody has to choose, and otherwise offers it to the players. */
export async function fillOrOfferSlot(combat: Combat5e): Promise<void> {
  const board = boardOf(combat);
  const combatant = defaultFor(board);
  const group = board.open?.slot.side === "gm" ? board.progress.group : [];
  await (combatant ? giveSlotTo(combat, board, combatant, group) : updateSlotCard(combat));
}

/** Ends the current turn, or starts the combat, and opens the next slot. */
export async function openNext(combat: Combat5e, { skipping = false } = {}): Promise<void> {
  const { progress, coming } = boardOf(combat);
  const runGoesOn =
    !skipping && coming.number === progress.round && slotsToCome(coming.participants, coming.seats)[0]?.side === "gm";
  await store(combat, { ...progress, open: true, skipping, group: runGoesOn ? progress.group : [] }, 1);
  await fillOrOfferSlot(combat);
}

/** Returns the progress with the current turn, or the whole round, undone. */
function rewound(combat: Combat5e, { round, seats, order, past }: Progress, wholeRound: boolean): Progress {
  const present = (list: Seat[]): Seat[] =>
    list.slice(0, list.findLastIndex(({ combatant }) => combat.combatants.has(combatant)) + 1);
  const earlier = wholeRound ? [] : present(seats.slice(0, -1));
  if (earlier.length)
    return { round, past, seats: earlier, order: turnOrder(participantsOf(combat, round), earlier, order) };
  if (round <= 1) return { round: 0, seats: [], order: [], past: [] };

  const participants = participantsOf(combat, round - 1);
  const kept = present(past.at(-1) ?? []);
  const restored = kept.length
    ? kept
    : seatInOrder(
        participants.entrants.map(({ id }) => id),
        participants,
      );
  return {
    round: round - 1,
    past: past.slice(0, -1),
    seats: restored,
    order: turnOrder(participants, restored, order),
  };
}

/** If a slot is open, the previous turn continues. Otherwise the current turn or round is undone. */
export async function goBack(combat: Combat5e, { wholeRound = false } = {}): Promise<void> {
  const { progress, last } = boardOf(combat);
  const { round, seats, order, past } = progress;
  const resumes = progress.open && !wholeRound && (last || !round);
  await store(combat, resumes ? { round, seats, order, past } : rewound(combat, progress, wholeRound), -1);
  await updateSlotCard(combat);
}

export async function giveBack(combat: Combat5e): Promise<void> {
  const { progress } = boardOf(combat);
  const before = rewound(combat, progress, false);
  await store(
    combat,
    {
      ...before,
      open: true,
      givenBack: true,
      skipping: before.round > 0 && before.round < progress.round,
    },
    -1,
  );
  await fillOrOfferSlot(combat);
}
