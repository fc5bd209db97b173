// An item's properties, drafted from its data and its description.
import type { Item5e } from "../../../dnd5e/documents";
import {
  addedDamageOf,
  isMagic,
  magicActivitiesOf,
  magicOf,
  rarityLabel,
  trueNameOf,
} from "../../../dnd5e/magic-items";
import { descriptionOf, paragraphsOf, plainTextOf, proseOf } from "../../../dnd5e/prose";
import { traitLabel } from "../../../dnd5e/stat-block";
import { abilityLabel } from "../../../dnd5e/tests";
import { listOf, t } from "../../../foundry/text";
import { spellOn } from "../scrolls/reading";
import { curseBlocks } from "./curses";
import type { Property, Tier } from "./properties";
import { readDescription, type Reading } from "./reading";
import { studyFlag, type ItemRecord } from "./record";
import type { Kind } from "./sentences";

/** For these the data is more exact than the text, which may only point to a table. */
const DATA_FIRST: Kind[] = ["spells"];

/** Uses also count days and doses, and the effects of an item that summons are for its creature. */
function readData(item: Item5e): Reading[] {
  const { charges, bonus, armorBonus, spells, changes } = magicOf(item);
  const readings: Reading[] = [];
  const add = (kind: Kind, tier: Tier, text: string): unknown => readings.push({ kind, tier, text });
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
    const against = trait && traitLabel(trait, value);
    if (ability) add("ability", "major", t("identify-items.draft.ability", { ability: abilityLabel(ability) }));
    if (trait)
      add(
        "defence",
        "unique",
        t(trait === "dr" ? "identify-items.draft.resists" : "identify-items.draft.immune", { against }),
      );
  }
  return readings;
}

async function readText(item: Item5e): Promise<{ readings: Reading[]; curse: string }> {
  const prose = await proseOf(item);
  const spell = spellOn(item);
  // A scroll's description is that of its spell, or of scrolls at large.
  if (spell) {
    const text = t(spell.name ? "identify-items.draft.spells" : "identify-items.draft.scroll", { spells: spell.name });
    return { readings: [{ kind: "spells", tier: "major", text }], curse: "" };
  }
  const curse = curseBlocks(prose);
  // Secret sections are the GM's notes.
  for (const block of [...curse, ...prose.querySelectorAll("section.secret")]) block.remove();
  const paragraphs = paragraphsOf(prose).map(plainTextOf);
  const name = trueNameOf(item);
  const unnamed = (text: string): string =>
    name.includes(" ") ? text.replaceAll(name, t("identify-items.draft.item")) : text;
  return {
    readings: readDescription(paragraphs.length ? paragraphs : [plainTextOf(prose)]).map((reading) => ({
      ...reading,
      text:
        reading.kind === "attunement"
          ? t("identify-items.draft.condition", { condition: reading.text })
          : unnamed(reading.text),
    })),
    curse: curse.map(plainTextOf).join(" ").trim(),
  };
}

/** Drafts the properties of a magic item, each with its tier. */
export async function draftProperties(item: Item5e): Promise<Property[]> {
  const { readings, curse } = await readText(item);
  const curses: Property[] = curse ? [{ tier: "curse", text: curse }] : [];
  if (!isMagic(item)) return curses;
  const data = readData(item);
  const inData = (kind: Kind): boolean => data.some((reading) => reading.kind === kind);
  const text = readings.filter(
    ({ kind, text }) => !inData(kind) || !(DATA_FIRST.includes(kind) || (kind === "bonus" && !/\d/.test(text))),
  );
  const found = [...data.filter(({ kind }) => !text.some((reading) => reading.kind === kind)), ...text];
  const { rarity } = item.system;
  const basics = [
    rarity ? t("identify-items.draft.rarity", { rarity: rarityLabel(rarity) }) : t("identify-items.draft.magic"),
    ...(magicOf(item).needsAttunement ? [t("identify-items.draft.attunement")] : []),
  ];
  // An item that does something which no pattern found must not be known from its rarity alone.
  if (!found.length) found.push({ kind: "other", tier: "unique", text: t("identify-items.draft.power") });
  const all = [...basics.map((text) => ({ tier: "minor" as Tier, text })), ...found];
  const ofTier = (tier: Tier): Property[] =>
    [...new Set(all.filter((one) => one.tier === tier).map(({ text }) => text))].map((text) => ({ tier, text }));
  return [...ofTier("minor"), ...ofTier("major"), ...ofTier("unique"), ...curses];
}

export async function studyOf(item: Item5e): Promise<ItemRecord> {
  return studyFlag.get(item) ?? { key: foundry.utils.randomID(), properties: await draftProperties(item) };
}
