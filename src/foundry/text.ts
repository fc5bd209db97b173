export type TextData = Record<string, string | number | null | undefined>;

export const stringKey = (key: string): string => `HOUSERULES.${key}`;

/** Buttons ask for the same few strings on every card. */
const localized = new Map<string, string>();

/** One of the module's own strings, as plain text. */
export function t(key: string, data?: TextData): string {
  if (data) return game.i18n.format(stringKey(key), data as Record<string, string>);
  const text = localized.get(key) ?? game.i18n.localize(stringKey(key));
  if (game.ready) localized.set(key, text);
  return text;
}

export const hasString = (key: string): boolean => game.i18n.has(stringKey(key));

let lists: Intl.ListFormat | undefined;

/** "A, B and C". */
export const listOf = (items: Iterable<string>): string => (lists ??= game.i18n.getListFormatter()).format(items);

/** "+2" or "−1". */
export const signed = (number: number): string => (number < 0 ? `−${-number}` : `+${number}`);

/**
 * Foundry turns "@UUID[…]" and "[[1d6]]" in stored HTML into links and rolls. It searches each text node by itself, so a
 * bracket in an element of its own keeps such text as text. For HTML whose attributes hold no brackets.
 */
export const withoutEnrichers = (html: string): string => html.replaceAll("[", "<span>[</span>");

/** Plain text as a paragraph of stored HTML. */
export const paragraph = (text: string): string => `<p>${withoutEnrichers(foundry.utils.escapeHTML(text))}</p>`;
