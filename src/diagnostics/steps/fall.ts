import { consequenceFlag } from "../../core/consequences/record";
import type { Creature, Message5e } from "../../dnd5e/documents";
import { SCRATCH_HIT_POINTS } from "../../dnd5e/scratch-creatures";
import { fallSteps, isDying } from "../../game/dying";
import type { RehearsalStep, Stage } from "../rehearsal/step";
import { seeInChat, watchChat } from "./chat";

const isDown = (actor: Creature): boolean => isDying(actor) && actor.statuses.has("unconscious");

async function fell(stage: Stage, actor: Creature): Promise<Message5e> {
  // Listening turns the dying rules on. Starting a real dying rule would move the real party's death saves.
  stage.on(fallSteps.changed, () => undefined);
  const posted = watchChat();
  await actor.applyDamage([{ value: SCRATCH_HIT_POINTS, type: "slashing" }]);
  await stage.until(() => isDown(actor), "notFallen");
  return stage.until(() => posted().find((card) => consequenceFlag.get(card)?.state === "done"), "noCard");
}

export const fall: RehearsalStep = {
  id: "fall",
  rules: {},
  async play(stage) {
    const { actor } = stage.cast.ally;
    await seeInChat(stage, [await fell(stage, actor)], ".hr-card", "card");
    await actor.applyDamage(-1);
    await stage.until(() => !isDying(actor) && !actor.statuses.has("unconscious"), "notRisen");
    await stage.quiet();
  },
};

export const undoStep: RehearsalStep = {
  id: "undo",
  rules: {},
  async play(stage) {
    const { actor } = stage.cast.hero;
    const card = await fell(stage, actor);
    (await seeInChat(stage, [card], '[data-hr-action="undo"]', "undo")).click();
    const isWhole = (): boolean => actor.system.attributes.hp.value === SCRATCH_HIT_POINTS;
    await stage.until(() => isWhole() && !actor.statuses.has("unconscious"), "notUndone");
    await stage.quiet();
  },
};
