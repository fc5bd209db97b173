import { abilityLabel } from "../../../dnd5e/d20-tests";
import type { Item5e } from "../../../dnd5e/documents";
import { isMagic, magicActivitiesOf, trueNameOf } from "../../../dnd5e/magic-items";
import { addedDamageOf, magicOf, rarityLabel } from "../../../dnd5e/magic-properties";
import { descriptionOf, enrichedDescriptionOf, paragraphsOf, plainTextOf } from "../../../dnd5e/prose";
import { traitLabel } from "../../../dnd5e/stat-block";
import { listOf, t } from "../../../foundry/text";
import "../../../foundry/window-resources";
import { spellOn } from "../scrolls/reading";
import { curseBlocks } from "./curses";
import type { Property, Tier } from "./properties";
import { readDescription } from "./reading";
import type { PropertyKind, Reading } from "./sentences";

/** Uses may be days or doses instead of charges, and a summoning item's effects are meant for the summoned creature. */
function readData(item: Item5e): Reading[] {
  const { charges, bonus, armorBonus, spells, changes } = magicOf(item);
  const properties: Reading[] = [];
  const add = (kind: PropertyKind, tier: Tier, text: string): unknown => properties.push({ kind, tier, text });
  if (charges > 1 && /^$|charge/i.test(descriptionOf(item)))
    add("charges", "minor", t("identify-items.draft.charges", { charges }));
  if (bonus) add("bonus", "minor", t("identify-items.draft.bonus", { bonus }));
  if (armorBonus) add("bonus", "minor", t("identify-items.draft.armor", { bonus: armorBonus }));
  if (spells.length) add("spells", "major", t("identify-items.draft.spells", { spells: listOf(spells) }));
  for (const { formula, types } of addedDamageOf(magicActivitiesOf(item).find(({ type }) => type === "attack"))) {
    const damage = [formula, ...types.map((type) => traitLabel("dr", type))].join(" ");
    if (item.type === "weapon" && /d\d/.test(formula)) add("dice", "major", t("identify-items.draft.dice", { damage }));
  }
  for (const { key, value } of magicActivitiesOf(item).some(({ type }) => type === "summon") ? [] : changes) {
    const ability = /^system\.abilities\.(\w+)\.value$/.exec(key)?.[1];
    const trait = /^system\.traits\.(dr|di|ci)\.value$/.exec(key)?.[1];
    if (ability) add("ability", "major", t("identify-items.draft.ability", { ability: abilityLabel(ability) }));
    if (!trait) continue;
    const textKey = trait === "dr" ? "identify-items.draft.resists" : "identify-items.draft.immune";
    add("defence", "unique", t(textKey, { against: traitLabel(trait, value) }));
  }
  return properties;
}

async function readText(item: Item5e): Promise<{ properties: Reading[]; curse: string }> {
  const prose = await enrichedDescriptionOf(item);
  const spell = spellOn(item);
  // A scroll's description is about its spell or about scrolls in general, so it is not parsed.
  if (spell) {
    const text = t(spell.name ? "identify-items.draft.spells" : "identify-items.draft.scroll", { spells: spell.name });
    return { properties: [{ kind: "spells", tier: "major", text }], curse: "" };
  }
  const curse = curseBlocks(prose);
  // Secret sections are the GM's notes.
  for (const block of [...curse, ...prose.querySelectorAll("section.secret")]) block.remove();
  const paragraphs = paragraphsOf(prose).map(plainTextOf);
  const name = trueNameOf(item);
  const reword = ({ kind, text }: Reading): string => {
    if (kind === "attunement") return t("identify-items.draft.condition", { condition: text });
    return name.includes(" ") ? text.replaceAll(name, t("identify-items.draft.item")) : text;
  };
  const parsed = readDescription(paragraphs.length ? paragraphs : [plainTextOf(prose)]);
  const properties = parsed.map((property) => ({ ...property, text: reword(property) }));
  return { properties, curse: curse.map(plainTextOf).join(" ").trim() };
}

export async function draftFromItem(item: Item5e): Promise<Property[]> {
  const { properties, curse } = await readText(item);
  const curses: Property[] = curse ? [{ tier: "curse", text: curse }] : [];
  if (!isMagic(item)) return curses;
  const data = readData(item);
  const inData = (kind: PropertyKind): boolean => data.some((property) => property.kind === kind);
  // The data is more exact than a description that only refers to a table of spells, or gives a bonus no number.
  const isVague = ({ kind, text }: Reading): boolean => kind === "spells" || (kind === "bonus" && !/\d/.test(text));
  const described = properties.filter((property) => !inData(property.kind) || !isVague(property));
  const found = [...data.filter(({ kind }) => !described.some((property) => property.kind === kind)), ...described];
  const { rarity } = item.system;
  const basics = [
    rarity ? t("identify-items.draft.rarity", { rarity: rarityLabel(rarity) }) : t("identify-items.draft.magic"),
    ...(magicOf(item).needsAttunement ? [t("identify-items.draft.attunement")] : []),
  ];
  // Without this, an item whose power no pattern matched would be identified by its rarity alone.
  if (!found.length) found.push({ kind: "other", tier: "unique", text: t("identify-items.draft.power") });
  const all = [...basics.map((text) => ({ tier: "minor" as Tier, text })), ...found];
  const ofTier = (tier: Tier): Property[] =>
    [...new Set(all.filter((one) => one.tier === tier).map(({ text }) => text))].map((text) => ({ tier, text }));
  return [...ofTier("minor"), ...ofTier("major"), ...ofTier("unique"), ...curses];
}
