import type { Consequence } from "../../core/consequences/consequence";
import type { Creature } from "../../dnd5e/documents";
import { stackFor, type ItemSource } from "../../dnd5e/inventory";
import { originalOf } from "../../dnd5e/transformation";
import { payCoin, purseOf } from "../actions/coin";
import { pay, type Price } from "./coin";

export const canAfford = (actor: Creature, price: Price): boolean =>
  !!pay(purseOf(actor), price, CONFIG.DND5E.currencies);

/** Plans paying for an item and receiving it. `items` is the item followed by its contents. */
export function planPurchase(consequence: Consequence, buyer: Creature, price: Price, items: ItemSource[]): void {
  const actor = originalOf(buyer);
  payCoin(consequence, actor, price);
  const stack = stackFor(actor, items);
  if (stack) consequence.add(stack, "system.quantity", items[0]?.system.quantity ?? 1);
  else for (const item of items) consequence.create("Item", { ...item }, actor);
}
