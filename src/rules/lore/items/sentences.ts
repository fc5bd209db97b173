import type { Tier } from "./properties";

export interface Reading {
  kind: PropertyKind;
  tier: Tier;
  text: string;
}

export type PropertyKind =
  "attunement" | "status" | "defence" | "dice" | "spells" | "ability" | "bonus" | "charges" | "other";

const ABILITIES = "Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma";
const CONDITIONS =
  "blinded|charmed|deafened|frightened|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious";

/** The first category that matches wins. The comment above each is an example of what it matches. */
const CATEGORIES: { kind: PropertyKind; tier: Tier; patterns: RegExp[] }[] = [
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

export function classify(text: string): Reading {
  const category = CATEGORIES.find(({ patterns }) => patterns.some((pattern) => pattern.test(text)));
  return { text, kind: category?.kind ?? "other", tier: category?.tier ?? "unique" };
}

const WORDS_OF_RULES =
  /\b(you|your|creatures?|wearer|action|damage|feet|pounds|DC|spell|magically|(dis)?advantage|\d+d\d+)\b/i;

/** Leaves out sentences that only describe appearance or introduce a list. */
export const isAboutRules = (sentence: string): boolean => WORDS_OF_RULES.test(sentence) && !sentence.endsWith(":");
