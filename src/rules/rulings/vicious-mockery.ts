import type { Item5e } from "../../dnd5e/documents";
import { isFrom2024 } from "../../dnd5e/spell-use";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { beforeItemCard } from "../../play/moments/activities";
import { nameOf } from "../../play/creatures/names";
import { isWalledOff, targetedTokens, tokenOf, type Token5e } from "../../play/space";
import { showRuling } from "./ruling";

const isTheSpell = (item: Item5e): boolean => item.identifier === "vicious-mockery" && !isFrom2024(item);

function verdictOn(target: Token5e, caster: Token5e | undefined): string | undefined {
  const name = nameOf(target);
  if (target.actor?.statuses.has("silenced")) return t("vicious-mockery.silence", { name });
  if (caster && isWalledOff(caster, target, "sound")) return t("vicious-mockery.wall", { name });
  return target.actor?.statuses.has("deafened") ? t("vicious-mockery.deaf", { name }) : undefined;
}

function verdictsOn({ actor }: Item5e): string[] {
  return actor?.statuses.has("silenced")
    ? [t("vicious-mockery.casterSilenced")]
    : targetedTokens().flatMap((target) => verdictOn(target, tokenOf(actor)) ?? []);
}

export const viciousMockery = defineRule({
  id: "vicious-mockery",
  order: 470,
  sets: { sylvania: true },
  start(on) {
    showRuling(on, isTheSpell, { rule: "vicious-mockery", text: t("vicious-mockery.ruling") });
    on(beforeItemCard, ({ item, activity, note }) => {
      if (activity && isTheSpell(item)) verdictsOn(item).forEach(note);
    });
  },
});
