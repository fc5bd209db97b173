import { undoBlockReason } from "../../core/consequences/reversing";
import { enqueue } from "../../core/requests";
import { defineRule } from "../../core/rules/rule";
import { pendingSwitches } from "../../core/rules/runner";
import { creaturesWith } from "../../dnd5e/creatures";
import { logError } from "../../foundry/notify";
import { pointCap } from "../../game/creatures/inspiration";
import { pledgeFlag } from "../../game/dying/death-saves";
import { rerolledAnswers } from "../../game/rolls/roll-requests";
import { declaredFlag, refundDeclaredPoint, watchDeclarations } from "./declare";
import { showInspiration } from "./display";
import { initializePoints, reconcileAll, watchCheckboxes } from "./mark";
import { INSPIRATION_OPTIONS, isPool, maxPoints, options } from "./options";
import { returnPledge, watchPledges } from "./pledge";
import { watchRerolls } from "./reroll";
import { stakeBlockReason } from "./staked";

const takesPledges = (): boolean => isPool() && !!options().deathSaves;

/** Refunds the stakes that the rule can no longer use with its current variant and options. */
function refund(): Promise<void> {
  return enqueue(async () => {
    if (inspirationRule.variant !== "player")
      for (const actor of creaturesWith(declaredFlag)) await refundDeclaredPoint(actor);
    if (!takesPledges()) for (const actor of creaturesWith(pledgeFlag)) await returnPledge(actor);
  });
}

export const inspirationRule = defineRule({
  id: "inspiration",
  order: 300,
  sets: { realms: "pool", sylvania: "player" },
  variants: ["pool", "player"],
  options: INSPIRATION_OPTIONS,
  needs: ["CONFIG.Dice.D20Roll.prototype.configureModifiers"],
  start(on) {
    on.answer(pointCap, maxPoints);
    on.answer(undoBlockReason, stakeBlockReason);
    watchCheckboxes(on);
    showInspiration(on);
    if (isPool()) {
      watchRerolls(on);
      on.retain(rerolledAnswers);
    } else watchDeclarations(on);
    if (takesPledges()) watchPledges(on);

    // The variant or the options may just have changed.
    if (game.ready && game.user.isActiveGM) pendingSwitches().then(refund).then(reconcileAll).catch(logError);
  },
  onEnable: initializePoints,
  onDisable: refund,
});
