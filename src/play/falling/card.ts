// The line in the chat that tells of a step and carries its Undo.
import { canRevertHere, rollsDeathSaves } from "../../dnd5e/death";
import type { Creature } from "../../dnd5e/documents";
import { fieldNear, valueOf } from "../../foundry/actions";
import { gmIds, ownerIds } from "../../foundry/messages";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { Card } from "../cards/card";
import type { Consequence } from "../consequences/consequence";
import { nameOf, newsOf } from "../creatures/names";
import { readTotal } from "../requests/ask";
import type { News } from "./account";
import { correctDamage, guessedDamage } from "./correction";
import { newsOfFall, type FallRecord } from "./record";
import { termsOf } from "./terms";

export const fallCard = new Card({
  kind: "fall",
  schema: s.object({
    text: s.string(),
    grave: s.boolean(),
    /** On the card of a fall whose damage was a guess. */
    guessed: s.optional(s.object({ actor: s.string(), step: s.string() })),
  }),
  icon: "fa-heart-pulse",
  template: "dying/line",
  view: ({ guessed, ...line }) => ({
    ...line,
    guess: game.user.isGM && guessed && guessedDamage(guessed.actor, guessed.step),
  }),
  actions: ({ guessed }) => ({
    correct(button) {
      const amount = readTotal(valueOf(fieldNear(button, ".hr-card", "amount")));
      return guessed && correctDamage({ ...guessed, amount });
    },
  }),
});

/** The most telling first. */
const TOLD = [
  "killedOutright",
  "died",
  "stabilised",
  "woke",
  "hurtBadly",
  "hurt",
  "lostShape",
  "warded",
  "knockedOut",
  "fell",
] as const satisfies News[];

/** Those who hear of it; undefined for the GMs alone. */
function hearersOf(actor: Creature, told: News, { fall, roll }: FallRecord): ReturnType<typeof newsOf> | undefined {
  const owners = { name: nameOf(actor, "owners"), whisper: ownerIds(actor) };
  if (told === "warded" || told === "lostShape") return owners;
  if (told === "fell" || told === "knockedOut" || roll || !rollsDeathSaves(actor)) return undefined;
  if (told !== "hurt" && told !== "hurtBadly") return newsOf(actor);
  return { gm: undefined, owners, everyone: newsOfFall(actor, fall) }[termsOf(actor).seenBy];
}

export function tellIn(consequence: Consequence, actor: Creature, record: FallRecord): void {
  const { news, blow } = record;
  const told = TOLD.find((candidate) => news.includes(candidate));
  if (!told) return;
  const hearers = hearersOf(actor, told, record);
  // A line for the GMs alone is there for its Undo. A player would see their own whisper.
  if (!hearers && (!game.user.isGM || (consequence.isTold && !blow?.isGuess))) return;
  const { name, whisper } = hearers ?? { name: nameOf(actor, "owners"), whisper: gmIds() };
  const lines = [t(`falling.${told}`, { name, excess: blow?.excess })];
  if (told === "lostShape" && !canRevertHere(actor)) lines.push(t("falling.revertByHand"));
  const text = lines.join(" ");
  const guessed = blow?.isGuess && told === "fell" ? { actor: actor.uuid, step: record.id } : undefined;
  consequence.tell(fallCard, { text, guessed, grave: news.includes("died") }, { summary: text, whisper });
}
