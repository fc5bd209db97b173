import { defineRule, type Rule } from "../../core/rules/rule";
import { allyGivenItemBy } from "../../game/grid/tokens";
import { runClauses } from "../../own-rules/runtime";
import { facts, type Fact } from "../../own-rules/vocabulary";
import { askHowPotionsAreDrunk, tookAnAction } from "./drinking-choice";
import { isPotion } from "./drinks";

const OPTIONS = {
  onlyAsAction: { type: "boolean", initial: false },
  rolledWhenGiven: { type: "boolean", initial: false },
  temporaryToo: { type: "boolean", initial: false, rare: true },
} as const;

/** Own rules can use these facts too. */
const FACTS: Fact[] = [
  { id: "potion.drunk", needs: ["item"], type: "boolean", read: ({ item }) => item && isPotion(item) },
  {
    id: "potion.asAction",
    needs: ["dice", "item"],
    type: "boolean",
    read: ({ activity, test }) => activity && tookAnAction(activity, test?.config ?? {}),
  },
  { id: "potion.given", needs: ["dice", "item"], type: "boolean", read: ({ actor }) => !!allyGivenItemBy(actor) },
];

export const maximumPotions: Rule<typeof OPTIONS> = defineRule({
  id: "maximum-potions",
  order: 280,
  sets: { club: true, common: { options: { onlyAsAction: true } } },
  options: OPTIONS,
  init: () => FACTS.forEach((fact) => facts.set(fact.id, fact)),
  start(on) {
    const { onlyAsAction, rolledWhenGiven, temporaryToo } = maximumPotions.options;
    const conditions = [
      { k: "potion.drunk", v: true },
      ...(onlyAsAction ? [{ k: "potion.asAction", v: true }] : []),
      ...(rolledWhenGiven ? [{ k: "potion.given", v: false }] : []),
    ];
    const then = ["healing", ...(temporaryToo ? ["temphp"] : [])].map((type) => ({ type, do: "maximise" }));
    runClauses(on, maximumPotions, [{ when: "before-healing", if: conditions, then }], { reason: "" });
    if (onlyAsAction) askHowPotionsAreDrunk(on, (activity) => rolledWhenGiven && !!allyGivenItemBy(activity.actor));
  },
});
