import { logError } from "../../foundry/notify";
import { restDialogRendered } from "../../game/events/renders";
import { deskCells } from "../../game/ui/desk";
import { fail, waitForControl, watchDialog, type RehearsalStep } from "../rehearsal/step";

export const breatherStep: RehearsalStep = {
  id: "breather",
  rules: { breather: {} },
  async play(stage) {
    // A monster's rest does not advance the world time.
    const { actor } = stage.cast.foe;
    const openDialog = watchDialog(stage, restDialogRendered);
    const resting = actor.initiateRest({ type: "breather", advanceTime: false }).catch(logError);
    const dialog = await stage.until(openDialog, "noWindow");
    await waitForControl(stage, dialog, ".hr-breather", "breather");
    (await stage.until(() => dialog.querySelector<HTMLElement>('button[type="submit"]'), "noWindow")).click();
    await resting;

    let count: unknown;
    deskCells.emit(actor, ({ id, value }) => {
      if (id === "breathers") count = value;
    });
    if (count !== 1) fail("notCounted");
  },
};
