import { defineRequest, requireGM, requireOwner, type Sender } from "../../../core/requests";
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { update } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import { patchOf } from "../../../foundry/patch";
import * as s from "../../../foundry/schema";
import { hasBegun } from "../../../game/combat/combats";
import { hasActed } from "../../../game/combat/turn-record";
import { COMBATANT_FIELDS, addressOf, combatantAt, combatOf, combatantName } from "../address";
import { boardOf, actingCombatantOf, type Board } from "./board";
import { giveSlotTo, giveBack, goBack, openNext, fillOrOfferSlot } from "./moves";
import { candidatesFor, SIDES, type Side } from "./order";
import { sidesFlag } from "./progress";

const rule = "initiative-slots";

function requireCandidate({ open, coming }: Board, combatant: Combatant5e): void {
  if (!open) refuse("initiative-slots.noneOpen");
  if (open.candidates.includes(combatant)) return;
  const name = combatantName(combatant, "owners");
  if (coming.seats.some((seat) => seat.combatant === combatant.id)) refuse("initiative-slots.hasActed", { name });
  refuse(combatant.isDefeated ? "initiative-slots.isDefeated" : "initiative-slots.otherSide", { name });
}

const requestFill = defineRequest({
  rule,
  schema: s.object({ ...COMBATANT_FIELDS, group: s.optional(s.list(s.string())) }),
  name: "fillSlot",
  async run({ group = [], ...address }, sender) {
    const combat = combatOf(address);
    const combatant = requireOwner(sender, combatantAt(address));
    const board = boardOf(combat);
    if (actingCombatantOf(board) === combatant) return;
    requireCandidate(board, combatant);
    if (group.length || board.open?.slot.side === "gm") requireGM(sender);
    for (const id of group) requireCandidate(board, requireOwner(sender, combat.combatants.get(id)));
    await giveSlotTo(combat, board, combatant, group);
  },
});

export const fillSlot = async (combatant: Combatant5e): Promise<void> => requestFill(addressOf(combatant));

export async function fillSlots(combatants: Combatant5e[]): Promise<void> {
  if (!Array.isArray(combatants)) refuse("initiative.notCombatants");
  const [first, ...others] = combatants;
  await requestFill({ ...addressOf(first), group: others.map((other) => addressOf(other).combatant) });
}

/** Returns true if anyone else could have taken the current slot. */
function hasRivals(board: Board): boolean {
  const { progress, coming } = board;
  const seat = progress.seats.at(-1);
  return (
    !!seat &&
    !!actingCombatantOf(board) &&
    coming.number === progress.round &&
    candidatesFor(seat, coming.participants, coming.seats).length > 0
  );
}

/** Once the combatant has acted, only the GM may give the slot back, because they would get a second turn. */
export function mayGiveBack(board: Board, user: Sender): boolean {
  const acting = actingCombatantOf(board);
  return !!acting && hasRivals(board) && (user.isGM || !hasActed(acting));
}

const requestGiveBack = defineRequest({
  rule,
  schema: s.object(COMBATANT_FIELDS),
  name: "giveSlotBack",
  async run(address, sender) {
    const board = boardOf(combatOf(address));
    const combatant = requireOwner(sender, combatantAt(address));
    const name = combatantName(combatant, "owners");
    if (actingCombatantOf(board) !== combatant) refuse("initiative-slots.notTheirs", { name });
    if (!hasRivals(board)) refuse("initiative-slots.nobodyElse");
    if (!mayGiveBack(board, sender)) refuse("initiative-slots.used", { name });
    await giveBack(combatOf(address));
  },
});

export const giveSlotBack = async (combatant: Combatant5e): Promise<void> => requestGiveBack(addressOf(combatant));

const requestSide = defineRequest({
  rule,
  schema: s.object({ ...COMBATANT_FIELDS, side: s.oneOf(...SIDES) }),
  name: "setSide",
  async run({ side, ...address }, sender) {
    requireGM(sender);
    const combat = combatOf(address);
    requireOwner(sender, combatantAt(address));
    await update(combat, patchOf(sidesFlag, combat, { ...sidesFlag.get(combat), [address.combatant]: side }));
    await fillOrOfferSlot(combat);
  },
});

export async function setSide(combatant: Combatant5e, side: Side): Promise<void> {
  const address = addressOf(combatant);
  if (!SIDES.includes(side)) refuse("initiative-slots.noSuchSide", { sides: SIDES.join(", ") });
  await requestSide({ ...address, side });
}

/** Returns a key for the combat's position, so that a second click on the same button changes nothing. */
function positionOf(combat: Combat5e): string {
  const { round, seats, open } = boardOf(combat).progress;
  return [round, seats.length, !!open].join();
}

const requestStep = defineRequest({
  rule,
  schema: s.object({ combat: s.string(), from: s.string(), forward: s.boolean(), toOtherRound: s.boolean() }),
  name: "stepSlots",
  async run({ from, forward, toOtherRound, ...address }, sender) {
    const combat = combatOf(address);
    if (from !== positionOf(combat)) return;
    const { progress, coming, last, open } = boardOf(combat);
    if (!sender.isGM) requireOwner(sender, forward && !progress.open ? last : refuse("request.gmOnly"));
    // At the start or end of a round, Foundry's turn and round buttons send the same update.
    if (!forward) return goBack(combat, { wholeRound: toOtherRound && !!combat.turn });
    const skipping = sender.isGM && toOtherRound && hasBegun(combat) && !!last && coming.number === progress.round;
    if (open && !skipping) refuse("initiative-slots.fillFirst");
    await openNext(combat, { skipping });
  },
});

export function stepTurn(combat: Combat5e, round: number, direction: number): Promise<void> {
  return requestStep({
    combat: combat.id ?? "",
    from: positionOf(combat),
    forward: direction > 0,
    toOtherRound: round !== combat.round,
  });
}
