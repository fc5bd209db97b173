import { isCreature } from "../../dnd5e/documents";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { restSteps } from "../../play/moments/rests";

export const fullHitDice = defineRule({
  id: "full-hit-dice",
  order: 230,
  sets: { realms: true, sylvania: true },
  start(on) {
    on(restSteps.confirmed, ({ actor, config, note }) => {
      if (!isCreature(actor) || !CONFIG.DND5E.restTypes[config.type]?.recoverHitDice) return;
      config.fraction = 1;
      const { value, max } = actor.system.attributes.hd;
      if (value < max) note(t("full-hit-dice.note"));
    });
  },
});
