// How a fall shows: statuses, the tracker, and a line in the chat.
import { rollsDeathSaves } from "../../dnd5e/death";
import type { Creature } from "../../dnd5e/documents";
import { Flag, update } from "../../foundry/flags";
import { gmIds } from "../../foundry/messages";
import { t } from "../../foundry/text";
import { Card } from "../cards/card";
import { audienceOf, nameOf } from "../creatures/names";
import { AT_DEATHS_DOOR, isUnconscious, type Fall, type News } from "./account";
import type { FallRecord } from "./record";
import * as s from "../../foundry/schema";

/** On a combatant that counts as defeated only because it was knocked out. */
const knockedOutFlag = new Flag("knockedOut", s.boolean());

/** The creatures whose statuses this client is setting, as against a person setting them. */
export const beingMarked = new WeakSet<Creature>();

async function markCombatants(actor: Creature, knockedOut: boolean): Promise<void> {
  for (const combatant of game.combats.contents.flatMap((combat) => combat.combatants.contents)) {
    if (combatant.actor !== actor || !!knockedOutFlag.get(combatant) === knockedOut) continue;
    await update(combatant, { defeated: knockedOut, [knockedOutFlag.path]: knockedOut });
  }
}

/** Another module may be setting the same status at this moment, and Foundry refuses whichever write comes second. */
async function setStatus(actor: Creature, id: string, active: boolean): Promise<void> {
  try {
    await actor.toggleStatusEffect(id, { active, overlay: id === "dead" });
  } catch (error) {
    if (actor.statuses.has(id) !== active) throw error;
  }
}

export async function markFall(actor: Creature, fall: Fall): Promise<void> {
  const isDead = fall.phase === "dead";
  const wanted = { stable: fall.phase === "stable", [AT_DEATHS_DOOR]: fall.atDoor, unconscious: isUnconscious(fall) };
  beingMarked.add(actor);
  try {
    if (isDead !== actor.statuses.has("dead")) await setStatus(actor, "dead", isDead);
    // Even where a spell gives the same status, as the spell may end first.
    for (const [id, active] of Object.entries(wanted)) {
      if (active || actor.statuses.has(id)) await setStatus(actor, id, active);
    }
    if (game.user.isGM) await markCombatants(actor, fall.knockedOut);
  } finally {
    beingMarked.delete(actor);
  }
}

const fallCard = new Card<{ text: string; grave: boolean }>({
  kind: "fall",
  icon: "fa-heart-pulse",
  template: "dying/line",
  view: (data) => data,
});

/** The most telling first. */
const LINES: [News, (name: string) => string][] = [
  ["killedOutright", (name) => t("falling.killedOutright", { name })],
  ["died", (name) => t("falling.died", { name })],
  ["stabilised", (name) => t("falling.stabilised", { name })],
  ["woke", (name) => t("falling.woke", { name })],
  ["hurtBadly", (name) => t("falling.hurtBadly", { name })],
  ["hurt", (name) => t("falling.hurt", { name })],
];

export async function tellFall(actor: Creature, { news, roll, secret }: FallRecord): Promise<void> {
  const [told, line] = LINES.find(([candidate]) => news.includes(candidate)) ?? [];
  // The system tells the outcome of a save that it has posted.
  if (!line || roll || !rollsDeathSaves(actor)) return;
  const isSecret = secret && (told === "hurt" || told === "hurtBadly");
  // An author sees their own whisper.
  if (isSecret && !game.user.isGM) return;
  const text = line(nameOf(actor));
  const whisper = isSecret ? gmIds() : audienceOf(actor);
  await fallCard.post({ text, grave: news.includes("died") }, { summary: text, whisper });
}
