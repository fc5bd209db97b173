// Slots in Foundry's own combat tracker: a panel above the list, and a mark on each row.
import { bindActions, dataOf, valueOf } from "../../../foundry/actions";
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { mark } from "../../../foundry/redraw";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { trackerParts } from "../../../foundry/tracker";
import { linkRuleNames } from "../../../play/cards/notes";
import { boardOf, holderOf, sideOf, type Board } from "./board";
import { slotsToCome, type Side } from "./order";
import { canGiveBack, fillSlot, fillSlots, giveSlotBack, setSide } from "./requests";
import { mayFill, openSlotView, slotName, stripView } from "./view";

const panelTemplate = template("initiative/slot-panel");
const rowTemplate = template("initiative/slot-row");

/** Like creatures among the candidates, as many of each kind as the run of GM slots has room for. */
function groupsFor({ open, coming }: Board): Combatant5e[][] {
  if (!game.user.isGM || open?.slot.side !== "gm") return [];
  const run = [...slotsToCome(coming.field, coming.seats), undefined].findIndex((slot) => slot?.side !== "gm");
  const kinds = new Map<unknown, Combatant5e[]>();
  for (const candidate of open.candidates)
    kinds.set(candidate.actorId, [...(kinds.get(candidate.actorId) ?? []), candidate]);
  return [...kinds.values()].map((kind) => kind.slice(0, run)).filter((group) => group.length > 1);
}

function drawPanel(combat: Combat5e, board: Board): HTMLElement {
  const holder = holderOf(board);
  const seat = board.progress.seats.at(-1);
  const groups = groupsFor(board);
  const view = {
    strip: stripView(combat, board),
    open: openSlotView(combat, board),
    groups: groups.map(([first, ...others]) =>
      t("initiative-slots.group", { name: game.actors.get(first?.actorId ?? "")?.name, count: others.length + 1 }),
    ),
    holder: holder?.visible && seat && t("initiative-slots.holds", { name: holder.name, slot: slotName(combat, seat) }),
    mayGiveBack: holder?.isOwner && canGiveBack(board),
  };
  return bindActions(linkRuleNames(panelTemplate(view)), {
    claim(button) {
      const combatant = combat.combatants.get(dataOf(button, "candidate"));
      return combatant && fillSlot(combatant);
    },
    claimGroup: (button) => fillSlots(groups[Number(dataOf(button, "group-index"))] ?? []),
    giveBack: () => holder && giveSlotBack(holder),
  });
}

function drawRow(board: Board, combatant: Combatant5e, acted: boolean): HTMLElement {
  const view = {
    acted,
    name: combatant.name,
    side: sideOf(combatant),
    mayFill: mayFill(board, combatant),
    sides:
      game.user.isGM &&
      Object.fromEntries(["players", "gm", "fixed"].map((side) => [side, t(`initiative-slots.sideChoices.${side}`)])),
  };
  return bindActions(rowTemplate(view), {
    claim: () => fillSlot(combatant),
    side: (select) => setSide(combatant, valueOf(select) as Side),
  });
}

export function showSlots(combat: Combat5e | null, tracker: HTMLElement): void {
  if (!combat?.combatants.size) return;
  const board = boardOf(combat);
  const { list, rows, title } = trackerParts(tracker);
  const seats = board.open ? board.coming.seats : board.progress.seats.slice(0, -1);
  const acted = new Set(seats.map(({ combatant }) => combatant));
  // Until its first slot is filled, Foundry has not begun the round.
  if (title && board.open) title.textContent = t("initiative-slots.round", { round: board.coming.number });
  list?.before(mark(drawPanel(combat, board)));
  for (const { id, label } of rows) {
    const combatant = combat.combatants.get(id);
    if (combatant) label.append(mark(drawRow(board, combatant, acted.has(id))));
  }
}
