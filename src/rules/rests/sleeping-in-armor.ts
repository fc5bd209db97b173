import { poundsOf, wornArmor } from "../../dnd5e/gear";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { isLongRest } from "../../play/moments/rests";
import { planRests } from "./conditions";

const HEAVIEST_POUNDS = 20;

export const sleepingInArmor = defineRule({
  id: "sleeping-in-armor",
  order: 240,
  sets: { sylvania: true },
  needs: ["CONFIG.DND5E.weightUnits.lb"],
  start(on) {
    planRests(on, ({ sleeper, config, ask, say }) => {
      const armor = wornArmor(sleeper).find((piece) => poundsOf(piece) > HEAVIEST_POUNDS)?.name;
      if (!armor || !isLongRest(config)) return;
      if (!ask({ id: "armorOn", label: t("sleeping-in-armor.ask", { armor }), initial: true })) return;
      config.exhaustionDelta = Math.max(0, config.exhaustionDelta ?? 0);
      say("loss", t("sleeping-in-armor.note", { armor }));
    });
  },
});
