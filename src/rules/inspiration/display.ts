import { isOn, type On } from "../../core/rules/rule";
import type { Actor5e } from "../../dnd5e/documents";
import { bankInspiration, inspirationToggle } from "../../dnd5e/inspiration";
import { bindActions } from "../../foundry/actions";
import { read } from "../../foundry/lookup";
import { showFailure } from "../../foundry/notify";
import { closeWindows, renderWindows } from "../../foundry/open-windows";
import { playerRow, players, rerenderPlayers } from "../../foundry/players";
import { markAsAdded } from "../../foundry/rerender";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { charactersOf, INSPIRATION_PATH, playerOf, pointsFlag, pointsOf } from "../../game/creatures/inspiration";
import { changed, deleted, updated } from "../../game/events/documents";
import { actorSheetRendered, playersRendered, type Sheet } from "../../game/events/renders";
import { tokenTargeted } from "../../game/events/world";
import { deskCells, deskSections } from "../../game/ui/desk";
import { sheetBar } from "../../game/ui/sheet-bar";
import { declaredFlag, declaredOn, inspirerOf } from "./declare";
import { maxPoints } from "./options";
import { renderPointsPanel, openInspiration } from "./panel";
import { requestPoints } from "./points";
import { proposalCard } from "./proposals";

const countTemplate = template("inspiration/count");

const rerenderWindow = (): void => renderWindows("house-rules-inspiration");

function showInPlayerList(_app: object, list: HTMLElement): void {
  for (const player of players()) {
    const points = pointsOf(player);
    const count = countTemplate({ points, label: t("inspiration.count", { player: player.name, points }) });
    playerRow(list, player)?.append(markAsAdded(bindActions(count, { inspiration: openInspiration })));
  }
}

/** Only the GM awards points, so a player's click on dnd5e's inspiration toggle opens the window instead. */
function onToggleClicked(event: Event): void {
  if (!isOn("inspiration")) return;
  event.preventDefault();
  event.stopPropagation();
  void openInspiration();
}

function guardToggle({ document }: Sheet<Actor5e>, sheet: HTMLElement): void {
  if (!game.user.isGM && playerOf(document)) inspirationToggle(sheet)?.addEventListener("click", onToggleClicked);
}

/** A character without a player has only dnd5e's own inspiration. */
function countFor(actor: Actor5e): { value: number; max: number } {
  const player = playerOf(actor);
  if (player) return { value: pointsOf(player), max: maxPoints() };
  return { value: read(actor, INSPIRATION_PATH) ? 1 : 0, max: 1 };
}

async function changeFromTidy(_sheet: unknown, actor: Actor5e, delta: number): Promise<void> {
  const player = playerOf(actor);
  if (!player) await actor.update({ [INSPIRATION_PATH]: delta > 0 });
  else if (!game.user.isGM) await openInspiration();
  else await requestPoints({ player: player.id ?? "", points: pointsOf(player) + delta }).catch(showFailure);
}

export function showInspiration(on: On): void {
  on(sheetBar, (actor, add) => {
    const { value, max } = countFor(actor);
    const label = t("inspiration.onSheet", { value, max });
    if (playerOf(actor))
      add({ id: "inspiration", icon: "fa-star", label, place: value ? undefined : "menu", run: openInspiration });
    if (!declaredOn(actor)) return;
    const inspiredBy = t("inspiration.inspiredBy", { player: inspirerOf(actor) });
    add({ id: "inspired", place: "first", icon: "fa-angles-up", label: inspiredBy });
  });
  on(actorSheetRendered, guardToggle);
  on(playersRendered, showInPlayerList);
  on(deskSections, (add) => add(renderPointsPanel(), { isFirst: true }));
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
    rerenderPlayers();
    rerenderWindow();
  });
  on(updated("Actor"), (_actor, { changes }) => {
    if (declaredFlag.isIn(changes)) rerenderWindow();
  });
  on(tokenTargeted, (user) => {
    if (user.isSelf) rerenderWindow();
  });
  on(changed("ChatMessage").only("other"), (message) => {
    if (game.user.isGM && proposalCard.read(message)) rerenderWindow();
  });
  on(deleted("User"), () => {
    proposalCard.rerender();
    rerenderWindow();
  });
  on.stop(() => closeWindows("house-rules-inspiration"));
}
