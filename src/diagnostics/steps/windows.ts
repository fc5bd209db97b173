import { itemsOf } from "../../dnd5e/documents";
import { Flag } from "../../foundry/flags";
import { MODULE_ID } from "../../foundry/module";
import { logError } from "../../foundry/notify";
import { openWindows } from "../../foundry/open-windows";
import { playersPanel } from "../../foundry/players";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { playersRendered, rollDialogRendered, usageDialogRendered } from "../../game/events/renders";
import { sceneSwitches } from "../../game/ui/scene-config";
import {
  fail,
  heroActivity,
  waitForControl,
  watchDialog,
  type RehearsalStep,
  type Stage,
  type StageWindow,
} from "../rehearsal/step";

interface Hud extends StageWindow {
  bind(token: Token.Implementation): unknown;
}

const trialFlag = new Flag("rehearsed", s.boolean());

const openSheet = (stage: Stage, { sheet }: { sheet: unknown }): Promise<HTMLElement> =>
  stage.open(sheet as StageWindow);

export const settings: RehearsalStep = {
  id: "settings",
  rules: {},
  async play(stage) {
    const { SettingsConfig } = foundry.applications.settings;
    // If the GM already has this window open, it stays open with its unsaved changes.
    const element = openWindows(SettingsConfig)[0]?.element ?? (await stage.open(new SettingsConfig()));
    await waitForControl(stage, element, `[data-key="${MODULE_ID}.picker"]`, "picker");
    await waitForControl(stage, element, `[name^="${MODULE_ID}."]`, "sets");
  },
};

export const sheet: RehearsalStep = {
  id: "sheet",
  rules: { "non-lethal": {} },
  async play(stage) {
    await waitForControl(stage, await openSheet(stage, stage.cast.hero.actor), ".hr-sheet-bar", "bar");
  },
};

export const itemSheet: RehearsalStep = {
  id: "itemSheet",
  rules: { mithril: {} },
  async play(stage) {
    const armor = itemsOf(stage.cast.hero.actor).find(({ type }) => type === "equipment") ?? fail("notMade");
    await armor.update({ [`flags.${MODULE_ID}.mithril`]: true });
    const element = await openSheet(stage, armor);
    await waitForControl(stage, element, '.hr-note[data-rule="mithril"]', "note");
    await waitForControl(stage, element, ".hr-mithril", "mithril");
  },
};

export const toolPicker: RehearsalStep = {
  id: "toolPicker",
  rules: { "tool-synergy": {} },
  async play(stage) {
    const { actor } = stage.cast.hero;
    await actor.update({ "system.skills.slt.value": 1, "system.tools.thief": { value: 1, ability: "dex" } });
    const dialog = watchDialog(stage, rollDialogRendered);
    actor.rollSkill({ skill: "slt" }, { configure: true }).catch(logError);
    await waitForControl(stage, await stage.until(dialog, "noWindow"), ".hr-tool-picker", "tools");
  },
};

export const potion: RehearsalStep = {
  id: "potion",
  rules: { "maximum-potions": { options: { onlyAsAction: true } } },
  needsWholeJob: true,
  async play(stage) {
    const dialog = watchDialog(stage, usageDialogRendered);
    heroActivity(stage, "heal").use({}, { configure: true }).catch(logError);
    await waitForControl(stage, await stage.until(dialog, "noWindow"), ".hr-drink-choice", "drinking");
  },
};

export const sceneSheet: RehearsalStep = {
  id: "sceneSheet",
  rules: {},
  async play(stage) {
    // This uses its own checkbox, because starting the daylight rule would change the real scenes.
    stage.on(sceneSwitches, (add) => add({ flag: trialFlag, label: t("rehearsal.title"), hint: "" }));
    await waitForControl(stage, await openSheet(stage, stage.scene), ".hr-scene-switches", "switches");
  },
};

export const hud: RehearsalStep = {
  id: "hud",
  rules: { minions: {} },
  async play(stage) {
    const token = await stage.until(() => stage.cast.foe.token.object, "noCanvas");
    const window = canvas.tokens?.hud ?? fail("noCanvas");
    stage.afterwards(() => window.close());
    await (window as StageWindow as Hud).bind(token);
    await waitForControl(stage, await stage.until(() => window.element, "noWindow"), "[data-entry]", "switches");
  },
};

export const playerList: RehearsalStep = {
  id: "playerList",
  rules: { "physical-dice": {} },
  async play(stage) {
    stage.on(playersRendered, (_app, list) => playersPanel(list));
    await ui.players?.render();
    await waitForControl(
      stage,
      await stage.until(() => ui.players?.element, "noWindow"),
      ".hr-player-extra",
      "switches",
    );
  },
};
