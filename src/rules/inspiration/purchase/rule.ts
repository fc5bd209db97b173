import { defineRule, type Rule } from "../../../core/rules/rule";
import { isCharacter } from "../../../dnd5e/documents";
import { isSameCreature } from "../../../dnd5e/transformation";
import { closeWindows, windowsWithId } from "../../../foundry/open-windows";
import { t } from "../../../foundry/text";
import { isInspired } from "../../../game/creatures/inspiration";
import { updated } from "../../../game/events/documents";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { PURCHASE_OPTIONS } from "./buying";
import type { PurchaseWindow } from "./window";

export const rememberedPurchase: Rule<typeof PURCHASE_OPTIONS> = defineRule({
  id: "remembered-purchase",
  order: 310,
  sets: { coromor: true },
  options: PURCHASE_OPTIONS,
  needs: ["CONFIG.DND5E.currencies", "CONFIG.Item.documentClass.createWithContents"],
  start(on) {
    on(sheetBar, (actor, add) => {
      if (!isCharacter(actor) || !isInspired(actor)) return;
      add({
        id: "purchase",
        icon: "fa-basket-shopping",
        label: t("remembered-purchase.button"),
        hint: t("remembered-purchase.hint"),
        place: "menu",
        run: async () => new (await import("./window")).PurchaseWindow(actor).open(),
      });
    });
    on(updated("Actor"), (actor) => {
      for (const window of windowsWithId<PurchaseWindow>("house-rules-purchase"))
        if (isSameCreature(window.actor, actor)) void window.render();
    });
    on.stop(() => closeWindows("house-rules-purchase"));
  },
});
