// Coin and goods move together.
import { describeCoins } from "../../dnd5e/currency";
import type { Creature } from "../../dnd5e/documents";
import { stackFor, type ItemSource } from "../../dnd5e/inventory";
import { originalOf } from "../../dnd5e/shapes";
import { refuse } from "../../foundry/notify";
import { inCoins, pay, wealthOf, type Price, type Purse } from "./coin";
import type { Consequence } from "../consequences/consequence";
import { nameOf } from "../creatures/names";

export const describePrice = ({ value, denomination }: Price): string => describeCoins({ [denomination]: value });

/** The system throws a shape's own purse and pack away when it ends. */
const purseOf = (actor: Creature): Purse => originalOf(actor).system.currency;

export function describePurse(actor: Creature): string {
  const { currencies } = CONFIG.DND5E;
  return describeCoins(inCoins(wealthOf(purseOf(actor), currencies), currencies));
}

export const canAfford = (actor: Creature, price: Price): boolean =>
  !!pay(purseOf(actor), price, CONFIG.DND5E.currencies);

/** The purse after paying. Refuses if it is short. */
export function requireCoin(actor: Creature, price: Price): Purse {
  return (
    pay(purseOf(actor), price, CONFIG.DND5E.currencies) ??
    refuse("buying.short", { name: nameOf(actor, "owners"), price: describePrice(price), purse: describePurse(actor) })
  );
}

/** Plans paying for an item, which comes first in `items` and its contents after. Refuses if the purse is short. */
export function planPurchase(consequence: Consequence, buyer: Creature, price: Price, items: ItemSource[]): void {
  const actor = originalOf(buyer);
  consequence.setPurse(actor, requireCoin(actor, price));
  const stack = stackFor(actor, items);
  if (stack) consequence.add(stack, "system.quantity", items[0]?.system.quantity ?? 1);
  else for (const item of items) consequence.create("Item", { ...item }, actor);
}
