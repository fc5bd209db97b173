import { submitAsSuggested } from "../../dnd5e/d20-dialog";
import { read } from "../../foundry/lookup";
import { logError } from "../../foundry/notify";
import { d20Rolled } from "../../game/events/d20";
import { rollDialogRendered } from "../../game/events/renders";
import { fail, heroActivity, waitForControl, watchDialog, type RehearsalStep, type Stage } from "../rehearsal/step";
import { seeInChat, watchChat } from "./chat";

async function seeNote(stage: Stage, posted: ReturnType<typeof watchChat>, rule: string): Promise<void> {
  await stage.until(() => posted().length, "noCard");
  await seeInChat(stage, posted(), `.hr-note[data-rule="${rule}"]`, "note");
}

export const flankedAttack: RehearsalStep = {
  id: "flankedAttack",
  rules: { flanking: {} },
  async play(stage) {
    const target = await stage.until(() => stage.cast.foe.token.object, "noCanvas");
    target.setTarget(true);
    stage.afterwards(() => target.setTarget(false));
    const posted = watchChat();
    const openDialog = watchDialog(stage, rollDialogRendered);
    let made: Roll | undefined;
    stage.on(d20Rolled, ({ roll }) => void (made = roll));

    heroActivity(stage, "attack").use().catch(logError);
    // Another module may skip the dialog.
    await stage.until(() => openDialog() ?? made, "noRoll");
    const dialog = openDialog();
    if (dialog) {
      await waitForControl(stage, dialog, '.hr-reasons [data-rule="flanking"]', "reason");
      submitAsSuggested(dialog);
    }
    const roll = await stage.until(() => made, "noRoll");
    if (!read(roll, "hasAdvantage")) fail("noAdvantage", { formula: roll.formula });
    await seeNote(stage, posted, "flanking");
    await stage.quiet();
    return { seen: { formula: roll.formula } };
  },
};

/** This is the maximum of the sword's die plus its bonus. */
const ON_TOP = 8 + 2;

export const critical: RehearsalStep = {
  id: "critical",
  rules: { "critical-hits": { variant: "roll-plus-max" } },
  async play(stage) {
    const posted = watchChat();
    const [roll] = (await heroActivity(stage, "attack").rollDamage({ isCritical: true }, { configure: false })) ?? [];
    if (!roll) fail("noRoll");
    const seen = { formula: roll.formula, total: roll.total };
    const [die, ...others] = roll.dice;
    if (others.length || die?.number !== 1 || roll.total !== (die.total ?? 0) + ON_TOP) fail("wrongDamage", seen);
    await seeNote(stage, posted, "critical-hits");
    return { seen };
  },
};
