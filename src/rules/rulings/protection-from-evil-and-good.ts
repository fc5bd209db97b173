import type { Item5e } from "../../dnd5e/documents";
import { restateMaterials, spareMaterials } from "../../dnd5e/spell-use";
import { t } from "../../foundry/text";
import { beforeConsumption, beforeUse, type Use } from "../../play/moments/activities";
import { defineRule } from "../../rulebook/rule";
import { showRuling } from "./ruling";

const ID = "protection-from-evil-and-good";
const COST_IN_GOLD = 25;

const isTheSpell = (item: Item5e): boolean => item.identifier === ID;

function keepMaterial({ activity, usage }: Use): void {
  if (!isTheSpell(activity.item)) return;
  spareMaterials(activity, usage);
  const value = t("protection-from-evil-and-good.material");
  restateMaterials(activity, { value, cost: COST_IN_GOLD, consumed: false });
}

export const protectionFromEvilAndGood = defineRule({
  id: ID,
  order: 460,
  sets: { sylvania: true },
  start(on) {
    showRuling(on, isTheSpell, { rule: ID, text: t("protection-from-evil-and-good.ruling") });
    // Once for the dialog's boxes, and again for what is really taken.
    on(beforeUse, keepMaterial);
    on(beforeConsumption, keepMaterial);
  },
});
