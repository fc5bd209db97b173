// dnd5e's inspiration toggle, and the inspiration counter of Tidy 5e Sheets.
import { listen } from "../foundry/hooks";
import type { Actor5e } from "./documents";

export const inspirationToggle = (sheet: HTMLElement): HTMLElement | null =>
  sheet.querySelector("button.inspiration, .tidy5e-sheet div.inspiration");

export interface InspirationBank {
  getData(sheet: unknown, actor: Actor5e): { value: number; max: number };
  change(sheet: unknown, actor: Actor5e, delta: number): Promise<void>;
}

interface TidyApi {
  config?: { actorInspiration?: { configureBankedInspiration(bank: Partial<InspirationBank>): void } };
}

/** Connects Tidy's counter now or when Tidy is ready. Returns a function that disconnects it. */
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
    // Without the two callbacks, Tidy returns to its own counting.
    configure({});
  };
}
