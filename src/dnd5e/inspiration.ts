// Where sheets show inspiration: the system's mark, and the counter of Tidy 5e Sheets.
import { listen } from "../foundry/hooks";
import type { Actor5e } from "./documents";

export const inspirationMark = (sheet: HTMLElement): HTMLElement | null =>
  sheet.querySelector("button.inspiration, .tidy5e-sheet div.inspiration");

export interface InspirationBank {
  getData(sheet: unknown, actor: Actor5e): { value: number; max: number };
  change(sheet: unknown, actor: Actor5e, delta: number): Promise<void>;
}

interface TidyApi {
  config?: { actorInspiration?: { configureBankedInspiration(bank: Partial<InspirationBank>): void } };
}

/** Gives Tidy 5e Sheets the count, now or once it is ready. Returns the function that takes it away. */
export function bankInspiration(bank: InspirationBank): () => void {
  let tidy = (game.modules.get("tidy5e-sheet") as { api?: TidyApi } | undefined)?.api;
  const configure = (given: Partial<InspirationBank>): void =>
    tidy?.config?.actorInspiration?.configureBankedInspiration(given);
  const stop = listen("tidy5e-sheet.ready", (api: TidyApi) => {
    tidy = api;
    configure(bank);
  });
  configure(bank);
  return () => {
    stop();
    // Without the two callbacks, Tidy goes back to its own way of counting.
    configure({});
  };
}
