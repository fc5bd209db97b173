// The state of play as a GM's client has it, in a form that two runs of one deed can be compared by.
import { table } from "../support/table.js";
import { ID } from "./campaign.js";
import { controls, nameOf } from "./screen.js";

/** What requests and turn events leave behind, which is no part of the game. */
const BOOKKEEPING = ["request", "answer", "withdrawn", "turnsHeard", "lastTurnSeen", "fighters"];

/** Each value by its dotted path. A count of 0 is as none, and the ids that each run makes up are all alike. */
function leavesOf(value, path) {
  if (!value || BOOKKEEPING.includes(path.at(-1))) return [];
  if (typeof value === "object")
    return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
  if (/^(\[[{"\]]|\{["}])/.test(value)) return leavesOf(JSON.parse(value), path);
  return [[path.join("."), String(value).replace(/\b[a-zA-Z0-9]{16}\b/g, "id")]];
}

/** The system sets it in a write of its own, after the hit points. */
const withoutBloodied = (names) =>
  [...names]
    .filter((name) => !/^bloodied$/i.test(name))
    .sort()
    .join();

const byName = (documents, describe) => Object.fromEntries(documents.map((one) => [one.name, describe(one)]));

function creature({ system, statuses, effects, items, flags }) {
  const { hp, death, exhaustion, inspiration } = system.attributes;
  return {
    hp: hp.value,
    tally: [death?.success, death?.failure],
    exhaustion,
    inspiration,
    currency: system.currency,
    slots: Object.values(system.spells).map(({ value }) => value),
    statuses: withoutBloodied(statuses),
    effects: withoutBloodied(effects.map(({ name }) => name)),
    items: byName(items, (item) => ({
      quantity: item.system.quantity,
      spent: item.system.uses?.spent,
      flags: item.flags[ID],
    })),
    flags: flags[ID],
  };
}

/** A setting that is one of a list is registered only once it is read. */
function settingsOf({ settings }) {
  const defaults = [...settings].map(([key, setting]) => [key, setting.default]);
  const stored = Object.entries(table.world.data.settings).map(([key, json]) => [key, JSON.parse(json)]);
  const ours = [...defaults, ...stored].filter(([key]) => key.startsWith(`${ID}.`) && !key.includes("@"));
  return Object.fromEntries(ours.map(([key, value]) => [key.slice(ID.length + 1), value]));
}

/** Sheets, points, the fight and the module's settings. */
export function stateOf({ game, canvas }) {
  const { combat, settings } = game;
  const state = {
    creatures: byName(canvas.scene.tokens.contents, ({ actor }) => creature(actor)),
    users: byName(game.users.contents, ({ flags }) => flags[ID]),
    fight: combat && {
      turn: `${combat.round} ${combat.combatant?.name}`,
      order: combat.turns.map(({ name, initiative, defeated }) => `${name} ${initiative} ${defeated}`),
      flags: combat.flags[ID],
    },
    settings: settingsOf(settings),
  };
  return Object.fromEntries(leavesOf(state, []));
}

/** The module's cards, and what can be pressed in the chat. */
export const chatOf = (seat) => ({
  cards: seat
    .all(".chat-log [data-card]")
    .map(({ dataset }) => dataset.card)
    .sort(),
  controls: controls(seat, ".chat-log [data-hr-action]")
    .map(nameOf)
    .filter((name) => !/explain$/.test(name))
    .sort(),
});

/** Each of the module's buttons in a user's chat log, with the id of its card. */
export const buttonsInChat = (seat) =>
  controls(seat, '.chat-log [data-hr-action]:not([data-hr-action="explain"])').map(
    (control) => `${nameOf(control)} on ${control.closest("[data-message-id]").dataset.messageId}`,
  );
