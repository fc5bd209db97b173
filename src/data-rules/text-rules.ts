// A rule that needs no automation shows on the sheets and cards of the items that it is about.
import { isCreature, type Item5e } from "../dnd5e/documents";
import { isUnidentified } from "../dnd5e/magic-items";
import { identifierFrom } from "../dnd5e/spell-lists";
import { showRuling } from "../play/interface/ruling";
import type { On } from "../rulebook/rule";
import { firstUnmet } from "./conditions";
import type { RuleData } from "./format";
import type { Occasion } from "./vocabulary";

type TextRule = Pick<RuleData, "id"> & Partial<RuleData>;

/** As it is written, and as whole words: "Shield" is not "Shielding", nor "a shield". */
const mentions = (text: string, name: string): boolean =>
  ` ${text.replaceAll(/[^\p{L}\p{N}]+/gu, " ")} `.includes(` ${name.replaceAll(/[^\p{L}\p{N}]+/gu, " ").trim()} `);

/** An unidentified item goes only by the name that it shows. */
function isAbout({ id, name = "", text = "", items = [], if: conditions = [] }: TextRule, item: Item5e): boolean {
  const names = [identifierFrom(item.name), ...(isUnidentified(item) ? [] : [item.identifier])];
  if (!items.length && !conditions.length) return mentions(`${name} ${text}`, item.name);
  if (items.length && !items.some((named) => names.includes(identifierFrom(named)))) return false;
  const occasion = { item, actor: isCreature(item.actor) ? item.actor : undefined } as Occasion;
  return !conditions.length || (!isUnidentified(item) && !firstUnmet(conditions, occasion, id));
}

export function showOnItems(on: On, rule: TextRule): void {
  showRuling(on, (item) => isAbout(rule, item), { rule: rule.id, text: (rule.text ?? "").replaceAll("\n", " ") });
}
