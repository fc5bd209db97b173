// Slots in Foundry's own combat tracker: the round at a glance above the list, and a small mark on each row.
import { isOn } from "../../../core/rules/rule";
import { bindActions, dataOf } from "../../../foundry/actions";
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { markAsAdded } from "../../../foundry/rerender";
import { repeatedTemplate, template } from "../../../foundry/templates";
import { stringKey, t } from "../../../foundry/text";
import {
  addAboveRows,
  addControl,
  addTrackerMenuEntry,
  combatantRows,
  groupRows,
  trackerTitle,
} from "../../../foundry/tracker";
import { nameIn } from "../address";
import { boardOf, holderOf, sideOf, type Board } from "./board";
import { SIDES, slotsToCome } from "./order";
import { fillSlot, fillSlots, giveSlotBack, mayGiveBack, setSide } from "./requests";
import { mayFill, openSlotView, slotName, stripView } from "./view";

const panelTemplate = template("initiative/slot-panel");
const rowTemplate = repeatedTemplate("initiative/slot-row");

const SIDE_ICONS = { players: "fa-user", gm: "fa-dragon", fixed: "fa-thumbtack" };

/** A GM's rows have more of Foundry's controls, and less room. */
const claimLabel = (): string => t(game.user.isGM ? "initiative-slots.takeShort" : "initiative-slots.take");

/** Like creatures among the candidates, as many of each kind as the run of GM slots has room for. */
function groupsFor({ open, coming }: Board): Combatant5e[][] {
  if (!game.user.isGM || open?.slot.side !== "gm") return [];
  const run = [...slotsToCome(coming.field, coming.seats), undefined].findIndex((slot) => slot?.side !== "gm");
  const kinds = new Map<unknown, Combatant5e[]>();
  for (const candidate of open.candidates)
    kinds.set(candidate.actorId, [...(kinds.get(candidate.actorId) ?? []), candidate]);
  return [...kinds.values()].map((kind) => kind.slice(0, run)).filter((group) => group.length > 1);
}

/** Of a hidden creature, players learn only that the turn is the GM's. */
function describeTurn(combat: Combat5e, board: Board): string | undefined {
  const holder = holderOf(board);
  const seat = board.progress.seats.at(-1);
  if (!holder || !seat) return undefined;
  if (!holder.visible) return t("initiative-slots.gmTurn");
  return t("initiative-slots.holds", { name: nameIn(holder, "me"), slot: slotName(combat, seat) });
}

function drawPanel(combat: Combat5e, board: Board): HTMLElement {
  const holder = holderOf(board);
  const groups = groupsFor(board);
  const view = {
    strip: stripView(combat, board),
    open: openSlotView(combat, board),
    groups: groups.map(([first, ...others]) =>
      t("initiative-slots.group", { name: game.actors.get(first?.actorId ?? "")?.name, count: others.length + 1 }),
    ),
    holder: describeTurn(combat, board),
    mayGiveBack: holder?.isOwner && mayGiveBack(board, game.user),
  };
  return bindActions(panelTemplate(view), {
    claimGroup: (button) => fillSlots(groups[Number(dataOf(button, "group-index"))] ?? []),
    giveBack: () => holder && giveSlotBack(holder),
  });
}

/** The system folds like creatures under one heading, whose button gives the slot to the first that can take it. */
function offerOnGroups(board: Board, tracker: HTMLElement): void {
  for (const { ids, controls } of groupRows(tracker)) {
    const first = board.open?.candidates.find((each) => ids.includes(each.id ?? "") && mayFill(board, each));
    if (!first) continue;
    const button = rowTemplate({ side: sideOf(first), mayFill: true, label: claimLabel(), action: "claimFirst" });
    addControl(controls, markAsAdded(bindActions(button, { claimFirst: () => fillSlot(first) })));
  }
}

export function showSlots(combat: Combat5e | null, tracker: HTMLElement): void {
  if (!combat?.combatants.size) return;
  const board = boardOf(combat);
  const title = trackerTitle(tracker);
  const seats = board.open ? board.coming.seats : board.progress.seats.slice(0, -1);
  const acted = new Set(seats.map(({ combatant }) => combatant));
  // Until its first slot is filled, Foundry has not begun the round.
  if (title && board.open) title.textContent = t("initiative-slots.round", { round: board.coming.number });
  addAboveRows(tracker, markAsAdded(drawPanel(combat, board)));
  for (const [combatant, controls] of combatantRows(combat, tracker)) {
    const view = { side: sideOf(combatant), acted: acted.has(combatant.id ?? ""), mayFill: mayFill(board, combatant) };
    const row = rowTemplate({ ...view, label: claimLabel(), action: "claim" });
    if (view.mayFill) row.querySelector("button")?.setAttribute("data-candidate", combatant.id ?? "");
    addControl(controls, markAsAdded(bindActions(row, { claim: () => fillSlot(combatant) })));
  }
  if (board.open) offerOnGroups(board, tracker);
}

export function offerSidesInMenu(): void {
  for (const side of SIDES) {
    addTrackerMenuEntry({
      key: stringKey(`initiative-slots.sideChoices.${side}`),
      icon: SIDE_ICONS[side],
      isOffered: (combatant) => isOn("initiative-slots") && game.user.isGM && sideOf(combatant) !== side,
      run: (combatant) => setSide(combatant, side),
    });
  }
}
