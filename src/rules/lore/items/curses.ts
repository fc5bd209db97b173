import type { Item5e } from "../../../dnd5e/documents";
import { maskDescriptions } from "../../../dnd5e/masks";
import { descriptionOf, paragraphsOf, parseDescription, plainTextOf, serialise } from "../../../dnd5e/prose";
import { read } from "../../../foundry/lookup";
import { studyFlag } from "./record";

export const MENTIONS_CURSE = /\bcurse/i;

/** This many characters of a curse's text are enough to find its paragraph. */
const OPENING_LENGTH = 40;

const isHeading = (block: Element): boolean => /^H\d$/.test(block.tagName);

function headingOf(block: Element): string | undefined {
  const runIn = block.querySelector("strong, b");
  if (isHeading(block)) return plainTextOf(block);
  return runIn && plainTextOf(block).startsWith(plainTextOf(runIn)) ? plainTextOf(runIn) : undefined;
}

/** Returns the blocks from each "Curse" heading up to the next heading. */
export function curseBlocks(root: Element): Element[] {
  const blocks: Element[] = [];
  for (const first of root.querySelectorAll("p, li, h1, h2, h3, h4, h5, h6")) {
    if (!/^Cursed?\s*([.:]|$)/i.test(headingOf(first) ?? plainTextOf(first))) continue;
    let block: Element | null = first;
    do {
      blocks.push(block);
      block = first.matches("li") ? null : block.nextElementSibling;
    } while (block && !block.matches("section") && !(isHeading(first) ? isHeading(block) : headingOf(block)));
  }
  return blocks;
}

/**
 * Returns the first words of each unknown curse, or undefined if the item's record has none. The list is empty for an
 * item without a record, whose curses are then only found by their heading.
 */
function hiddenCurses(item: Item5e): string[] | undefined {
  const curses = studyFlag.get(item)?.properties.filter(({ tier, known }) => tier === "curse" && !known);
  if (!curses) return [];
  return curses.length ? curses.map(({ text }) => text.slice(0, OPENING_LENGTH)) : undefined;
}

/** Returns whether any curse was removed. */
export function removeCurses(root: Element, item: Item5e): boolean {
  const openings = item.system.identified === undefined ? undefined : hiddenCurses(item);
  if (!openings || !(openings.length || MENTIONS_CURSE.test(root.textContent ?? ""))) return false;
  const quoted = paragraphsOf(root).filter((block) =>
    openings.some((text) => text && plainTextOf(block).includes(text)),
  );
  const notes = [...root.querySelectorAll("section.secret")].filter((note) => MENTIONS_CURSE.test(plainTextOf(note)));
  const found = [...curseBlocks(root), ...quoted];
  if (found.length) for (const block of [...found, ...notes]) block.remove();
  return found.length > 0;
}

const storedDescription = (item: Item5e): string => String(read(item._source, "system.description.value") ?? "");

/** This runs for every item, so it must be cheap. Spells and features have no `identified` field and hide no curse. */
export const mayBeCursed = (item: Item5e): boolean =>
  item.system.identified !== undefined &&
  (!!studyFlag.get(item) || MENTIONS_CURSE.test(storedDescription(item)) || MENTIONS_CURSE.test(descriptionOf(item)));

export function hidesCurse(item: Item5e): boolean {
  const openings = hiddenCurses(item);
  const stored = storedDescription(item);
  return (
    !!openings &&
    (openings.length > 0 || (MENTIONS_CURSE.test(stored) && curseBlocks(parseDescription(stored)).length > 0))
  );
}

export function maskCurses(item: Item5e): void {
  maskDescriptions(item, (html) => {
    const root = parseDescription(html);
    return removeCurses(root, item) ? serialise(root) : html;
  });
}
