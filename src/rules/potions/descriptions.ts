import { describeRule } from "../../core/rules/description";
import { t } from "../../foundry/text";
import { maximumPotions } from "./maximum-potions";
import { costTextData, isReachNeeded, potionAction } from "./potion-action";

export const potionsDescriptions = [
  describeRule(maximumPotions, ({ onlyAsAction, rolledWhenGiven, temporaryToo }) => ({
    given: rolledWhenGiven ? t("maximum-potions.words.rolledWhenGiven") : "",
    when: t(onlyAsAction ? "maximum-potions.words.asAction" : "maximum-potions.words.always"),
    choosing: onlyAsAction ? t("maximum-potions.words.choosing") : "",
    giving: onlyAsAction && !rolledWhenGiven ? t("maximum-potions.words.giving") : "",
    temporary: t(temporaryToo ? "maximum-potions.words.temporaryCounts" : "maximum-potions.words.temporaryRolls"),
  })),
  describeRule(potionAction, (options, variant) => {
    const data = costTextData(options);
    const isQuick = variant !== "action-only";
    const heedsReach = isReachNeeded(options, variant);
    const reach = heedsReach ? t("potion-action.words.withinReach") : "";
    return {
      ...data,
      reach,
      drinking: t(`potion-action.words.${variant ?? "healing-bonus"}`, { ...data, reach }),
      winded: isQuick && options.cost === "bonus" ? t("potion-action.words.winded") : "",
      containers: heedsReach ? t("potion-action.words.containers") : "",
      pouch: heedsReach ? t("potion-action.words.pouch") : "",
      unidentified: variant === "healing-bonus" ? t("potion-action.words.unidentified") : "",
    };
  }),
];
