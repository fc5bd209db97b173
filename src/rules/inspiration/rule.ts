import { undoBlockReason } from "../../core/consequences/undo";
import { enqueue } from "../../core/requests";
import { defineRule } from "../../core/rules/rule";
import { pendingSwitches } from "../../core/rules/runner";
import { creaturesWith } from "../../dnd5e/creatures";
import { logError } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { pointCap } from "../../game/creatures/inspiration";
import { pledgeFlag } from "../../game/dying/death-saves";
import { rerolledAnswers } from "../../game/rolls/roll-requests";
import { declaredFlag, offerDeclarations, undeclare } from "./declare";
import { showInspiration } from "./display";
import { adoptMarks, agreeAll, followMarks } from "./mark";
import { INSPIRATION_OPTIONS, isPool, mostPoints, options } from "./options";
import { offerPledges, returnPledge } from "./pledge";
import { offerRerolls } from "./reroll";
import { stakeBlockReason } from "./staked";

const takesPledges = (): boolean => isPool() && !!options().deathSaves;

/** Gives back the points that wait on a roll which the rule, as it stands, would never change. */
function refund(): Promise<void> {
  return enqueue(async () => {
    if (inspiration.variant !== "player") for (const actor of creaturesWith(declaredFlag)) await undeclare(actor);
    if (!takesPledges()) for (const actor of creaturesWith(pledgeFlag)) await returnPledge(actor);
  });
}

const word = (key: string, data?: Record<string, number>): string => t(`inspiration.words.${key}`, data);

export const inspiration = defineRule({
  id: "inspiration",
  order: 300,
  sets: { realms: "pool", sylvania: "player" },
  variants: ["pool", "player"],
  options: INSPIRATION_OPTIONS,
  textData(chosen, variant) {
    const { poolSize, mostHeld, leftOver, attacksAndSaves, keepBetter, deathSaves, gifts, rerollMinutes } = chosen;
    const points = Math.min(chosen.sessionPoints, poolSize);
    const forPool = (text: string): string => (variant === "pool" ? text : "");
    return {
      session: word(leftOver, { points }),
      rolls: word(attacksAndSaves ? "allRolls" : "checks"),
      held: mostHeld === 1 ? word("onePoint") : word("points", { mostHeld }),
      gifts: gifts ? word("gifts") : "",
      deathSave: deathSaves ? word("deathSave") : "",
      oursReroll: forPool(word(keepBetter ? "oursBetter" : "oursNew", { rerollMinutes })),
      oursPledge: forPool(deathSaves ? word("oursPledge") : ""),
      oursDeclared: variant === "pool" ? "" : word("oursDeclared"),
      gist:
        variant === "pool"
          ? word(attacksAndSaves ? "gistPool" : "gistChecks", { poolSize })
          : word("gistPlayer", { mostHeld }),
      buttons: word(variant === "pool" ? "buttonsPool" : "buttonsPlayer"),
      sessions: forPool(word("sessions")),
    };
  },
  needs: ["CONFIG.Dice.D20Roll.prototype.configureModifiers"],
  start(on) {
    on.answer(pointCap, mostPoints);
    on.answer(undoBlockReason, stakeBlockReason);
    followMarks(on);
    showInspiration(on);
    if (isPool()) {
      offerRerolls(on);
      on.retain(rerolledAnswers);
    } else offerDeclarations(on);
    if (takesPledges()) offerPledges(on);

    // The variant or the options may just have changed.
    if (game.ready && game.user.isActiveGM) pendingSwitches().then(refund).then(agreeAll).catch(logError);
  },
  onEnable: adoptMarks,
  onDisable: refund,
});
