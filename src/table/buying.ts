// Coin and goods move together.
import { describeCoins } from "../dnd5e/currency";
import type { Creature } from "../dnd5e/documents";
import { addToInventory, type WareData } from "../dnd5e/wares";
import { update } from "../foundry/flags";
import { refuse } from "../foundry/notify";
import { orUndo } from "../foundry/undo";
import { inCoins, pay, wealthOf, type Price, type Purse } from "./coin";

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

/** Only inside a request. If the goods cannot be delivered, the same coins go back. */
export async function buy(actor: Creature, price: Price, wares: WareData[]): Promise<void> {
  const before = { ...actor.system.currency };
  await update(actor, { "system.currency": requireCoin(actor, price) });
  await orUndo(
    () => addToInventory(actor, wares),
    () => update(actor, { "system.currency": before }),
  );
}
