import type { Activity, Item5e } from "../../dnd5e/documents";
import type { MessageConfig } from "../../dnd5e/rolls";
import { isFrom2024 } from "../../dnd5e/spell-use";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { addNote } from "../../play/cards/notes";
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

function sayWhomItReaches({ item, actor }: Activity, message: MessageConfig): void {
  if (!isTheSpell(item)) return;
  const verdicts = actor?.statuses.has("silenced")
    ? [t("vicious-mockery.casterSilenced")]
    : targetedTokens().flatMap((target) => verdictOn(target, tokenOf(actor)) ?? []);
  for (const text of verdicts) addNote(message, { rule: "vicious-mockery", text });
}

export const viciousMockery = defineRule({
  id: "vicious-mockery",
  order: 470,
  sets: { sylvania: true },
  start(on) {
    showRuling(on, isTheSpell, { rule: "vicious-mockery", text: t("vicious-mockery.ruling") });
    on.hook("dnd5e.preCreateUsageMessage", sayWhomItReaches);
  },
});
