import { explainRulesWith } from "../core/cards/notes";
import { allRules } from "../core/rules/rule";
import { rehearse } from "../diagnostics/rehearsal";
import { clearLeftovers } from "../diagnostics/rehearsal/scratch";
import { listen } from "../foundry/hooks";
import { MODULE_ID } from "../foundry/module";
import { receiveMissingMountPoints } from "../foundry/mount-points";
import { showFailure } from "../foundry/notify";
import { addTokenTool, type SceneControls } from "../foundry/scene-controls";
import { stringKey } from "../foundry/text";
import { countOnDeskButton, DESK_TOOL } from "./desk-button";
import { loadAndCheckWorld, loadAndSaveHandout, openDesk, openHandout, openPicker } from "./open";
import { watchRuleChanges } from "./rule-changes";
import { followSetsInSettings } from "./settings-window";

export const windowsApi = {
  checkWorld: loadAndCheckWorld,
  rehearse,
  saveHandout: loadAndSaveHandout,
  openPicker,
  openDesk,
  openHandout,
};

/** A settings menu needs an application class at start-up. This one only loads and opens the real window. */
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
  receiveMissingMountPoints();
  clearLeftovers();
  explainRulesWith(openHandout);
}
