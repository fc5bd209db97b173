// Shows the slots in the combat tracker, as a summary above the list and a marker on each row.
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
import { combatantName } from "../address";
import { boardOf, actingCombatantOf, sideOf, type Board } from "./board";
import { SIDES, slotsToCome } from "./order";
import { fillSlot, fillSlots, giveSlotBack, mayGiveBack, setSide } from "./requests";
import { mayFill, openSlotView, slotName, stripView } from "./view";

const panelTemplate = template("initiative/slot-panel");
const rowTemplate = repeatedTemplate("initiative/slot-row");

const SIDE_ICONS = { players: "fa-user", gm: "fa-dragon", fixed: "fa-thumbtack" };

/** A GM's rows have more of Foundry's controls, so the label is shorter. */
const claimLabel = (): string => t(game.user.isGM ? "initiative-slots.takeShort" : "initiative-slots.take");

/** Groups the candidates by actor, with as many of each as there are consecutive GM slots. */
function groupsFor({ open, coming }: Board): Combatant5e[][] {
  if (!game.user.isGM || open?.slot.side !== "gm") return [];
  const run = [...slotsToCome(coming.participants, coming.seats), undefined].findIndex((slot) => slot?.side !== "gm");
  const kinds = new Map<unknown, Combatant5e[]>();
  for (const candidate of open.candidates)
    kinds.set(candidate.actorId, [...(kinds.get(candidate.actorId) ?? []), candidate]);
  return [...kinds.values()].map((kind) => kind.slice(0, run)).filter((group) => group.length > 1);
}

/** For a hidden creature, players are only told that it is the GM's turn. */
function describeTurn(combat: Combat5e, board: Board): string | undefined {
  const acting = actingCombatantOf(board);
  const seat = board.progress.seats.at(-1);
  if (!acting || !seat) return undefined;
  if (!acting.visible) return t("initiative-slots.gmTurn");
  return t("initiative-slots.holds", { name: combatantName(acting, "me"), slot: slotName(combat, seat) });
}

function renderSlotPanel(combat: Combat5e, board: Board): HTMLElement {
  const acting = actingCombatantOf(board);
  const groups = groupsFor(board);
  const view = {
    strip: stripView(combat, board),
    open: openSlotView(combat, board),
    groups: groups.map(([first, ...others]) =>
      t("initiative-slots.group", { name: game.actors.get(first?.actorId ?? "")?.name, count: others.length + 1 }),
    ),
    holder: describeTurn(combat, board),
    mayGiveBack: acting?.isOwner && mayGiveBack(board, game.user),
  };
  return bindActions(panelTemplate(view), {
    claimGroup: (button) => fillSlots(groups[Number(dataOf(button, "group-index"))] ?? []),
    giveBack: () => acting && giveSlotBack(acting),
  });
}

/** dnd5e groups identical creatures under one heading. Its button gives the slot to the first that can take it. */
function addGroupButtons(board: Board, tracker: HTMLElement): void {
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
  // Foundry does not start a round until its first slot is filled.
  if (title && board.open) title.textContent = t("initiative-slots.round", { round: board.coming.number });
  addAboveRows(tracker, markAsAdded(renderSlotPanel(combat, board)));
  for (const [combatant, controls] of combatantRows(combat, tracker)) {
    const view = { side: sideOf(combatant), acted: acted.has(combatant.id ?? ""), mayFill: mayFill(board, combatant) };
    const row = rowTemplate({ ...view, label: claimLabel(), action: "claim" });
    if (view.mayFill) row.querySelector("button")?.setAttribute("data-candidate", combatant.id ?? "");
    addControl(controls, markAsAdded(bindActions(row, { claim: () => fillSlot(combatant) })));
  }
  if (board.open) addGroupButtons(board, tracker);
}

export function addSideMenuEntries(): void {
  for (const side of SIDES) {
    addTrackerMenuEntry({
      key: stringKey(`initiative-slots.sideChoices.${side}`),
      icon: SIDE_ICONS[side],
      isVisible: (combatant) => isOn("initiative-slots") && game.user.isGM && sideOf(combatant) !== side,
      run: (combatant) => setSide(combatant, side),
    });
  }
}
