import { ruleName } from "../../core/rules/rule";
import { setMaterials, spareMaterials } from "../../dnd5e/spell-use";
import { t } from "../../foundry/text";
import { nameOf } from "../../game/creatures/names";
import { damageTypes } from "../choices";
import { defineEffect } from "../vocabulary";

type Named = Parameters<typeof nameOf>[0];

/** A note that contains "{target}" is repeated for each target. */
function notesFrom(text: string, self: Named, targets: Named[] = []): string[] {
  const about = text.includes("{target}") && targets.length ? targets : [undefined];
  return about.map((target) =>
    text.replaceAll(/\{(self|target)\}/g, (_gap, who) => nameOf(who === "self" ? self : target)),
  );
}

export const ROLL_EFFECTS = [
  defineEffect({
    id: "bonus",
    needs: ["roll"],
    fields: { formula: { type: "formula", initial: "2", required: true } },
    change: ({ formula }, { roll }, { reason }) => roll?.add(formula, reason),
  }),
  defineEffect({
    id: "advantage",
    needs: ["d20"],
    fields: {},
    change: (_none, { roll }, { reason }) => roll?.advantage?.(reason),
  }),
  defineEffect({
    id: "disadvantage",
    needs: ["d20"],
    fields: {},
    change: (_none, { roll }, { reason }) => roll?.disadvantage?.(reason),
  }),
  defineEffect({
    id: "minimum",
    needs: ["roll"],
    fields: { face: { type: "number", initial: 10, min: 2, max: 20, required: true } },
    change: ({ face }, { roll }, { reason }) => roll?.minimum(face, reason),
  }),
  defineEffect({
    id: "maximise",
    needs: ["dice"],
    fields: {
      type: {
        type: "choice",
        initial: "any",
        needs: ["damage"],
        choices: () => ({ any: t("own.anyType"), ...damageTypes() }),
      },
    },
    textData: ({ type }) => ({ type: type === "any" ? "" : `${damageTypes()[type]?.toLowerCase()} ` }),
    change: ({ type }, { roll }, { reason }) => roll?.maximise?.(reason, type === "any" ? undefined : type),
  }),
  defineEffect({
    id: "reroll-dice",
    needs: ["dice"],
    fields: { face: { type: "number", initial: 1, min: 1, max: 19 } },
    change: ({ face }, { roll }, { reason }) => roll?.reroll?.(face, reason),
  }),
  defineEffect({
    id: "keep-materials",
    needs: ["use"],
    fields: { materials: { type: "text", initial: "" }, gold: { type: "number", initial: 0, min: 0, max: 100_000 } },
    change({ materials, gold }, { changeUse }) {
      changeUse?.(({ activity, usage }) => {
        spareMaterials(activity, usage);
        if (materials) setMaterials(activity, { value: materials, cost: gold, consumed: false });
      });
    },
  }),
  defineEffect({
    id: "refuse",
    needs: ["stoppable"],
    fields: { reason: { type: "text", initial: "" } },
    change(params, { refuse }, { rule, reason }) {
      refuse?.(t("own.done.refused", { rule: ruleName(rule), reason: params.reason || reason }), { evenForGM: true });
    },
  }),
  defineEffect({
    id: "note",
    fields: { text: { type: "text", initial: "", required: true } },
    changesWith: "card",
    change: ({ text }, { actor, targets, note }) => notesFrom(text, actor, targets).forEach((line) => note?.(line)),
    plan: ({ text }, { actor, targets, say }) => notesFrom(text, actor, targets).forEach((line) => say(line)),
  }),
];
