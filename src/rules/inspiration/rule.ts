import { allCreatures } from "../../dnd5e/creatures";
import { logError } from "../../foundry/notify";
import { defineRule } from "../../rulebook/rule";
import { pendingSwitches } from "../../rulebook/runner";
import { keepAnswersInStep } from "../../play/requests/ask";
import { pledgeFlag } from "../../play/falling/death-saves";
import { undoAbandonedExchanges } from "../../play/consequences/exchange";
import { playerOf } from "../../play/creatures/inspiration";
import { inTurn } from "../../play/requests/request";
import { declaredFlag, offerDeclarations, undeclare } from "./declare";
import { showInspiration } from "./display";
import { adoptMarks, agreeAll, followMarks } from "./mark";
import { offerPledges } from "./pledge";
import { isPool, POOL_SIZE, returnPoint } from "./points";
import { offerRerolls } from "./reroll";

/** Gives back the points that wait on a roll which the rule, as it now stands, would never change. */
function refund({ pledges, declarations }: Record<"pledges" | "declarations", boolean>): Promise<void> {
  return inTurn(async () => {
    for (const actor of allCreatures()) {
      if (declarations && declaredFlag.get(actor)) await undeclare(actor);
      if (pledges && pledgeFlag.get(actor)) await returnPoint(playerOf(actor), actor, pledgeFlag, POOL_SIZE);
    }
  });
}

export const inspiration = defineRule({
  id: "inspiration",
  order: 300,
  sets: { realms: "pool", sylvania: "player" },
  variants: ["pool", "player"],
  options: { attacksAndSaves: { type: "boolean", initial: true } },
  needs: ["CONFIG.Dice.D20Roll.prototype.configureModifiers"],
  start(on) {
    undoAbandonedExchanges(on);
    followMarks(on);
    showInspiration(on);
    if (isPool()) {
      offerRerolls(on);
      keepAnswersInStep(on);
      offerPledges(on);
    } else offerDeclarations(on);

    // The variant may just have changed.
    if (game.ready && game.user.isActiveGM)
      refund({ pledges: !isPool(), declarations: isPool() }).then(pendingSwitches).then(agreeAll).catch(logError);
  },
  adopt: adoptMarks,
  release: () => refund({ pledges: true, declarations: true }),
});
