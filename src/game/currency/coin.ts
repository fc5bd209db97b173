// Pays prices with change. All sums use the smallest coin, so nothing is lost to rounding. dnd5e's CurrencyManager is
// not used, because it can leave fractions of a coin and gives change in only one denomination.

/** This has the shape of `CONFIG.DND5E.currencies`, where `conversion` is the number of coins in one gold piece. */
export type Coins = Record<string, { conversion: number }>;

export type Purse = Record<string, number>;

export interface Price {
  value: number;
  denomination: string;
}

/** Electrum is never given as change. */
const NOT_FOR_CHANGE = "ep";

/** Removes floating-point error, so that 0.07 gp is 7 cp and not 7.000000000000001. */
const exact = (number: number): number => Math.round(number * 1e6) / 1e6;

function worthOf(denomination: string, coins: Coins): number {
  const smallest = Math.max(...Object.values(coins).map(({ conversion }) => conversion || 0));
  return exact(smallest / (coins[denomination]?.conversion ?? NaN));
}

/** Returns the coins that are worth a whole number of the smallest one, most valuable first. Others are ignored. */
function usable(coins: Coins): [denomination: string, worth: number][] {
  return Object.keys(coins)
    .map((denomination): [string, number] => [denomination, worthOf(denomination, coins)])
    .filter(([, worth]) => Number.isInteger(worth))
    .sort((a, b) => b[1] - a[1]);
}

const countOf = (purse: Purse, denomination: string): number => Math.max(0, Math.floor(purse[denomination] ?? 0));

/** Converts a price to the smallest coin. Returns NaN if the world has no such denomination. */
export const costOf = (price: Price, coins: Coins): number => exact(price.value * worthOf(price.denomination, coins));

/** Returns the total value of a purse in the smallest coin. */
export const wealthOf = (purse: Purse, coins: Coins): number =>
  usable(coins).reduce((sum, [denomination, worth]) => sum + countOf(purse, denomination) * worth, 0);

/** Splits an amount of the smallest coin into as few coins as possible, none larger than `largest`. */
export function inCoins(amount: number, coins: Coins, largest = "gp"): Purse {
  const purse: Purse = {};
  for (const [denomination, worth] of usable(coins)) {
    if (worth > amount || worth > worthOf(largest, coins) || (denomination === NOT_FOR_CHANGE && worth > 1)) continue;
    purse[denomination] = Math.floor(amount / worth);
    amount %= worth;
  }
  return purse;
}

/** Returns the purse after paying, or null if it holds too little. A fraction of the smallest coin is rounded up. */
export function pay(purse: Purse, price: Price, coins: Coins): Purse | null {
  let owed = Math.ceil(costOf(price, coins));
  if (!(owed >= 0 && owed <= wealthOf(purse, coins))) return null;
  const left = { ...purse };
  const add = (denomination: string, count: number): void => {
    if (count) left[denomination] = (left[denomination] ?? 0) + count;
  };

  // It pays in the price's own denomination first, then in larger coins, and then in smaller ones.
  const named = worthOf(price.denomination, coins);
  const rising = usable(coins).reverse();
  const order = [
    ...rising.filter(([, worth]) => worth >= named),
    ...usable(coins).filter(([, worth]) => worth < named),
  ];
  for (const [denomination, worth] of order) {
    const count = Math.min(countOf(left, denomination), Math.floor(owed / worth));
    add(denomination, -count);
    owed -= count * worth;
  }

  // Every remaining coin is worth more than the amount still owed, so one has to be changed.
  const broken = rising.find(([denomination]) => countOf(left, denomination) > 0);
  if (!owed || !broken) return left;
  add(broken[0], -1);
  for (const [denomination, count] of Object.entries(inCoins(broken[1] - owed, coins))) add(denomination, count);
  return left;
}
