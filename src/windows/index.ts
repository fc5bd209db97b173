import { listen } from "../foundry/hooks";
import { MODULE_ID } from "../foundry/module";
import { showFailure } from "../foundry/notify";
import { receiveMissingPlaces } from "../foundry/places";
import { addTokenTool, type SceneControls } from "../foundry/scene-controls";
import { stringKey } from "../foundry/text";
import { explainRulesWith } from "../play/cards/notes";
import { clearLeftovers } from "../play/rehearsal/scratch";
import { allRules } from "../rulebook/rule";
import { countOnDeskButton, DESK_TOOL } from "./desk-button";
import { checkWorld, openDesk, openHandout, openPicker, saveHandout } from "./open";
import { rehearse } from "./rehearsal";
import { watchRuleChanges } from "./rule-changes";
import { followSetsInSettings } from "./settings-window";

export const windowsApi = { checkWorld, rehearse, saveHandout, openPicker, openDesk, openHandout };

/** A settings menu needs an application class at start-up. This one only opens the real window. */
const menuFor = (open: () => Promise<void>): typeof foundry.applications.api.ApplicationV2 =>
  class extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await open().catch(showFailure);
      return this;
    }
  } as typeof foundry.applications.api.ApplicationV2;

function addSceneControls(controls: SceneControls): void {
  if (!allRules().some((rule) => rule.on)) return;
  addTokenTool(controls, {
    name: "houseRulesHandout",
    title: "handout.title",
    icon: "fa-book-open",
    run: openHandout,
  });
  if (game.user.isGM)
    addTokenTool(controls, {
      name: DESK_TOOL,
      title: "desk.title",
      icon: "fa-chess-rook",
      run: openDesk,
    });
}

export function registerWindows(): void {
  game.settings.registerMenu(MODULE_ID, "picker", {
    name: stringKey("picker.menu.name"),
    label: stringKey("picker.menu.label"),
    hint: stringKey("picker.menu.hint"),
    icon: "fa-solid fa-list-check",
    type: menuFor(openPicker),
    restricted: true,
  });
  game.settings.registerMenu(MODULE_ID, "handout", {
    name: stringKey("handout.title"),
    label: stringKey("handout.menu.label"),
    hint: stringKey("handout.menu.hint"),
    icon: "fa-solid fa-book-open",
    type: menuFor(openHandout),
    restricted: false,
  });
  listen("getSceneControlButtons", addSceneControls);
  followSetsInSettings();
  watchRuleChanges();
  countOnDeskButton();
  receiveMissingPlaces();
  clearLeftovers();
  explainRulesWith(openHandout);
}
