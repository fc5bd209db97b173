// What one sentence of an item's description is about.
import type { Tier } from "./properties";

export type Kind = "attunement" | "status" | "defence" | "dice" | "spells" | "ability" | "bonus" | "charges" | "other";

interface Sort {
  kind: Kind;
  tier: Tier;
  patterns: RegExp[];
}

const ABILITIES = "Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma";
const CONDITIONS =
  "blinded|charmed|deafened|frightened|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious";

/** The first that matches decides. Each comment is a sentence that it takes. */
const SORTS: Sort[] = [
  // "The target must pass a saving throw or be stunned."
  { kind: "status", tier: "unique", patterns: [new RegExp(`(saving throw|failed save).*\\b(${CONDITIONS})\\b`, "i")] },
  // "You have resistance to cold damage."
  {
    kind: "defence",
    tier: "unique",
    patterns: [/\b(have|has|gains?|grants?( you)?) (resistance|immunity)/i, /\bimmune to/i],
  },
  // "This sword deals an extra 1d6 cold damage on a hit."
  {
    kind: "dice",
    tier: "major",
    patterns: [
      /^When you hit with an attack (roll )?using this [\w ]+, the target takes an extra \d+d\d+/i,
      /^(This|The) [\w ]+ deals an extra \d+d\d+[\w ]* damage( to any \w+ it hits| on a hit)?\.$/i,
    ],
  },
  // "A giant that it hits takes an extra 2d6 damage."
  { kind: "dice", tier: "unique", patterns: [/\bextra \d+(d\d+)?\b[^.]*damage/i] },
  // "You can cast Fly from it.", but not "It can be used to cast…" or "When you can cast a spell…"
  {
    kind: "spells",
    tier: "major",
    patterns: [/(?<!used )\b(to|can|can also) cast\b(?! (a|any) spell)/i, /gain the effect of the .* spell/i],
  },
  // "Your Strength is 19 while you wear it."
  {
    kind: "ability",
    tier: "major",
    patterns: [new RegExp(`your (${ABILITIES})( score)? (is|changes to|increases by) \\d`, "i")],
  },
  // "You gain a +1 bonus to saving throws.", where the sentence is short and grants nothing else.
  {
    kind: "bonus",
    tier: "minor",
    patterns: [/^[^.]{0,70}\b(gain|have|grants) a (\+\d )?bonus (to|on) (?!.*and you)[\w ,+]{0,75}\.$/i],
  },
  // "The wand has 7 charges."
  {
    kind: "charges",
    tier: "minor",
    patterns: [/^(The|This|It)\b[\w' ]* (has|starts with|regains) [^.]*charges/i, /last charge/i],
  },
];

export function classify(sentence: string): { kind: Kind; tier: Tier } {
  const sort = SORTS.find(({ patterns }) => patterns.some((pattern) => pattern.test(sentence)));
  return { kind: sort?.kind ?? "other", tier: sort?.tier ?? "unique" };
}

const WORDS_OF_RULES =
  /\b(you|your|creatures?|wearer|action|damage|feet|pounds|DC|spell|magically|(dis)?advantage|\d+d\d+)\b/i;

/** Not so one that is about looks alone, or that leads into a list. */
export const isAboutRules = (sentence: string): boolean => WORDS_OF_RULES.test(sentence) && !sentence.endsWith(":");
