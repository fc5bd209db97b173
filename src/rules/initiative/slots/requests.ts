// What players and GMs may ask of a fight with slots, each checked by the active GM.
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { refuse } from "../../../foundry/notify";
import { hasBegun } from "../../../play/combat/fights";
import { defineRequest, requireGM, requireOwner } from "../../../play/requests/request";
import { addressOf, combatantAt, combatOf, type Address } from "../address";
import { boardOf, holderOf, sidesFlag, type Board } from "./board";
import { fill, giveBack, goBack, openNext, review } from "./moves";
import { candidatesFor, type Side } from "./order";

const rule = "initiative-slots";

const SIDES: Side[] = ["players", "gm", "fixed"];

function requireCandidate({ open, coming }: Board, combatant: Combatant5e): void {
  if (!open) refuse("initiative-slots.noneOpen");
  if (open.candidates.includes(combatant)) return;
  const { name } = combatant;
  if (coming.seats.some((seat) => seat.combatant === combatant.id)) refuse("initiative-slots.hasActed", { name });
  refuse(combatant.isDefeated ? "initiative-slots.isDefeated" : "initiative-slots.otherSide", { name });
}

const requestFill = defineRequest<Address & { group?: string[] }>({
  rule,
  name: "fillSlot",
  async run({ group = [], ...address }, sender) {
    const combat = combatOf(address);
    const combatant = requireOwner(sender, combatantAt(address));
    const board = boardOf(combat);
    if (holderOf(board) === combatant) return;
    requireCandidate(board, combatant);
    if (group.length || board.open?.slot.side === "gm") requireGM(sender);
    for (const id of group) requireCandidate(board, requireOwner(sender, combat.combatants.get(id)));
    await fill(combat, board, combatant, group);
  },
});

/** Fills the open slot with a combatant. */
export const fillSlot = async (combatant: Combatant5e): Promise<void> => requestFill(addressOf(combatant));

/** For a GM: fills the open slot, and the GM slots straight after it, with these combatants in turn. */
export async function fillSlots([first, ...others]: Combatant5e[]): Promise<void> {
  await requestFill({ ...addressOf(first), group: others.map(({ id }) => id ?? "") });
}

/** Whether anyone else could have taken the current slot. */
export function canGiveBack(board: Board): boolean {
  const { progress, coming } = board;
  const seat = progress.seats.at(-1);
  return (
    !!seat &&
    !!holderOf(board) &&
    coming.number === progress.round &&
    candidatesFor(seat, coming.field, coming.seats).length > 0
  );
}

const requestGiveBack = defineRequest<Address>({
  rule,
  name: "giveSlotBack",
  async run(address, sender) {
    const board = boardOf(combatOf(address));
    const combatant = requireOwner(sender, combatantAt(address));
    if (holderOf(board) !== combatant) refuse("initiative-slots.notTheirs", { name: combatant.name });
    if (!canGiveBack(board)) refuse("initiative-slots.nobodyElse");
    await giveBack(combatOf(address));
  },
});

/** Gives back the slot that a combatant holds now. */
export const giveSlotBack = async (combatant: Combatant5e): Promise<void> => requestGiveBack(addressOf(combatant));

const requestSide = defineRequest<Address & { side: Side }>({
  rule,
  name: "setSide",
  async run({ side, ...address }, sender) {
    requireGM(sender);
    if (!SIDES.includes(side)) refuse("initiative-slots.noSuchSide", { sides: SIDES.join(", ") });
    const combat = combatOf(address);
    await sidesFlag.set(combat, {
      ...sidesFlag.get(combat),
      [requireOwner(sender, combatantAt(address)).id ?? ""]: side,
    });
    await review(combat);
  },
});

/** For a GM: moves a combatant, and the slot that it rolled, to "players", "gm" or "fixed". */
export const setSide = async (combatant: Combatant5e, side: Side): Promise<void> =>
  requestSide({ ...addressOf(combatant), side });

/** Where a fight stands, so that a second click on the same button changes nothing. */
function positionOf(combat: Combat5e): string {
  const { round, seats, open } = boardOf(combat).progress;
  return [round, seats.length, !!open].join();
}

const requestStep = defineRequest<{ combat: string; from: string; forward: boolean; toOtherRound: boolean }>({
  rule,
  name: "stepSlots",
  async run({ from, forward, toOtherRound, ...address }, sender) {
    const combat = combatOf(address);
    if (from !== positionOf(combat)) return;
    const { progress, coming, last, open } = boardOf(combat);
    if (!sender.isGM) requireOwner(sender, forward && !progress.open ? last : refuse("request.gmOnly"));
    // At either end of a round, Foundry's buttons for a turn and for a round send the same update.
    if (!forward) return goBack(combat, { wholeRound: toOtherRound && !!combat.turn });
    const skipping = sender.isGM && toOtherRound && hasBegun(combat) && !!last && coming.number === progress.round;
    if (open && !skipping) refuse("initiative-slots.fillFirst");
    await openNext(combat, { skipping });
  },
});

export function step(combat: Combat5e, round: number, direction: number): Promise<void> {
  return requestStep({
    combat: combat.id ?? "",
    from: positionOf(combat),
    forward: direction > 0,
    toOtherRound: round !== combat.round,
  });
}
