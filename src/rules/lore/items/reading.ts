// Sorts the sentences of an item's description into properties. It knows the English of the system's own items; in
// any other text, what it cannot place is a unique property, for the GM to move.
import { classify, isAboutRules, type Kind } from "./sentences";
import type { Tier } from "./properties";

export interface Reading {
  kind: Kind;
  tier: Tier;
  text: string;
}

/** "Requires attunement by a wizard". */
const ATTUNEMENT_LIMIT = /requires attunement (by [^)]+)/i;

/** The line under an item's name, such as "Wand, rare", says only what the data does. */
const TYPE_LINES = [
  /^[^.]{0,160}\b(common|uncommon|rare|legendary|artifact|rarity varies|requires attunement)\b[^.]*$/i,
  /^[^.]*\. \w+ \(requires attunement\)$/i,
];
const PARAGRAPHS_BEFORE_TEXT = 3;

/** Up to four words and a full stop that open a paragraph: "Regaining Charges." */
const RUN_IN_HEADING = /^((?:[\w'’-]+ ?){1,4}\.) (?=[A-Z])/;
const SENTENCE_BREAK = /(?<=[.!?])\s+(?=[A-Z])/;

/** "In addition, you can…" */
const NEW_SUBJECT = /^(In addition|Also|Additionally|You also)\b/i;
/** "If you expend the last charge, roll a d20. On a 1, it crumbles." */
const MORE_ON_CHARGES = /^(On a|If you expend)|regain/i;

/** Whether a sentence of no known kind says more about the property before it. */
function elaborates(sentence: string, previous: Reading): boolean {
  if (NEW_SUBJECT.test(sentence) || previous.kind === "bonus") return false;
  return previous.kind !== "charges" || MORE_ON_CHARGES.test(sentence);
}

function belongsWith(sentence: Reading, previous: Reading): boolean {
  if (sentence.kind === "other" && elaborates(sentence.text, previous)) return true;
  // The unique powers of one paragraph are learnt together.
  return sentence.tier === previous.tier && (sentence.tier === "unique" || sentence.kind === previous.kind);
}

function readParagraph(paragraph: string): Reading[] {
  const heading = RUN_IN_HEADING.exec(paragraph)?.[1];
  const body = paragraph.slice(heading?.length).trim();
  const readings: Reading[] = [];
  for (const text of body.split(SENTENCE_BREAK)) {
    const sentence = { ...classify(text), text };
    const previous = readings.at(-1);
    if (previous && belongsWith(sentence, previous)) {
      previous.text += ` ${text}`;
      if (previous.kind === "other") previous.kind = sentence.kind;
    } else if (sentence.kind !== "other" || isAboutRules(text)) readings.push(sentence);
  }
  const [first] = readings;
  if (first && heading) first.text = `${heading} ${first.text}`;
  return readings;
}

export function readDescription(paragraphs: string[]): Reading[] {
  return paragraphs.flatMap((paragraph, index): Reading[] => {
    const limit = ATTUNEMENT_LIMIT.exec(paragraph)?.[1];
    if (limit) return [{ kind: "attunement", tier: "major", text: limit }];
    const isTypeLine = index < PARAGRAPHS_BEFORE_TEXT && TYPE_LINES.some((line) => line.test(paragraph));
    return isTypeLine ? [] : readParagraph(paragraph);
  });
}
