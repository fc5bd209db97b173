// A text rule has no automation. It is shown on the sheets and cards of the items that it is about.
import type { On } from "../core/rules/rule";
import { isCreature, type Item5e } from "../dnd5e/documents";
import { isItem, knownItems } from "../dnd5e/item-references";
import { isUnidentified } from "../dnd5e/magic-items";
import { identifierFrom } from "../dnd5e/spell-lists";
import { t } from "../foundry/text";
import { showRuling } from "../game/ui/ruling";
import { firstUnmet } from "./conditions";
import type { RuleData } from "./format";
import type { Occasion } from "./vocabulary";

type TextRule = Pick<RuleData, "id"> & Partial<RuleData>;

const asWords = (text: string): string => ` ${text.replaceAll(/[^\p{L}\p{N}]+/gu, " ").trim()} `;

/**
 * Returns true if the text contains the item's name as whole words. It does not count if those words are part of
 * another item's name, like "Light" in "Crossbow, Light", or for a shield in "the Shield spell".
 */
function mentions(text: string, item: Item5e): boolean {
  const name = asWords(item.name);
  let words = asWords(text);
  if (!words.includes(name)) return false;
  const longer = knownItems()
    .map((other) => asWords(other.name))
    .filter((other) => other !== name && other.includes(name));
  if (item.type !== "spell") longer.push(asWords(t("own.theSpell", { name: item.name })));
  for (const other of longer) words = words.replaceAll(other, " ");
  return words.includes(name);
}

/** An unidentified item only matches by the name that it shows. */
function isAbout({ id, name = "", text = "", items = [], if: conditions = [] }: TextRule, item: Item5e): boolean {
  const names = [identifierFrom(item.name), ...(isUnidentified(item) ? [] : [item.identifier])];
  if (!items.length && !conditions.length)
    return mentions(text, item) || (mentions(name, item) && !asWords(text).includes(asWords(item.name)));
  if (items.length && !items.some((reference) => isItem(item, reference, names))) return false;
  const occasion = { item, actor: isCreature(item.actor) ? item.actor : undefined } as Occasion;
  return !conditions.length || (!isUnidentified(item) && !firstUnmet(conditions, occasion, id));
}

export function showOnItems(on: On, rule: TextRule): void {
  showRuling(on, (item) => isAbout(rule, item), { rule: rule.id, text: (rule.text ?? "").replaceAll("\n", " ") });
}
