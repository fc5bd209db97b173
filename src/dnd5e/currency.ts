import { listOf } from "../foundry/text";

declare module "./documents" {
  interface SystemConfig {
    currencies: Record<string, { abbreviation: string; conversion: number }>;
  }
}

export function describeCoins(coins: Record<string, number>): string {
  const name = (denomination: string): string =>
    game.i18n.localize(CONFIG.DND5E.currencies[denomination]?.abbreviation ?? denomination);
  const held = Object.entries(coins).filter(([, count]) => count);
  return listOf((held.length ? held : [["gp", 0] as const]).map(([coin, count]) => `${count} ${name(coin)}`));
}
