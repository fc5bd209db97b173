// Builds what one user may see of the slots. Players learn nothing about hidden combatants, not even that they rolled.
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { t } from "../../../foundry/text";
import { combatantName } from "../address";
import { actingCombatantOf, type Board } from "./board";
import { slotsToCome, type Slot } from "./order";

const isShown = (combatant: Combatant5e | undefined): combatant is Combatant5e => !!combatant?.visible;

const numberOf = ({ value }: Slot): string => (value === null ? "–" : String(Math.round(value)));

const sideName = ({ side }: Slot): string => t(`initiative-slots.sides.${side}`);

/** The slot of a removed combatant is not secret. */
const isKnown = (combat: Combat5e, slot: Slot): boolean => combat.combatants.get(slot.id)?.visible ?? true;

export const slotName = (combat: Combat5e, slot: Slot): string =>
  t("initiative-slots.slot", { side: sideName(slot), value: isKnown(combat, slot) ? numberOf(slot) : "" }).trim();

export function mayFill({ open }: Board, combatant: Combatant5e): boolean {
  return !!open?.candidates.includes(combatant) && (game.user.isGM || (open.slot.side !== "gm" && combatant.isOwner));
}

/** Players are not shown the candidates for a GM's slot. */
export function knownCandidates({ open }: Board): Combatant5e[] {
  return open && (game.user.isGM || open.slot.side === "players") ? open.candidates.filter(isShown) : [];
}

export function openSlotView(combat: Combat5e, board: Board): object | undefined {
  if (!board.open) return undefined;
  const { slot } = board.open;
  return {
    side: slot.side,
    title: t("initiative-slots.isOpen", { slot: slotName(combat, slot) }),
    round: board.coming.number,
    candidates: knownCandidates(board).map((combatant) => ({
      id: combatant.id,
      name: combatantName(combatant, "me"),
      img: combatant.img,
      mine: mayFill(board, combatant),
    })),
  };
}

/** Returns the round's slots in order, with who filled each one and which is open. */
export function stripView(combat: Combat5e, board: Board): object[] {
  const { progress, coming, open } = board;
  const seats = open ? coming.seats : progress.seats;
  const toCome =
    open || coming.number === progress.round || !progress.round ? slotsToCome(coming.participants, coming.seats) : [];
  const chip = (slot: Slot, state: string, filler?: Combatant5e): object => ({
    state,
    side: slot.side,
    value: isKnown(combat, slot) ? numberOf(slot) : "?",
    label: [slotName(combat, slot), filler && combatantName(filler, "me")].filter(Boolean).join(": "),
  });
  return [
    ...seats.flatMap((seat) => {
      const filler = combat.combatants.get(seat.combatant);
      return isShown(filler) ? chip(seat, filler === actingCombatantOf(board) ? "now" : "done", filler) : [];
    }),
    ...toCome.flatMap((slot, index) => {
      if (open && !index) return chip(slot, "open");
      return isKnown(combat, slot) ? chip(slot, "later") : [];
    }),
  ];
}
