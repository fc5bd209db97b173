import type { Activity, Item5e } from "../../dnd5e/documents";
import type { MessageConfig } from "../../dnd5e/rolls";
import { isFrom2024 } from "../../dnd5e/spell-use";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { addNote } from "../../table/notes";
import { isWalledOff, publicName, targetedTokens, tokenOf, type Piece } from "../../table/space";
import { showRuling } from "./ruling";

const isTheSpell = (item: Item5e): boolean => item.identifier === "vicious-mockery" && !isFrom2024(item);

function verdictOn(target: Piece, caster: Piece | undefined): string | undefined {
  const name = publicName(target);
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
  start(on) {
    showRuling(on, isTheSpell, { rule: "vicious-mockery", text: t("vicious-mockery.ruling") });
    on.hook("dnd5e.preCreateUsageMessage", sayWhomItReaches);
  },
});
