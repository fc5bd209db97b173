import type { Creature } from "../../dnd5e/documents";
import type { RollConfig } from "../../dnd5e/rolls";
import { signedFormula } from "../../foundry/formula";
import { t } from "../../foundry/text";
import type { PendingRoll } from "../vocabulary";

interface Building {
  actor: Creature;
  roll: RollConfig;
  note(text: string): void;
}

export function pendingInitiative({ actor, roll, note }: Building): Required<Omit<PendingRoll, "maximise" | "reroll">> {
  const options = (roll.options ??= {});
  const giveMode = (name: "advantage" | "disadvantage") => (reason: string) => {
    options[name] = true;
    note(t(name === "advantage" ? "d20.advantage" : "d20.disadvantage", { reason }));
  };
  return {
    advantage: giveMode("advantage"),
    disadvantage: giveMode("disadvantage"),
    add(formula, reason) {
      roll.parts = [...(roll.parts ?? []), Roll.replaceFormulaData(formula, actor.getRollData(), { missing: "0" })];
      note(t("d20.bonus", { reason, bonus: signedFormula(formula, actor) }));
    },
    minimum(face, reason) {
      options.minimum = Math.max(options.minimum ?? 0, face);
      note(t("own.done.minimum", { face, reason }));
    },
  };
}
