// The state of play as a GM's client has it, in a form that two runs of one deed can be compared by.
import { table } from "../support/table.js";
import { ID } from "./campaign.js";
import { controls, nameOf } from "./screen.js";

/** What requests and turn events leave behind, which is no part of the game. */
const BOOKKEEPING = ["request", "answer", "withdrawn", "turnsHeard"];

const storedSettings = () =>
  Object.entries(table.world.data.settings)
    .filter(([key]) => key.startsWith(`${ID}.`) && !key.includes("@"))
    .map(([key, json]) => [key.slice(ID.length + 1), JSON.parse(json)]);

const isBlank = (value) => !value || (typeof value === "object" && !Object.keys(value).length);

/** Without the ids that each run makes up, and with nothing for a count of 0 or an empty list. */
function plain(value) {
  if (typeof value === "string")
    return /^[[{]/.test(value) ? plain(JSON.parse(value)) : value.replace(/\b[a-zA-Z0-9]{16}\b/g, "id");
  if (!value || typeof value !== "object") return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, plain(inner)]);
  return Object.fromEntries(entries.filter(([key, inner]) => !isBlank(inner) && !BOOKKEEPING.includes(key)));
}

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
    statuses: [...statuses].sort().join(),
    effects: effects
      .map(({ name }) => name)
      .sort()
      .join(),
    items: byName(items, (item) => ({
      quantity: item.system.quantity,
      spent: item.system.uses?.spent,
      flags: item.flags[ID],
    })),
    flags: flags[ID],
  };
}

/** Sheets, points, the fight and the module's settings. */
export function stateOf({ game, canvas }) {
  const { combat, settings } = game;
  const keys = [...settings.settings.keys()]
    .filter((key) => key.startsWith(`${ID}.`))
    .map((key) => key.slice(ID.length + 1));
  return plain({
    creatures: byName(canvas.scene.tokens.contents, ({ actor }) => creature(actor)),
    users: byName(game.users.contents, ({ flags }) => flags[ID]),
    fight: combat && {
      turn: `${combat.round} ${combat.combatant?.name}`,
      order: combat.turns.map(({ name, initiative, defeated }) => `${name} ${initiative} ${defeated}`),
      flags: combat.flags[ID],
    },
    // A setting of a list is registered only once it has been asked for.
    settings: Object.fromEntries([...storedSettings(), ...keys.map((key) => [key, settings.get(ID, key)])]),
  });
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
