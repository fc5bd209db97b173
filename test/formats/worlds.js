// Opens the worlds that earlier releases stored, and plays on in them.
import { readFileSync } from "node:fs";
import { dice, DND5E, gm, REAL, table } from "../support/table.js";

export const storedText = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** Such as "1/fight", as it was played on this pairing's dnd5e. */
export function storedWorld(name) {
  const text = storedText(`${name}.dnd5e-${DND5E}.json`);
  // The real system does not have the miniature's pictures.
  return JSON.parse(REAL ? text.replaceAll(/dnd5e\/icons\/\w+\.svg/g, "dnd5e/icons/svg/items/loot.svg") : text);
}

/** Puts a world on the server. The GM's client starts afresh, and then the players join. */
export async function openWorld(data, ...players) {
  for (const seat of table.online) seat.disconnect();
  table.world.data = data;
  await gm.reload();
  for (const player of players) await player.join();
}

/** A creature's token on the scene, or else its actor. */
export const named = (name, seat = gm) =>
  seat.canvas.scene.tokens.getName(name) ?? seat.game.actors.getName(name, { strict: true });

export const actorNamed = (name, seat = gm) => seat.actor(named(name, seat));

export async function typeTotal(card, total) {
  await gm.fill("input", String(total), card);
  await gm.click('[data-hr-action="type"]', card);
}

/** Accepts what the open roll dialog suggests. */
export async function confirmRoll(seat, ...faces) {
  dice(...faces);
  await seat.click(".roll-configuration button[autofocus]");
}
