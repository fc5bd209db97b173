// The line in the chat that tells of a step and carries its Undo.
import { canRevertHere, rollsDeathSaves } from "../../dnd5e/death";
import type { Creature, Message5e } from "../../dnd5e/documents";
import { fieldNear, valueOf } from "../../foundry/actions";
import { gmIds, ownerIds } from "../../foundry/messages";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { Card } from "../cards/card";
import type { Consequence } from "../consequences/consequence";
import { recordFlag as consequenceFlag } from "../consequences/record";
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
    /** The UUID of the creature, on the card of the blow that took it to 0. */
    felled: s.optional(s.string()),
  }),
  icon: "fa-heart-pulse",
  template: "dying/line",
  view: ({ felled, ...line }, message) => ({
    ...line,
    guess: game.user.isGM && felled && cardOfFall(felled) === message && guessedDamage(felled),
  }),
  actions: ({ felled = "" }) => ({
    correct: (button) =>
      correctDamage({ actor: felled, amount: readTotal(valueOf(fieldNear(button, ".hr-card", "amount"))) }),
  }),
});

/** The card of the blow that last took a creature to 0. */
export const cardOfFall = (uuid: string): Message5e | undefined =>
  fallCard
    .all()
    .findLast((card) => fallCard.read(card)?.felled === uuid && consequenceFlag.get(card)?.state === "done");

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
  const { news, blow, cause } = record;
  const told = TOLD.find((candidate) => news.includes(candidate));
  if (!told) return;
  const hearers = hearersOf(actor, told, record);
  // A line for the GMs alone is there for its Undo. A player would see their own whisper.
  if (!hearers && (!game.user.isGM || (consequence.isTold && !blow?.isGuess))) return;
  const { name, whisper } = hearers ?? { name: nameOf(actor, "owners"), whisper: gmIds() };
  const lines = [t(`falling.${told}`, { name, excess: blow?.excess })];
  if (told === "lostShape" && !canRevertHere(actor)) lines.push(t("falling.revertByHand"));
  const text = lines.join(" ");
  const felled = blow && cause === "damage" ? actor.uuid : undefined;
  consequence.tell(fallCard, { text, felled, grave: news.includes("died") }, { summary: text, whisper });
}
