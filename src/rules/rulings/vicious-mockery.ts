import { defineRule, type Rule } from "../../core/rules/rule";
import { t } from "../../foundry/text";
import type { Clause, Condition } from "../../own-rules/format";
import { runClauses } from "../../own-rules/runtime";
import { showOnItems } from "../../own-rules/text-rules";

const ID = "vicious-mockery";

const THE_SPELL = [
  { k: "item.identifier", v: ID },
  { k: "item.from2024", v: false },
];

/** The first condition that is met decides the note. */
const DECISIONS = Object.entries({
  casterSilenced: { k: "self.statuses", o: "has", v: "silenced" },
  silence: { k: "target.statuses", o: "has", v: "silenced" },
  wall: { k: "target.outOfEarshot", v: true },
  deaf: { k: "target.statuses", o: "has", v: "deafened" },
});

function clauseFor([decision, condition]: [string, Condition], index: number): Clause {
  const noneBefore = DECISIONS.slice(0, index).map(([, earlier]) => ({ o: "NOT", v: earlier }));
  const text = t(`vicious-mockery.${decision}`, { name: "{target}" });
  return { when: "uses-item", if: [...THE_SPELL, ...noneBefore, condition], then: [{ do: "note", text }] };
}

export const viciousMockery: Rule = defineRule({
  id: ID,
  order: 470,
  sets: { sylvania: true },
  start(on) {
    showOnItems(on, { id: ID, if: THE_SPELL, text: t("vicious-mockery.ruling") });
    runClauses(on, viciousMockery, DECISIONS.map(clauseFor));
  },
});
