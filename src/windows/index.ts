import { listen } from "../foundry/hooks";
import { MODULE_ID } from "../foundry/module";
import { receiveMissingPlaces } from "../foundry/places";
import { addTokenTool, type SceneControls } from "../foundry/scene-controls";
import { stringKey } from "../foundry/text";
import { allRules } from "../rulebook/rule";
import { explainRulesWith } from "../play/cards/notes";
import { clearLeftovers } from "../play/rehearsal/scratch";
import { Desk } from "./desk";
import { countOnDeskButton, DESK_TOOL } from "./desk-button";
import { Handout, saveHandout } from "./handout";
import { RulePicker } from "./picker/picker";
import { rehearse } from "./rehearsal";
import { watchRuleChanges } from "./rule-changes";
import { followSetsInSettings } from "./settings-window";
import { checkWorld } from "./world-check";

export const windowsApi = {
  checkWorld,
  rehearse,
  saveHandout,
  openPicker: async () => new RulePicker().open(),
  openDesk: async () => new Desk().open(),
  openHandout: Handout.show,
};

function addSceneControls(controls: SceneControls): void {
  if (!allRules().some((rule) => rule.on)) return;
  addTokenTool(controls, {
    name: "houseRulesHandout",
    title: "handout.title",
    icon: "fa-book-open",
    run: Handout.show,
  });
  if (game.user.isGM)
    addTokenTool(controls, {
      name: DESK_TOOL,
      title: "desk.title",
      icon: "fa-chess-rook",
      run: windowsApi.openDesk,
    });
}

export function registerWindows(): void {
  game.settings.registerMenu(MODULE_ID, "picker", {
    name: stringKey("picker.menu.name"),
    label: stringKey("picker.menu.label"),
    hint: stringKey("picker.menu.hint"),
    icon: "fa-solid fa-list-check",
    type: RulePicker,
    restricted: true,
  });
  game.settings.registerMenu(MODULE_ID, "handout", {
    name: stringKey("handout.title"),
    label: stringKey("handout.menu.label"),
    hint: stringKey("handout.menu.hint"),
    icon: "fa-solid fa-book-open",
    type: Handout,
    restricted: false,
  });
  listen("getSceneControlButtons", addSceneControls);
  followSetsInSettings();
  watchRuleChanges();
  countOnDeskButton();
  receiveMissingPlaces();
  clearLeftovers();
  explainRulesWith(Handout.show);
}
