export type TextData = Record<string, string | number | null | undefined>;

export const stringKey = (key: string): string => `HOUSERULES.${key}`;

/** One of the module's own strings, as plain text. */
export function t(key: string, data?: TextData): string {
  return data ? game.i18n.format(stringKey(key), data as Record<string, string>) : game.i18n.localize(stringKey(key));
}

export const hasString = (key: string): boolean => game.i18n.has(stringKey(key));

let lists: Intl.ListFormat | undefined;

/** "A, B and C". */
export const listOf = (items: Iterable<string>): string => (lists ??= game.i18n.getListFormatter()).format(items);

/** "+2" or "−1". */
export const signed = (number: number): string => (number < 0 ? `−${-number}` : `+${number}`);
