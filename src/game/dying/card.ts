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
import type { Outcome } from "./state-machine";

export const fallCard = new Card({
  kind: "fall",
  schema: s.object({
    text: s.string(),
    /** True if the card reports a death. */
    grave: s.boolean(),
    /** Set if a user typed 0 hit points, so that the real damage is unknown and the GM may correct it. */
    guessed: s.optional(s.object({ actor: s.string(), step: s.string() })),
    /** Set if one damage roll killed several monsters. `by` is the id of that roll's card. */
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

/** The card reports the first of these that happened. */
const REPORTED = [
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
] as const satisfies Outcome[];

/** Returns who is told about a step, or undefined if only the GMs are. */
function recipientsOf(
  actor: Creature,
  reported: Outcome,
  { fall, roll }: FallRecord,
): ReturnType<typeof nameAndAudienceOf> | undefined {
  const owners = { name: nameOf(actor, "owners"), whisper: ownerIds(actor) };
  if (reported === "warded" || reported === "lostShape") return owners;
  const isForGMsOnly = reported === "fell" || reported === "knockedOut" || !!roll || !rollsDeathSaves(actor);
  if (isForGMsOnly) return undefined;
  if (reported === "sameHit") return dyingOptionsOf(actor).seenBy === "gm" ? undefined : owners;
  if (reported !== "hurt" && reported !== "hurtBadly") return nameAndAudienceOf(actor);
  return { gm: undefined, owners, everyone: audienceOfFall(actor, fall) }[dyingOptionsOf(actor).seenBy];
}

function slainText(names: string[]): string {
  const counted = [...new Set(names)].map((name) => {
    const count = names.filter((other) => other === name).length;
    return count > 1 ? t("falling.several", { name, count }) : name;
  });
  return t("falling.slain", { names: listOf(counted) });
}

/** Monsters that die from one damage roll share a card and its Undo. Returns false if there is no card to share yet. */
function addToSlain(consequence: Consequence, by: string, name: string): boolean {
  const card = fallCard.all().findLast((each) => fallCard.readTrusted(each)?.slain?.by === by);
  const earlier = fallCard.read(card)?.slain;
  if (!card || !earlier || !undoableWritesOn(card).length) return false;
  const slain = { by, names: [...earlier.names, name] };
  const text = slainText(slain.names);
  consequence.shareUndoWith(card).afterCommit(() => fallCard.write(card, { text, slain, grave: true }, text));
  return true;
}

/** A death save gets no card by itself. If it has further results, the GMs get a card so that they can undo them. */
function planTallyCard(consequence: Consequence, actor: Creature, { fall, cause }: FallRecord): void {
  if (!game.user.isGM || !["save", "tally"].includes(cause) || consequence.hasCard || !consequence.hasFollowUp) return;
  const text = t("falling.tally", {
    name: nameOf(actor, "owners"),
    successes: fall.successes,
    failures: fall.failures,
  });
  consequence.postCard(fallCard, { text, grave: false }, { summary: text, whisper: gmIds() });
}

export function planFallCard(consequence: Consequence, actor: Creature, record: FallRecord): void {
  const { news, blow } = record;
  const reported = REPORTED.find((candidate) => news.includes(candidate));
  if (!reported) return planTallyCard(consequence, actor, record);
  const recipients = recipientsOf(actor, reported, record);
  // A card for the GMs alone only exists for its Undo button. A player cannot post it, as they would see it too.
  if (!recipients && (!game.user.isGM || (consequence.hasCard && !blow?.isGuess))) return;
  const { name, whisper } = recipients ?? { name: nameOf(actor, "owners"), whisper: gmIds() };
  const lines = [t(`falling.${reported}`, { name, excess: blow?.excess, amount: record.hit?.amount })];
  if (reported === "lostShape" && !canRevertHere(actor)) lines.push(t("falling.revertByHand"));
  const text = lines.join(" ");
  const guessed = blow?.isGuess && reported === "fell" ? { actor: actor.uuid, step: record.id } : undefined;
  const isDeath = news.includes("died");
  const damageCardId = isDeath && !rollsDeathSaves(actor) ? blow?.card : undefined;
  if (damageCardId && addToSlain(consequence, damageCardId, name)) return;
  consequence.postCard(
    fallCard,
    { text, guessed, grave: isDeath, slain: damageCardId ? { by: damageCardId, names: [name] } : undefined },
    { summary: text, whisper },
  );
}
