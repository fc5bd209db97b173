import { defineRule, isOn } from "../../../core/rules/rule";
import { showFailure } from "../../../foundry/notify";
import { closeWindows, renderWindows } from "../../../foundry/open-windows";
import { addTokenTool, type SceneControls } from "../../../foundry/scene-controls";
import { t } from "../../../foundry/text";
import { beforeD20 } from "../../../game/events/d20";
import { updated } from "../../../game/events/documents";
import { restSteps, type Rest } from "../../../game/events/rests";
import { sceneControlsBuilt, timePassed, tokenTargeted } from "../../../game/events/world";
import { restMovesClock } from "../../../game/rests/rest-clock";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { resultCard } from "./attempts";
import { bestiaryChanged } from "./bestiary";
import { enterInBestiary } from "./editing";
import "./migration";
import { BESTIARY_ID, EXAMINER_ID, openBestiary, openExaminer } from "./open";
import { OPTIONS } from "./options";
import { pastAttemptsFlag } from "./past-attempts";

declare module "../../../dnd5e/rolls" {
  interface ProcessConfig {
    examinesWithCare?: boolean;
  }
}

/** If long rests do not advance the world time, a rest stands for a day and clears attempts made just before it. */
function triesAfter({ actor, config }: Rest): unknown[] | undefined {
  if (config.type !== "long" || config.advanceTime || restMovesClock("long")) return undefined;
  return pastAttemptsFlag.get(actor)?.filter(({ time }) => game.time.worldTime - time >= config.duration * 60);
}

function addTool(controls: SceneControls): void {
  const run = (): unknown => openBestiary().catch(showFailure);
  addTokenTool(controls, { name: "houseRulesBestiary", title: "examination.bestiary", icon: "fa-dragon", run });
}

export const examination = defineRule({
  id: "examination",
  order: 400,
  sets: { coromor: true },
  options: OPTIONS,
  needs: ["CONFIG.Actor.documentClass.prototype.rollSkill"],
  start(on) {
    on(sheetBar, (actor, add) => {
      const bestiary = { id: "bestiary", icon: "fa-dragon", label: t("examination.bestiary"), place: "menu" } as const;
      if (!actor.hasPlayerOwner)
        return add({ ...bestiary, run: async () => openBestiary(await enterInBestiary(actor)) });
      const label = t("examination.examine");
      add({ id: "examine", icon: "fa-magnifying-glass", label, run: () => openExaminer(actor) });
      add({ ...bestiary, run: () => openBestiary() });
    });
    on(sceneControlsBuilt, addTool);
    on(beforeD20.only("skill"), ({ config, advantage }) => {
      if (config.examinesWithCare) advantage(t("examination.withCare"));
    });
    on(restSteps.worked, (rest, { updateData }) => {
      const tries = triesAfter(rest);
      if (tries) updateData[pastAttemptsFlag.path] = tries;
    });
    on(bestiaryChanged, () => renderWindows(BESTIARY_ID));
    on.any([tokenTargeted, timePassed], () => renderWindows(EXAMINER_ID));
    on(updated("Actor"), (_actor, { changes }) => {
      if (!pastAttemptsFlag.isIn(changes)) return;
      renderWindows(EXAMINER_ID);
      resultCard.rerender();
    });
    // Changing an option also stops the rule, but restarts it at once.
    on.stop(async () => {
      await Promise.resolve();
      if (!isOn("examination")) [BESTIARY_ID, EXAMINER_ID].forEach(closeWindows);
    });
  },
});
