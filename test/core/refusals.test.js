// What the GM's approval of a refused action covers, and how the action is tried again.
import { beforeEach, expect, test } from "vitest";
import { attack, hurt, save, use } from "../data-rules/support.js";
import { cleric, fighter } from "../fixtures/creatures.js";
import { spell } from "../fixtures/items.js";
import { weary } from "../rules/rests/resting.js";
import { ana, dice, gm, NO_DIALOG, table } from "../support/table.js";

const CARD = '.chat-log [data-card="refusal"]';
const ALLOW = `${CARD} [data-hr-action="allow"]`;

const ban = (name, when) =>
  save({ id: `world.${name}`, name, when, then: [{ do: "refuse", reason: `Not with ${name}.` }] });

let oren;

beforeEach(async () => {
  const data = cleric();
  data.items.push(spell("Augury", 2, { type: "utility" }), spell("Silence", 2, { type: "utility" }));
  oren = await table.actor(data, { owner: ana });
});

const slots = () => [2, 3].map((level) => oren.system.spells[`spell${level}`].value);

test("two rules that refuse one use share a card, and one approval repeats the use as it was asked for", async () => {
  await ban("omens", "uses-item");
  await ban("prayers", "uses-item");
  const [second, third] = slots();
  const message = { data: { flags: { world: { macro: "augury" } } } };
  await ana.do(ana.activity(oren, "Augury").use({ spell: { slot: "spell3" } }, { ...NO_DIALOG }, message));
  expect(gm.all(CARD).map((card) => gm.text(card))).toEqual([expect.stringMatching(/with omens.*with prayers/)]);
  await gm.click(ALLOW);
  expect([slots(), gm.lastMessage.flags.world, gm.find(ALLOW)]).toEqual([
    [second, third - 1],
    { macro: "augury" },
    null,
  ]);
  expect(await use(ana, oren, "Augury")).toBeUndefined();
});

test("an approval that the player takes up by hand is for that roll alone", async () => {
  await ban("luck", "before-d20");
  await ban("fate", "before-attack");
  const ilsa = await table.actor(fighter(), { owner: ana });
  await attack(ana, ilsa, "Longsword");
  await gm.click(ALLOW);
  expect(await ana.do(ana.actor(ilsa).rollSkill({ skill: "ath" }, { ...NO_DIALOG }))).toBeFalsy();
  expect((await attack(ana, ilsa, "Longsword", 10)).d20.total).toBe(10);
  expect(await attack(ana, ilsa, "Longsword")).toBeUndefined();
});

test("an allowed hit die keeps its configuration", async () => {
  await ban("wounds", "before-hit-die");
  await hurt(oren, 20);
  const healed = oren.system.attributes.hp.value + 6 + oren.system.abilities.con.mod;
  await ana.do(ana.actor(oren).rollHitDie({ modifyHitDice: false }, {}, { data: { flavor: "Second wind" } }));
  const configs = [];
  ana.Hooks.once("dnd5e.preRollHitDie", (config) => void configs.push(config));
  dice(6);
  await gm.click(ALLOW);
  expect([oren.system.attributes.hp.value, gm.lastMessage.flavor]).toEqual([healed, "Second wind"]);
  expect(configs).toMatchObject([{ modifyHitDice: false, hookNames: ["hitDie", ""] }]);
});

test("an allowed rest keeps its configuration", async () => {
  await table.rules("breather");
  const ilsa = await table.place(await weary(ana));
  await table.fight([[ilsa, 10]]);
  const rests = [];
  const hook = ana.Hooks.on("dnd5e.restCompleted", (actor, result, { chat }) => void rests.push(chat));
  await ana.do(ana.actor(ilsa).initiateRest({ type: "breather", dialog: false, chat: false }));
  await gm.click(ALLOW);
  ana.Hooks.off("dnd5e.restCompleted", hook);
  expect(rests).toEqual([false]);
});

test("a card that does not say which action was refused can still be allowed", async () => {
  await ban("omens", "uses-item");
  await ban("prayers", "uses-item");
  const card = { kind: "refusal", data: { rule: "world.omens", actor: oren.uuid, text: "Oren was stopped." } };
  await ana.do(ana.scope.ChatMessage.create({ content: "Stopped", flags: { "house-rules-5e": { card } } }));
  await gm.click(ALLOW);
  expect(ana.notices).toEqual(["The GM has allowed it. Do it again."]);
  expect(await use(ana, oren, "Silence")).toBeDefined();
  expect(await use(ana, oren, "Silence")).toBeUndefined();
});

test("a breather that both a fight and its own conditions refuse takes one approval", async () => {
  await table.rules("breather", "lingering-injuries");
  const token = await table.place(fighter({ "system.attributes.hp.value": 5 }), { owner: ana });
  await table.fight([[token, 10]]);
  await gm.do(token.actor.applyDamage(5));
  await ana.do(ana.actor(token).initiateRest({ type: "breather", dialog: false }));
  await gm.click(ALLOW);
  expect([gm.all('.chat-log [data-hr-action="allow"]'), gm.lastMessage.type]).toEqual([[], "rest"]);
});

test("allowing a rest does not raise someone who has died since it was refused", async () => {
  await table.rules("safe-long-rest", "lingering-injuries");
  await ana.do(ana.actor(oren).initiateRest({ type: "long", dialog: false }));
  await gm.do(oren.applyDamage(500));
  await gm.click('.chat-log [data-card="rest-refused"] [data-hr-action="allow"]');
  expect([oren.system.attributes.hp.value, oren.statuses.has("dead")]).toEqual([0, true]);
});
