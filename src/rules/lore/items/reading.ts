// Parses an item's description into properties. The patterns match the English of dnd5e's own items. Anything they do
// not recognize becomes a unique property, which the GM can move to another tier.
import { classify, isAboutRules, type Reading } from "./sentences";

/** Matches "Requires attunement by a wizard". */
const ATTUNEMENT_LIMIT = /requires attunement (by [^)]+)/i;

/** Matches the line under an item's name, such as "Wand, rare", which only repeats the item's data. */
const TYPE_LINES = [
  /^[^.]{0,160}\b(common|uncommon|rare|legendary|artifact|rarity varies|requires attunement)\b[^.]*$/i,
  /^[^.]*\. \w+ \(requires attunement\)$/i,
];
const PARAGRAPHS_BEFORE_TEXT = 3;

/** Matches up to four words and a full stop at the start of a paragraph, such as "Regaining Charges." */
const RUN_IN_HEADING = /^((?:[\w'’-]+ ?){1,4}\.) (?=[A-Z])/;
const SENTENCE_BREAK = /(?<=[.!?])\s+(?=[A-Z])/;

const NEW_SUBJECT = /^(In addition|Also|Additionally|You also)\b/i;
/** Matches both sentences of "If you expend the last charge, roll a d20. On a 1, it crumbles." */
const MORE_ON_CHARGES = /^(On a|If you expend)|regain/i;

function continues(sentence: string, previous: Reading): boolean {
  if (NEW_SUBJECT.test(sentence) || previous.kind === "bonus") return false;
  return previous.kind !== "charges" || MORE_ON_CHARGES.test(sentence);
}

function belongsWith(sentence: Reading, previous: Reading): boolean {
  if (sentence.kind === "other" && continues(sentence.text, previous)) return true;
  // The unique powers in one paragraph are learned together.
  return sentence.tier === previous.tier && (sentence.tier === "unique" || sentence.kind === previous.kind);
}

function readParagraph(paragraph: string): Reading[] {
  const heading = RUN_IN_HEADING.exec(paragraph)?.[1];
  const body = paragraph.slice(heading?.length).trim();
  const properties: Reading[] = [];
  for (const text of body.split(SENTENCE_BREAK)) {
    const sentence = classify(text);
    const previous = properties.at(-1);
    if (previous && belongsWith(sentence, previous)) {
      previous.text += ` ${text}`;
      if (previous.kind === "other") previous.kind = sentence.kind;
    } else if (sentence.kind !== "other" || isAboutRules(text)) properties.push(sentence);
  }
  const [first] = properties;
  if (first && heading) first.text = `${heading} ${first.text}`;
  return properties;
}

export function readDescription(paragraphs: string[]): Reading[] {
  return paragraphs.flatMap((paragraph, index): Reading[] => {
    const limit = ATTUNEMENT_LIMIT.exec(paragraph)?.[1];
    if (limit) return [{ kind: "attunement", tier: "major", text: limit }];
    const isTypeLine = index < PARAGRAPHS_BEFORE_TEXT && TYPE_LINES.some((line) => line.test(paragraph));
    return isTypeLine ? [] : readParagraph(paragraph);
  });
}
