// Prices in any coin, and paying them with change. Sums are made in the smallest coin, so nothing is rounded away.
// The system's CurrencyManager can leave fractions of a coin in a mixed purse, and gives change in one coin only.

/** The world's coins, as in `CONFIG.DND5E.currencies`: `conversion` is how many make one gold piece. */
export type Coins = Record<string, { conversion: number }>;

export type Purse = Record<string, number>;

export interface Price {
  value: number;
  denomination: string;
}

/** Nobody wants electrum as change. */
const NOT_FOR_CHANGE = "ep";

/** Allows for binary fractions: 0.07 gp is 7 cp, not 7.000000000000001. */
const exact = (number: number): number => Math.round(number * 1e6) / 1e6;

function worthOf(denomination: string, coins: Coins): number {
  const smallest = Math.max(...Object.values(coins).map(({ conversion }) => conversion || 0));
  return exact(smallest / (coins[denomination]?.conversion ?? NaN));
}

/** The coins that are worth a whole number of the smallest, the dearest first. Any other is never touched. */
function usable(coins: Coins): [denomination: string, worth: number][] {
  return Object.keys(coins)
    .map((denomination): [string, number] => [denomination, worthOf(denomination, coins)])
    .filter(([, worth]) => Number.isInteger(worth))
    .sort((a, b) => b[1] - a[1]);
}

const countOf = (purse: Purse, denomination: string): number => Math.max(0, Math.floor(purse[denomination] ?? 0));

/** A price in the smallest coin, with any fraction. NaN if the world has no such coin. */
export const costOf = (price: Price, coins: Coins): number => exact(price.value * worthOf(price.denomination, coins));

/** What a purse holds, in the smallest coin. */
export const wealthOf = (purse: Purse, coins: Coins): number =>
  usable(coins).reduce((sum, [denomination, worth]) => sum + countOf(purse, denomination) * worth, 0);

/** An amount of the smallest coin as few coins, none dearer than `largest`. */
export function inCoins(amount: number, coins: Coins, largest = "gp"): Purse {
  const purse: Purse = {};
  for (const [denomination, worth] of usable(coins)) {
    if (worth > amount || worth > worthOf(largest, coins) || (denomination === NOT_FOR_CHANGE && worth > 1)) continue;
    purse[denomination] = Math.floor(amount / worth);
    amount %= worth;
  }
  return purse;
}

/** The purse after paying, or null if it is short. A fraction of the smallest coin is rounded up. */
export function pay(purse: Purse, price: Price, coins: Coins): Purse | null {
  let owed = Math.ceil(costOf(price, coins));
  if (!(owed >= 0 && owed <= wealthOf(purse, coins))) return null;
  const left = { ...purse };
  const add = (denomination: string, count: number): void => {
    if (count) left[denomination] = (left[denomination] ?? 0) + count;
  };

  // The coin that the price names, then dearer ones, then small change.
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

  // Every coin that is left is worth more than what is still owed.
  const broken = rising.find(([denomination]) => countOf(left, denomination) > 0);
  if (!owed || !broken) return left;
  add(broken[0], -1);
  for (const [denomination, count] of Object.entries(inCoins(broken[1] - owed, coins))) add(denomination, count);
  return left;
}
