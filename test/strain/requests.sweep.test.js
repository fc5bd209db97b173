// Requests as the active GM receives them: written straight onto a User, past every check on the sender's client.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cleric, fighter } from "../fixtures/creatures.js";
import { raising } from "../fixtures/dying.js";
import { ana, ben, gm, NO_DIALOG, table } from "../support/table.js";
import { ID, layCampaign } from "./campaign.js";
import { STORIES } from "./request-cases.js";

const JUNK = [undefined, null, -1.5, "__proto__", ["x"], {}];

let sent = 0;

const write = (seat, request, user = seat.game.user) => seat.do(user.update({ [`flags.${ID}.request`]: request }));

/** Resolves to the refusal, if any, and whether anything was written but the request and its answer. */
async function send(seat, name, data) {
  const id = `request ${++sent}`;
  table.world.writes.length = 0;
  await write(seat, JSON.stringify({ id, name, data }));
  const answer = JSON.parse(seat.game.user.flags[ID].answer);
  expect(answer.id).toBe(id);
  return { refusal: answer.refusal, changed: table.world.writes.length > 2 };
}

/** The data with junk in place of the whole, and of each field at any depth. */
function spoil(data, { free = [], optional = [] }) {
  const junk = JUNK.filter((value) => JSON.stringify(value) !== JSON.stringify(data));
  if (typeof data !== "object" || !data || Array.isArray(data)) return junk;
  const fields = Object.keys(data).filter((key) => !free.includes(key));
  const inField = (key) => spoil(data[key], {}).filter((value) => value !== undefined || !optional.includes(key));
  return [...junk, ...fields.flatMap((key) => inField(key).map((value) => ({ ...data, [key]: value })))];
}

async function guard(name, seat, data, { stranger = ben, forAnyone, ...how } = {}) {
  // For a GM's action, the owner of the character is as much a stranger as anyone.
  const strangers = forAnyone ? [] : new Set(seat === gm ? [ana, stranger] : [stranger]);
  for (const sender of strangers) {
    const outcome = { ...(await send(sender, name, data)), errors: table.takeErrors() };
    expect(outcome, `${name} from ${sender.name}`).toEqual({ refusal: expect.any(String), changed: false, errors: [] });
  }
  const [player, spoilt] = seat === gm ? [ana, [null]] : [seat, data === null ? [] : spoil(data, how)];
  for (const junk of spoilt) {
    expect((await send(player, name, junk)).changed, `${name} with ${JSON.stringify(junk)}`).toBe(false);
    // Junk may trip a handler, which the GM is told of.
    table.takeErrors();
  }
  expect(await send(seat, name, data), `${name} from ${seat.name}`).toEqual({ changed: true });
}

test.for(Object.keys(STORIES))(
  "%s: a request changes the world only if it is sound and the sender's to make",
  async (topic) => {
    await STORIES[topic](guard, await layCampaign([ben]));
  },
);

test("what is no request, or was written for a user by someone else, is ignored", async () => {
  await layCampaign([ben]);
  table.world.writes.length = 0;
  const session = JSON.stringify({ id: "a", name: "startSession", data: null });
  const unknown = ["nothing", "constructor", "__proto__"].map((name) => JSON.stringify({ id: name, name }));
  const huge = JSON.stringify({ id: "b", name: "askForManualDice", data: "x".repeat(200_000) });
  const texts = ["{", "null", "7", 7, ["x"], '{"name":"askForManualDice"}', huge, ...unknown];
  for (const text of texts) await write(ana, text);
  await expect(write(ana, session, ana.game.users.get(gm.id))).rejects.toThrow(/lacks permission/);
  await write(gm, JSON.stringify({ id: "c", name: "askForManualDice" }), gm.game.users.get(ana.id));
  expect(table.world.writes.map(({ documentName }) => documentName)).toEqual(Array(texts.length + 1).fill("User"));
});

test("a note of an unfinished exchange that a player wrote gets them nothing that they could not write", async () => {
  await table.rules("potion-market");
  const ilsa = await table.actor(fighter(), { owner: ana });
  const note = (undo) => JSON.stringify({ changes: {}, undo, receipt: { uuid: null, path: "id" }, blank: "null" });
  const tries = [
    [note({ role: 4 }), note({ ownership: { default: 3 } })],
    ["{", "null"],
    [{ undo: 1 }, '{"changes":{},"undo":{}}'],
  ];
  for (const [onUser, onActor] of tries) {
    await ana.do(ana.game.user.setFlag(ID, "exchange", onUser));
    await ana.do(ana.actor(ilsa).setFlag(ID, "exchange", onActor));
    await gm.reload();
    const user = gm.game.users.get(ana.id);
    expect([user.role, gm.own(ilsa).ownership.default, user.flags[ID], gm.own(ilsa).flags[ID]]).toEqual([1, 0, {}, {}]);
  }
});

test("a rite that is called off refunds nobody else, whatever its caster has made of the spell's card", async () => {
  await table.rules("resurrection");
  const items = [...cleric().items, raising("Raise Dead")].map((item, index) => ({
    ...item,
    _id: `item${index}`.padEnd(16, "0"),
  }));
  const [oren, rival] = [
    await table.actor(cleric({ items }), { owner: ana }),
    await table.actor(cleric({ items, "system.spells.spell3.value": 0 })),
  ];
  const fallen = await table.place(fighter(), { owner: ana });
  await gm.do(fallen.actor.toggleStatusEffect("dead", { active: true }));
  await ana.target(fallen);
  const { message } = await ana.do(ana.activity(oren, "Raise Dead").use({}, { ...NO_DIALOG }));
  const { speaker, flags, system } = JSON.parse(JSON.stringify(message.toObject()).replaceAll(oren.id, rival.id));
  await ana.do(message.update({ speaker, flags, system }));
  await send(gm, "callOffRite", gm.game.settings.get(ID, "rites")[0].id);
  expect([gm.game.settings.get(ID, "rites"), rival.system.spells.spell3.value]).toEqual([[], 0]);
});

test("every request that the module defines has a case", () => {
  const folder = new URL("../../src/", import.meta.url);
  const source = readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => readFileSync(new URL(path, folder), "utf8"))
    .join("\n");
  const definitions = source.split(/(?<!function )\bdefineRequest(?=[<(])/).slice(1);
  const changes = [...source.matchAll(/= defineChange\b[^(]*\("(\w+)"/g)].map(([, name]) => name);
  // The one without a name of its own is that behind `defineChange`.
  const named = definitions.filter((text) => !/^\(\{\s+name,/.test(text));
  const defined = [...named.map((text) => text.match(/\bname: "(\w+)"/)?.[1]), ...changes];
  const guarded = [
    ...Object.values(STORIES)
      .join()
      .matchAll(/guard\(\s*"(\w+)"/g),
  ].map(([, name]) => name);
  expect(defined.sort()).toEqual([...new Set(guarded)].sort());
});
