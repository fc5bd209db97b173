import type { ItemEntry } from "./inventory";

const INDEXED = ["price", "properties", "rarity", "rarities", "container", "type", "quantity"];

/** Returns the entries of every Item compendium that this user can see. */
export async function compendiumEntries(
  onProgress: (done: number, of: number) => void,
): Promise<(ItemEntry & { source: string })[]> {
  const fields = INDEXED.map((field) => `system.${field}`);
  const packs = game.packs.filter((pack) => pack.documentName === "Item" && pack.visible);
  let done = 0;
  onProgress(done, packs.length);
  const lists = packs.map(async (pack) => {
    const index = await pack.getIndex({ fields } as object);
    onProgress(++done, packs.length);
    return index.map((entry) => ({ ...(entry as object as ItemEntry), source: pack.title }));
  });
  return (await Promise.all(lists)).flat();
}
