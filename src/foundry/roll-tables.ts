// Rolls on a RollTable without posting a message or marking the result as drawn.

export const tableNames = (): Record<string, string> =>
  Object.fromEntries(game.tables.contents.map(({ id, name }) => [id, name]));

function plainText(html: string): string {
  const { body } = new DOMParser().parseFromString(html.replaceAll("</p>", "</p> "), "text/html");
  return (body.textContent ?? "").replace(/@\w+\[[^\]]*\]\{([^}]*)\}/g, "$1").trim();
}

export const findTable = (idOrName: string): RollTable.Implementation | undefined =>
  game.tables.get(idOrName) ?? game.tables.getName(idOrName);

export interface DrawnResult {
  total: number;
  name: string;
  text: string;
  /** The UUIDs of the documents that the result is or links to. */
  links: string[];
}

/** Returns the result as plain text, or undefined if the table has no result for the roll. */
export async function rollOnTable(table: RollTable.Implementation): Promise<DrawnResult | undefined> {
  const { roll, results } = await table.roll();
  const drawn = results as unknown as { name?: string; description?: string; documentUuid?: string }[];
  if (!drawn.length) return undefined;
  return {
    total: roll.total ?? 0,
    links: drawn.flatMap(({ documentUuid, description = "" }) => [
      ...(documentUuid ? [documentUuid] : []),
      ...(description.match(/(?<=@UUID\[)[^\]]+/g) ?? []),
    ]),
    name: drawn.flatMap(({ name }) => name || []).join(", "),
    text: plainText(drawn.map(({ description }) => description ?? "").join(" ")),
  };
}
