import { ResultCache } from "./result-cache";

export type TextData = Record<string, string | number | null | undefined>;

export const stringKey = (key: string): string => `HOUSERULES.${key}`;

/** The same few button labels are needed for every card. */
const localized = new Map<string, string>();

/** Localizes one of the module's strings. */
export function t(key: string, data?: TextData): string {
  if (data) return game.i18n.format(stringKey(key), data as Record<string, string>);
  const text = localized.get(key) ?? game.i18n.localize(stringKey(key));
  if (game.ready) localized.set(key, text);
  return text;
}

export const hasString = (key: string): boolean => game.i18n.has(stringKey(key));

/** A list formatter is slow to create and to run, and each roll needs the same few lists. */
const formatters: Partial<Record<Intl.ListFormatType, Intl.ListFormat>> = {};
const formatted = new ResultCache<string>();

const formatList = (type: Intl.ListFormatType, [...items]: Iterable<string>): string =>
  formatted.get(JSON.stringify([type, items]), () =>
    (formatters[type] ??= game.i18n.getListFormatter({ type })).format(items),
  );

/** Returns "a, b, and c". */
export const listOf = (items: Iterable<string>): string => formatList("conjunction", items);

/** Returns "a, b, or c". */
export const eitherOf = (items: Iterable<string>): string => formatList("disjunction", items);

export const signed = (number: number): string => (number < 0 ? `−${-number}` : `+${number}`);

/**
 * Stops Foundry from enriching "@UUID[…]" and "[[1d6]]" in users' text. Foundry searches each text node separately, so
 * a bracket in its own element never matches. The HTML's attributes must not contain brackets.
 */
export const withoutEnrichers = (html: string): string => html.replaceAll("[", "<span>[</span>");

export const paragraph = (text: string): string => `<p>${withoutEnrichers(foundry.utils.escapeHTML(text))}</p>`;
