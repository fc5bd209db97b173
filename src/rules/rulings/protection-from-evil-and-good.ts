import { defineRule, type Rule } from "../../core/rules/rule";
import { t } from "../../foundry/text";
import { runClauses } from "../../own-rules/runtime";
import { showOnItems } from "../../own-rules/text-rules";

const ID = "protection-from-evil-and-good";
const THE_SPELL = [{ k: "item.identifier", v: ID }];

export const protectionFromEvilAndGood: Rule = defineRule({
  id: ID,
  order: 460,
  sets: { sylvania: true },
  start(on) {
    const keep = { do: "keep-materials", materials: t("protection-from-evil-and-good.material"), gold: 25 };
    showOnItems(on, { id: ID, if: THE_SPELL, text: t("protection-from-evil-and-good.ruling") });
    runClauses(on, protectionFromEvilAndGood, [{ when: "uses-item", if: THE_SPELL, then: [keep] }]);
  },
});
