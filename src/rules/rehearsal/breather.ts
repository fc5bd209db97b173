import { logError } from "../../foundry/notify";
import { deskCells } from "../../play/interface/desk";
import { restDialogDrawn } from "../../play/moments/renders";
import { fail, see, watchDialog, type Step } from "../../play/rehearsal/step";

export const breather: Step = {
  id: "breather",
  rules: { breather: {} },
  async play(stage) {
    // A monster rests on its own time, so the world's clock stays.
    const { actor } = stage.cast.foe;
    const drawn = watchDialog(stage, restDialogDrawn);
    const resting = actor.initiateRest({ type: "breather", advanceTime: false }).catch(logError);
    const dialog = await stage.until(drawn, "noWindow");
    await see(stage, dialog, ".hr-breather", "breather");
    (await stage.until(() => dialog.querySelector<HTMLElement>('button[type="submit"]'), "noWindow")).click();
    await resting;

    let count: unknown;
    deskCells.emit(actor, ({ id, value }) => {
      if (id === "breathers") count = value;
    });
    if (count !== 1) fail("notCounted");
  },
};
