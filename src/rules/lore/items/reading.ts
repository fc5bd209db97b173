// Sorts the sentences of an item's description into properties. It knows the English of the system's own items; in
// any other text, what it cannot place is a unique property, for the GM to move.
import type { Tier } from "./properties";

export type Kind = "attunement" | "status" | "defence" | "dice" | "spells" | "ability" | "bonus" | "charges" | "other";

export interface Reading {
  kind: Kind;
  tier: Tier;
  text: string;
}

const ABILITY = "(Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma)";
const CONDITIONS =
  "blinded|charmed|deafened|frightened|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious";

/** The first that matches decides. */
const PATTERNS: [Kind, Tier, RegExp][] = [
  ["status", "unique", new RegExp(`(saving throw|failed save).*\\b(${CONDITIONS})\\b`, "i")],
  ["defence", "unique", /\b(have|has|gains?|grants?( you)?) (resistance|immunity)|\bimmune to/i],
  ["dice", "major", /^When you hit with an attack (roll )?using this [\w ]+, the target takes an extra \d+d\d+/i],
  ["dice", "major", /^(This|The) [\w ]+ deals an extra \d+d\d+[\w ]* damage( to any \w+ it hits| on a hit)?\.$/i],
  ["dice", "unique", /\bextra \d+(d\d+)?\b[^.]*damage/i],
  ["spells", "major", /(?<!used )(\bto|\bcan|\bcan also) cast\b(?! (a|any) spell)|gain the effect of the .* spell/i],
  ["ability", "major", new RegExp(`your ${ABILITY}( score)? (is|changes to|increases by) \\d`, "i")],
  ["bonus", "minor", /^[^.]{0,70}\b(gain|have|grants) a (\+\d )?bonus (to|on) (?!.*and you)[\w ,+]{0,75}\.$/i],
  ["charges", "minor", /^(The|This|It)\b[\w' ]* (has|starts with|regains) [^.]*charges|last charge/i],
];

/** What a sentence must hold to be about the rules, and not only about looks. */
const MECHANICAL =
  /\b(you|your|creatures?|wearer|action|damage|feet|pounds|DC|spell|magically|(dis)?advantage|\d+d\d+)\b/i;

/** The line under an item's name, which the data covers. */
const TYPE_LINE =
  /^[^.]{0,160}\b(common|uncommon|rare|legendary|artifact|rarity varies|requires attunement)\b[^.]*$|^[^.]*\. \w+ \(requires attunement\)$/i;

const NEW_SUBJECT = /^(In addition|Also|Additionally|You also)\b/i;

function readParagraph(paragraph: string): Reading[] {
  const readings: Reading[] = [];
  // A run-in heading stays with the sentence that follows it.
  const heading = /^((?:[\w'’-]+ ?){1,4}\.) (?=[A-Z])/.exec(paragraph)?.[1];
  for (const sentence of paragraph
    .slice(heading?.length)
    .trim()
    .split(/(?<=[.!?])\s+(?=[A-Z])/)) {
    const [kind, tier] = PATTERNS.find(([, , pattern]) => pattern.test(sentence)) ?? (["other", "unique"] as const);
    const last = readings.at(-1);
    const goesOn =
      kind === "other" &&
      !NEW_SUBJECT.test(sentence) &&
      last?.kind !== "bonus" &&
      (last?.kind !== "charges" || /^(On a|If you expend)|regain/i.test(sentence));
    if (last && (goesOn || (last.tier === tier && (tier === "unique" || last.kind === kind)))) {
      last.text += ` ${sentence}`;
      if (last.kind === "other") last.kind = kind;
    } else if (kind !== "other" || (MECHANICAL.test(sentence) && !sentence.endsWith(":"))) {
      readings.push({ kind, tier, text: heading && !last ? `${heading} ${sentence}` : sentence });
    }
  }
  return readings;
}

export function readDescription(paragraphs: string[]): Reading[] {
  return paragraphs.flatMap((paragraph, index): Reading[] => {
    const condition = /requires attunement (by [^)]+)/i.exec(paragraph)?.[1];
    if (condition) return [{ kind: "attunement", tier: "major", text: condition }];
    return index < 3 && TYPE_LINE.test(paragraph) ? [] : readParagraph(paragraph);
  });
}
