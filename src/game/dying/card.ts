// The line in the chat that tells of a step and carries its Undo.
import { Card } from "../../core/cards/card";
import type { Consequence } from "../../core/consequences/consequence";
import { undoableWritesOn } from "../../core/consequences/finding";
import { canRevertHere, rollsDeathSaves } from "../../dnd5e/death";
import type { Creature } from "../../dnd5e/documents";
import { fieldNear, valueOf } from "../../foundry/actions";
import { gmIds, ownerIds } from "../../foundry/messages";
import * as s from "../../foundry/schema";
import { listOf, t } from "../../foundry/text";
import { nameAndAudienceOf, nameOf } from "../creatures/names";
import { readTotal } from "../rolls/roll-requests";
import { correctDamage, guessedDamage } from "./correction";
import { dyingOptionsOf } from "./options";
import { audienceOfFall, type FallRecord } from "./record";
import type { News } from "./state-machine";

export const fallCard = new Card({
  kind: "fall",
  schema: s.object({
    text: s.string(),
    grave: s.boolean(),
    /** On the card of a fall whose damage was a guess. */
    guessed: s.optional(s.object({ actor: s.string(), step: s.string() })),
    /** On the card of the monsters that one damage card has killed: that card's id, and their names. */
    slain: s.optional(s.object({ by: s.string(), names: s.list(s.string()) })),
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
  "sameHit",
] as const satisfies News[];

/** Those who hear of it; undefined for the GMs alone. */
function hearersOf(
  actor: Creature,
  told: News,
  { fall, roll }: FallRecord,
): ReturnType<typeof nameAndAudienceOf> | undefined {
  const owners = { name: nameOf(actor, "owners"), whisper: ownerIds(actor) };
  if (told === "warded" || told === "lostShape") return owners;
  if (told === "fell" || told === "knockedOut" || roll || !rollsDeathSaves(actor)) return undefined;
  if (told === "sameHit") return dyingOptionsOf(actor).seenBy === "gm" ? undefined : owners;
  if (told !== "hurt" && told !== "hurtBadly") return nameAndAudienceOf(actor);
  return { gm: undefined, owners, everyone: audienceOfFall(actor, fall) }[dyingOptionsOf(actor).seenBy];
}

function slainText(names: string[]): string {
  const counted = [...new Set(names)].map((name) => {
    const count = names.filter((other) => other === name).length;
    return count > 1 ? t("falling.several", { name, count }) : name;
  });
  return t("falling.slain", { names: listOf(counted) });
}

/** The monsters that one blast kills share a card, and its Undo. Returns whether there was a card to share. */
function addToSlain(consequence: Consequence, by: string, name: string): boolean {
  const card = fallCard.all().findLast((each) => fallCard.readTrusted(each)?.slain?.by === by);
  const earlier = fallCard.read(card)?.slain;
  if (!card || !earlier || !undoableWritesOn(card).length) return false;
  const slain = { by, names: [...earlier.names, name] };
  const text = slainText(slain.names);
  consequence.shareUndoWith(card).afterCommit(() => fallCard.write(card, { text, slain, grave: true }, text));
  return true;
}

/** A death save is no news by itself. If more follows from it, the GMs get a line on which that can be undone. */
function tellTally(consequence: Consequence, actor: Creature, { fall, cause }: FallRecord): void {
  if (!game.user.isGM || !["save", "tally"].includes(cause) || consequence.hasCard || !consequence.leadsToMore) return;
  const text = t("falling.tally", {
    name: nameOf(actor, "owners"),
    successes: fall.successes,
    failures: fall.failures,
  });
  consequence.postCard(fallCard, { text, grave: false }, { summary: text, whisper: gmIds() });
}

export function planFallCard(consequence: Consequence, actor: Creature, record: FallRecord): void {
  const { news, blow } = record;
  const told = TOLD.find((candidate) => news.includes(candidate));
  if (!told) return tellTally(consequence, actor, record);
  const hearers = hearersOf(actor, told, record);
  // A line for the GMs alone is there for its Undo. A player would see their own whisper.
  if (!hearers && (!game.user.isGM || (consequence.hasCard && !blow?.isGuess))) return;
  const { name, whisper } = hearers ?? { name: nameOf(actor, "owners"), whisper: gmIds() };
  const lines = [t(`falling.${told}`, { name, excess: blow?.excess, amount: record.hit?.amount })];
  if (told === "lostShape" && !canRevertHere(actor)) lines.push(t("falling.revertByHand"));
  const text = lines.join(" ");
  const guessed = blow?.isGuess && told === "fell" ? { actor: actor.uuid, step: record.id } : undefined;
  const grave = news.includes("died");
  const by = grave && !rollsDeathSaves(actor) ? blow?.card : undefined;
  if (by && addToSlain(consequence, by, name)) return;
  consequence.postCard(
    fallCard,
    { text, guessed, grave, slain: by ? { by, names: [name] } : undefined },
    { summary: text, whisper },
  );
}
