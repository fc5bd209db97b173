// Coin and goods move together.
import { describeCoins } from "../../dnd5e/currency";
import type { Creature } from "../../dnd5e/documents";
import { addToInventory, placeOf, type ItemSource } from "../../dnd5e/inventory";
import type { Changes } from "../../foundry/module";
import { refuse } from "../../foundry/notify";
import { inCoins, pay, wealthOf, type Price, type Purse } from "./coin";
import { exchange } from "../consequences/exchange";

export const describePrice = ({ value, denomination }: Price): string => describeCoins({ [denomination]: value });

export function describePurse({ system }: Creature): string {
  const { currencies } = CONFIG.DND5E;
  return describeCoins(inCoins(wealthOf(system.currency, currencies), currencies));
}

export const canAfford = (actor: Creature, price: Price): boolean =>
  !!pay(actor.system.currency, price, CONFIG.DND5E.currencies);

/** The purse after paying. Refuses if it is short. */
export function requireCoin(actor: Creature, price: Price): Purse {
  return (
    pay(actor.system.currency, price, CONFIG.DND5E.currencies) ??
    refuse("buying.short", { name: actor.name, price: describePrice(price), purse: describePurse(actor) })
  );
}

/** Only inside a request. `more` is paid along with the coin. If the goods are not delivered, all of it goes back. */
export async function buy(actor: Creature, price: Price, items: ItemSource[], more: Changes = {}): Promise<void> {
  const payment = { "system.currency": requireCoin(actor, price), ...more };
  await exchange(actor, payment, placeOf(actor, items), () => addToInventory(actor, items));
}
