import { isCharacter } from "../../../dnd5e/documents";
import { isSameCreature } from "../../../dnd5e/shapes";
import { t } from "../../../foundry/text";
import { closeWindows, openWindows } from "../../../foundry/window";
import { isInspired } from "../../../play/creatures/inspiration";
import { sheetBar } from "../../../play/interface/sheet-bar";
import { updated } from "../../../play/moments/documents";
import { defineRule, type Rule } from "../../../rulebook/rule";
import { summaryOf } from "../../../rulebook/wording";
import { PURCHASE_OPTIONS } from "./buying";
import { PurchaseWindow } from "./window";

export const rememberedPurchase: Rule<typeof PURCHASE_OPTIONS> = defineRule({
  id: "remembered-purchase",
  order: 310,
  sets: { coromor: true },
  options: PURCHASE_OPTIONS,
  words: ({ mostGold }) => ({
    limit: mostGold ? t("remembered-purchase.words.limit", { mostGold }) : "",
    limitDetail: mostGold ? t("remembered-purchase.words.limitDetail", { mostGold }) : "",
  }),
  needs: ["CONFIG.DND5E.currencies", "CONFIG.Item.documentClass.createWithContents"],
  start(on) {
    on(sheetBar, (actor, add) => {
      if (!isCharacter(actor) || !isInspired(actor)) return;
      add({
        id: "purchase",
        icon: "fa-basket-shopping",
        label: t("remembered-purchase.button"),
        hint: summaryOf(rememberedPurchase),
        place: "menu",
        run: () => new PurchaseWindow(actor).open(),
      });
    });
    on(updated("Actor"), (actor) => {
      for (const window of openWindows(PurchaseWindow)) if (isSameCreature(window.actor, actor)) void window.render();
    });
    on.stop(() => closeWindows(PurchaseWindow));
  },
});
