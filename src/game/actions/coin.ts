// dnd5e discards a transformed actor's currency when it reverts, so these actions use the original actor's.
import type { Consequence } from "../../core/consequences/consequence";
import { describeCoins } from "../../dnd5e/currency";
import type { Target } from "../../dnd5e/documents";
import { originalOf } from "../../dnd5e/transformation";
import { refuse } from "../../foundry/notify";
import { nameOf } from "../creatures/names";
import { inCoins, pay, wealthOf, type Price, type Purse } from "../currency/coin";
import { coinWrite, isCoinWrite } from "./writes";

export const describePrice = ({ value, denomination }: Price): string => describeCoins({ [denomination]: value });

export const purseOf = (actor: Target): Purse => originalOf(actor).system.currency;

export function describePurse(actor: Target): string {
  const { currencies } = CONFIG.DND5E;
  return describeCoins(inCoins(wealthOf(purseOf(actor), currencies), currencies));
}

function changePurse(consequence: Consequence, actor: Target, change: (purse: Purse) => Purse): void {
  const { uuid } = originalOf(actor);
  const planned = consequence.writes.filter(isCoinWrite).find((write) => write.actor === uuid);
  const from = { ...purseOf(actor) };
  if (planned) planned.to = change(planned.to);
  else consequence.write(coinWrite({ actor: uuid, from, to: change(from) }));
}

export function gainCoin(consequence: Consequence, actor: Target, { value, denomination }: Price): void {
  changePurse(consequence, actor, (purse) => ({ ...purse, [denomination]: (purse[denomination] ?? 0) + value }));
}

/** Makes change if necessary, and refuses if the actor cannot afford the price. */
export function payCoin(consequence: Consequence, actor: Target, price: Price): void {
  const textData = (): Record<string, string> => ({
    name: nameOf(actor, "owners"),
    price: describePrice(price),
    purse: describePurse(actor),
  });
  changePurse(
    consequence,
    actor,
    (purse) => pay(purse, price, CONFIG.DND5E.currencies) ?? refuse("buying.short", textData()),
  );
}
