// Before and after initiative, however it is rolled.
import { signedFormula } from "../../foundry/formula";
import { t } from "../../foundry/text";
import { initiativeBuilding, initiativeRolled } from "../../play/moments/initiative";
import type { PendingRoll, Trigger } from "../vocabulary";
import { afterRoll, Sequels } from "./sequels";

const beforeInitiative: Trigger = {
  id: "before-initiative",
  gives: ["event", "card", "roll", "d20"],
  listen(on, { fire }) {
    const sequels = new Sequels();
    on(initiativeBuilding, ({ actor, roll: config, note }) => {
      const options = (config.options ??= {});
      const edge = (name: "advantage" | "disadvantage") => (reason: string) => {
        options[name] = true;
        note(t(name === "advantage" ? "d20.advantage" : "d20.disadvantage", { reason }));
      };
      const roll: PendingRoll = {
        advantage: edge("advantage"),
        disadvantage: edge("disadvantage"),
        add(formula, reason) {
          config.parts = [
            ...(config.parts ?? []),
            Roll.replaceFormulaData(formula, actor.getRollData(), { missing: "0" }),
          ];
          note(t("d20.bonus", { reason, bonus: signedFormula(formula, actor.getRollData()) }));
        },
        minimum(face, reason) {
          options.minimum = Math.max(options.minimum ?? 0, face);
          note(t("own.done.minimum", { face, reason }));
        },
      };
      sequels.forget(actor);
      return fire({ actor, roll, note, whenDone: sequels.for(actor) });
    });
    on(initiativeRolled, ({ actor }) => sequels.run(actor));
  },
};

const afterInitiative: Trigger = {
  id: "after-initiative",
  gives: ["event", "card", "result", "combatant"],
  listen: (on, { rule, fire }) =>
    on(initiativeRolled, ({ actor, combatant, roll, message }) =>
      fire({
        ...afterRoll(rule.id, async () => message),
        actor,
        combatant,
        result: roll,
        isSecret: message.whisper.length > 0,
      }),
    ),
};

export const INITIATIVE_TRIGGERS = [beforeInitiative, afterInitiative];
