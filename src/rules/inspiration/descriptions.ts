import { describeRule } from "../../core/rules/description";
import { t } from "../../foundry/text";
import { rememberedPurchase } from "./purchase/rule";
import { inspirationRule } from "./rule";

const phrase = (key: string, data?: Record<string, number>): string => t(`inspiration.words.${key}`, data);

export const inspirationDescriptions = [
  describeRule(rememberedPurchase, ({ mostGold }) => ({
    limit: mostGold ? t("remembered-purchase.words.limit", { mostGold }) : "",
    limitDetail: mostGold ? t("remembered-purchase.words.limitDetail", { mostGold }) : "",
  })),
  describeRule(inspirationRule, (chosen, variant) => {
    const { poolSize, mostHeld, leftOver, attacksAndSaves, keepBetter, deathSaves, gifts, rerollMinutes } = chosen;
    const points = Math.min(chosen.sessionPoints, poolSize);
    const forPool = (text: string): string => (variant === "pool" ? text : "");
    return {
      session: phrase(leftOver, { points }),
      rolls: phrase(attacksAndSaves ? "allRolls" : "checks"),
      held: mostHeld === 1 ? phrase("onePoint") : phrase("points", { mostHeld }),
      gifts: gifts ? phrase("gifts") : "",
      deathSave: deathSaves ? phrase("deathSave") : "",
      oursReroll: forPool(phrase(keepBetter ? "oursBetter" : "oursNew", { rerollMinutes })),
      oursPledge: forPool(deathSaves ? phrase("oursPledge") : ""),
      oursDeclared: variant === "pool" ? "" : phrase("oursDeclared"),
      gist:
        variant === "pool"
          ? phrase(attacksAndSaves ? "gistPool" : "gistChecks", { poolSize })
          : phrase("gistPlayer", { mostHeld }),
      buttons: phrase(variant === "pool" ? "buttonsPool" : "buttonsPlayer"),
      sessions: forPool(phrase("sessions")),
    };
  }),
];
