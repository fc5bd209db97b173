// Where points show: the sheet, the player list and the GM's desk.
import type { Actor5e } from "../../dnd5e/documents";
import { bankInspiration, inspirationMark } from "../../dnd5e/inspiration";
import { bindActions } from "../../foundry/actions";
import { read } from "../../foundry/lookup";
import { showFailure } from "../../foundry/notify";
import { playerRow, players, redrawPlayers } from "../../foundry/players";
import { mark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { closeWindows, renderWindows } from "../../foundry/window";
import { isOn, type On } from "../../rulebook/rule";
import { deskCells, deskSections } from "../../play/interface/desk";
import { charactersOf, MARK_PATH, playerOf, pointsFlag, pointsOf } from "../../play/creatures/inspiration";
import { changed, deleted, updated } from "../../play/moments/documents";
import { tokenTargeted } from "../../play/moments/world";
import { actorSheetDrawn, playersDrawn, type Sheet } from "../../play/moments/renders";
import { sheetBar } from "../../play/interface/sheet-bar";
import { declaredFlag, declaredOn, inspirerOf } from "./declare";
import { mostPoints } from "./options";
import { requestPoints } from "./points";
import { proposalCard } from "./proposals";
import { drawPanel, InspirationWindow, openInspiration } from "./window";

const countTemplate = template("inspiration/count");

const redrawWindow = (): void => renderWindows(InspirationWindow);

function showInPlayerList(_app: object, list: HTMLElement): void {
  for (const player of players()) {
    const points = pointsOf(player);
    const count = countTemplate({ points, label: t("inspiration.count", { player: player.name, points }) });
    playerRow(list, player)?.append(mark(bindActions(count, { inspiration: openInspiration })));
  }
}

/** Only the GM awards points, so a player's click on the mark leads to what they can do with theirs. */
function onMarkClicked(event: Event): void {
  if (!isOn("inspiration")) return;
  event.preventDefault();
  event.stopPropagation();
  void openInspiration();
}

function guardMark({ document }: Sheet<Actor5e>, sheet: HTMLElement): void {
  if (!game.user.isGM && playerOf(document)) inspirationMark(sheet)?.addEventListener("click", onMarkClicked);
}

/** A character with no player has only the system's mark. */
function countFor(actor: Actor5e): { value: number; max: number } {
  const player = playerOf(actor);
  if (player) return { value: pointsOf(player), max: mostPoints() };
  return { value: read(actor, MARK_PATH) ? 1 : 0, max: 1 };
}

async function changeFromTidy(_sheet: unknown, actor: Actor5e, delta: number): Promise<void> {
  const player = playerOf(actor);
  if (!player) await actor.update({ [MARK_PATH]: delta > 0 });
  else if (!game.user.isGM) await openInspiration();
  else await requestPoints({ player: player.id ?? "", points: pointsOf(player) + delta }).catch(showFailure);
}

export function showInspiration(on: On): void {
  on(sheetBar, (actor, add) => {
    const { value, max } = countFor(actor);
    const label = t("inspiration.onSheet", { value, max });
    if (playerOf(actor))
      add({ id: "inspiration", icon: "fa-star", label, place: value ? undefined : "menu", run: openInspiration });
    if (declaredOn(actor))
      add({
        id: "inspired",
        place: "first",
        icon: "fa-angles-up",
        label: t("inspiration.inspiredBy", { player: inspirerOf(actor) }),
      });
  });
  on(actorSheetDrawn, guardMark);
  on(playersDrawn, showInPlayerList);
  on(deskSections, (add) => add(drawPanel(), { isFirst: true }));
  on(deskCells, (actor, add) => {
    const player = playerOf(actor);
    if (!player) return;
    const count = countFor(actor);
    const label = t("inspiration.name");
    const set = (points: number): unknown => requestPoints({ player: player.id ?? "", points });
    add({ id: "inspiration", label, column: label, glance: t("inspiration.glance", count), ...count, set });
  });
  on.stop(bankInspiration({ getData: (_sheet, actor) => countFor(actor), change: changeFromTidy }));

  on(updated("User"), (user, { changes }) => {
    if (!pointsFlag.isIn(changes)) return;
    for (const actor of charactersOf(user)) actor.render();
    redrawPlayers();
    redrawWindow();
  });
  on(updated("Actor"), (_actor, { changes }) => {
    if (declaredFlag.isIn(changes)) redrawWindow();
  });
  on(tokenTargeted, (user) => {
    if (user.isSelf) redrawWindow();
  });
  on(changed("ChatMessage"), (message) => {
    if (game.user.isGM && proposalCard.read(message)) redrawWindow();
  });
  on(deleted("User"), () => {
    proposalCard.redraw();
    redrawWindow();
  });
  on.stop(() => closeWindows(InspirationWindow));
}
