// What the initiative scenarios share.
import { onTestFinished } from "vitest";
import { cleric, fighter, goblin, ogre, rogue } from "../../fixtures/creatures.js";
import { ana, gm, table } from "../../support/table.js";

const KINDS = { Ilsa: fighter, Pim: rogue, Oren: cleric, Ogre: ogre };

/** Places a creature by name. Ilsa, Pim and Oren are Ana's unless `owners` says otherwise; any other name is a goblin. */
export async function placeNamed(name, { owners = {}, changes = {}, tokens = {} } = {}) {
  const at = [3 * gm.canvas.scene.tokens.size, 0];
  if (!KINDS[name]) return table.place(gm.game.actors.getName("Goblin") ?? goblin(), { name, at, ...tokens[name] });
  const owner = name === "Ogre" ? undefined : (owners[name] ?? ana);
  return table.place(KINDS[name](changes[name]), { owner, at, ...tokens[name] });
}

/** Starts a fight from `{ name: initiative }`. */
export async function fightOf(initiatives, { start, ...options } = {}) {
  const pairs = [];
  for (const [name, initiative] of Object.entries(initiatives))
    pairs.push([await placeNamed(name, options), initiative]);
  return table.fight(pairs, { start });
}

export const combatant = (name, seat = gm) => seat.game.combat.combatants.getName(name, { strict: true });
export const current = (seat = gm) => seat.game.combat.combatant?.name;
export const fill = (name, seat = gm) => seat.do(seat.api.fillSlot(combatant(name, seat)));
export const next = (seat = gm) => seat.do(seat.game.combat.nextTurn());
export async function skip(turns) {
  for (let turn = 0; turn < turns; turn++) await next();
}
export const order = (seat = gm) => seat.game.combat.turns.map(({ name, initiative }) => `${name} ${initiative}`);
export const starts = (turns) => turns.filter((event) => event.startsWith("start")).map((event) => event.slice(6));
export const back = () => gm.do(gm.game.combat.previousTurn());
export const row = (name, seat) => seat.get(`#combat li[data-combatant-id="${combatant(name).id}"]`);

/** The open slot's title in a user's tracker, or null. */
export const openSlot = (seat = gm) => seat.find("#combat .hr-slot-title strong")?.textContent ?? null;

/** The turn starts and ends that the system acts on, as "start Name" and "end Name". */
export function recordTurns(...seats) {
  const log = [];
  for (const { Hooks } of seats.length ? seats : [gm]) {
    const id = Hooks.on("dnd5e.preCombatRecovery", ({ name }, periods) => {
      if (periods.includes("turnEnd")) log.push(`end ${name}`);
      if (periods.includes("turnStart")) log.push(`start ${name}`);
    });
    onTestFinished(() => Hooks.off("dnd5e.preCombatRecovery", id));
  }
  return log;
}
