// Does each effect by rule to one creature and by hand to its twin, and compares them. Undo must then restore the first.
// SWEEP=1 tries every effect on every kind of creature under every set. Otherwise a seeded sample is tried.
import fc from "fast-check";
import { expect, test } from "vitest";
import { cleric, fighter, goblin, ogre } from "../fixtures/creatures.js";
import { healersKit } from "../fixtures/dying.js";
import { item, spell } from "../fixtures/items.js";
import { transform } from "../support/shapes.js";
import { FOUNDRY, gm, NO_DIALOG, REAL, table } from "../support/table.js";
import {
  APPLIED,
  attributes,
  edit,
  give,
  hurt,
  perform,
  speedOf,
  statuses,
  toggle,
  undoApplied,
} from "../data-rules/support.js";

const SETS = ["none", "realms", "sylvania", "coromor", "club", "common"];
const STATUSES = ["poisoned", "prone", "unconscious", "stunned", "stable", "dead"];
const SEED = 20;

const BLESS = spell(
  "Bless",
  1,
  { type: "utility" },
  { properties: ["concentration"], duration: { value: "1", units: "minute" } },
);

/** Each gives the creature's data, and what then happens to its token. */
const KINDS = {
  character: [fighter, (token) => hurt(token, 9)],
  monster: [ogre, (token) => edit(token, { "system.attributes.hp.temp": 3, "system.attributes.exhaustion": 2 })],
  minion: [goblin, (token) => edit(token, { "flags.house-rules-5e.minion": true })],
  transformed: [fighter, (token) => transform(gm, token, ogre())],
  weakForm: [fighter, (token) => transform(gm, token, goblin())],
  immune: [
    () =>
      ogre({
        "system.traits.di": { value: ["fire"] },
        "system.traits.ci": { value: ["exhaustion", "poisoned", "stunned"] },
      }),
  ],
  resistant: [() => fighter({ "system.traits.dr": { value: ["fire"] } }), (token) => toggle(token, "prone")],
  drained: [fighter, (token) => edit(token, { "system.attributes.hp.tempmax": -10 })],
  dying: [fighter, (token) => hurt(token, 44).then(() => edit(token, { "system.attributes.death.failure": 1 }))],
  stable: [fighter, (token) => hurt(token, 44).then(() => toggle(token, "stable"))],
  dead: [fighter, (token) => hurt(token, 44).then(() => toggle(token, "dead"))],
  concentrating: [
    () => cleric({ items: [...cleric().items, BLESS] }),
    (token) => gm.do(gm.activity(token, "Bless").use({}, { ...NO_DIALOG })),
  ],
  metric: [() => fighter({ "system.attributes.movement": { walk: "7.5", units: "m" } })],
  ...(REAL && { vehicle: [() => table.compendium("dnd5e.actors24", "Rowboat")] }),
};

const MODES = { multiply: 1, add: 2 };
const isImmune = (actor, id) => actor.system.traits.ci?.value.has(id);
const ownActorOf = (actor) => gm.game.actors.get(actor.isToken ? "" : actor.flags.dnd5e?.originalActor) ?? actor;
const addEffect = (actor, data) =>
  actor.createEmbeddedDocuments("ActiveEffect", gm.scope.structuredClone([{ name: "By hand", ...data }]));

const changing = (key, type, value) =>
  FOUNDRY < 14 ? { changes: [{ key, value, mode: MODES[type] }] } : { system: { changes: [{ key, value, type }] } };

/** dnd5e adds no bonus to a flat AC. */
const armorClassKey = ({ system }) => `system.attributes.ac.${system.attributes.ac.calc === "flat" ? "flat" : "bonus"}`;

const stat = (name, how, keyOf, amounts) =>
  fc.constantFrom(...amounts).map((formula) => ({
    effect: { do: "stat", stat: name, how, formula },
    byHand: (actor) => addEffect(actor, changing(keyOf(actor), how, formula)),
  }));

const slotsOf = ({ system }) => system.spells?.spell1?.value;
const applying = (value, type) => (actor) =>
  actor.applyDamage(type ? gm.scope.structuredClone([{ value, type }]) : value);

/** What a GM would do. They would not heal the dead, nor give a creature what it is immune to, though dnd5e lets them. */
const EFFECTS = {
  damage: fc
    .tuple(fc.constantFrom(1, 5, 34, 35, 50), fc.constantFrom(undefined, "fire", "cold"))
    .map(([value, type]) => ({
      effect: { do: "damage", formula: value, type },
      byHand: applying(value, type),
    })),
  heal: fc.integer({ min: 1, max: 20 }).map((value) => ({
    effect: { do: "heal", formula: value },
    byHand: (actor) => actor.statuses.has("dead") || applying(value, "healing")(actor),
  })),
  temporary: fc.integer({ min: 1, max: 6 }).map((value) => ({
    effect: { do: "temporary-hit-points", formula: value },
    byHand: applying(value, "temphp"),
  })),
  exhaustion: fc
    .tuple(fc.constantFrom(-1, 1, 2, 6), fc.constantFrom("removed", "long-rest"))
    .map(([levels, until]) => ({
      effect: { do: "exhaustion", levels, until },
      byHand: (actor) =>
        actor.type === "vehicle" ||
        isImmune(actor, "exhaustion") ||
        edit(actor, {
          "system.attributes.exhaustion": Math.min(6, Math.max(0, actor.system.attributes.exhaustion + levels)),
        }),
    })),
  status: fc.tuple(fc.constantFrom(...STATUSES), fc.constantFrom("removed", "long-rest")).map(([status, until]) => ({
    effect: { do: "status", status, until },
    byHand: (actor) => isImmune(actor, status) || toggle(actor, status),
  })),
  endStatus: fc.constantFrom(...STATUSES).map((status) => ({
    effect: { do: "end-status", status },
    byHand: (actor) => toggle(actor, status, false),
  })),
  effect: fc.constant({
    effect: { do: "effect", effect: "Hexed" },
    byHand: (actor) => addEffect(actor, { statuses: ["blinded"] }),
  }),
  coin: fc.constantFrom(-20, -1, 7).map((value) => ({
    effect: { do: "coin", formula: value },
    byHand: (actor) => edit(ownActorOf(actor), { "system.currency.gp": 20 + value }),
  })),
  inspiration: fc.constant({
    effect: { do: "inspiration", points: 1 },
    byHand: (actor) => actor.type === "character" && edit(actor, { "system.attributes.inspiration": true }),
  }),
  hitDice: fc.constant({
    effect: { do: "hit-dice", formula: -1 },
    byHand(actor) {
      const { hd } = actor.system.attributes;
      if (!hd?.value) return undefined;
      const spender = actor.items.find(({ type }) => type === "class");
      return actor.type === "npc"
        ? edit(actor, { "system.attributes.hd.spent": hd.spent + 1 })
        : spender.update({ "system.hd.spent": spender.system.hd.spent + 1 });
    },
  }),
  spellSlot: fc.constant({
    effect: { do: "spell-slots", level: 1, formula: -1 },
    byHand: (actor) => slotsOf(actor) && edit(actor, { "system.spells.spell1.value": slotsOf(actor) - 1 }),
  }),
  // The miniature does not apply these changes of an Active Effect.
  ...(REAL && {
    speedBonus: stat("speed", "add", () => "system.attributes.movement.bonus", ["10", "-5"]),
    speedFactor: stat("speed", "multiply", () => "system.attributes.movement.walk", ["0.5", "3"]),
    armorClass: stat("armor-class", "add", armorClassKey, ["2", "-1"]),
  }),
};

const stored = (actor) => actor._source.flags["house-rules-5e"] ?? {};

/** What the table sees of a creature. */
function stateOf(token) {
  const actor = gm.actor(token);
  const { hp, hd, death, exhaustion, ac, inspiration } = attributes(token);
  const { fall } = JSON.parse(stored(actor).fall ?? "{}");
  return {
    hp: [hp.value, hp.temp || 0, hp.effectiveMax],
    statuses: statuses(token),
    tally: [death?.success, death?.failure],
    fall: actor.type === "character" ? fall : undefined,
    exhaustion,
    inspiration,
    ac: ac.value,
    hitDice: hd?.value,
    slots: slotsOf(actor),
    speed: speedOf(token),
    gp: ownActorOf(actor).system.currency.gp,
  };
}

/** With what is stored, and not only what is seen. */
const exactStateOf = (token) => ({
  ...stateOf(token),
  stored: [stored(gm.actor(token)).fall ?? null, gm.actor(token)._source.system.attributes.hp.value],
  effects: gm
    .actor(token)
    .effects.map(({ id }) => id)
    .sort(),
});

async function placeTwin(kind, column) {
  const [data, prepare] = KINDS[kind];
  const source = await data();
  source.system.currency = { gp: 20 };
  const token = await table.place(source, { at: [column, 0] });
  await prepare?.(token);
  return token;
}

async function compare(actor, kind, { effect, byHand }) {
  const [byRule, twin] = [await placeTwin(kind, 10), await placeTwin(kind, 20)];
  const what = `${JSON.stringify(effect)} on ${kind}`;
  await gm.do(gm.scope.ChatMessage.deleteDocuments([...gm.game.messages.keys()]));
  const before = exactStateOf(byRule);
  await perform(actor, [{ ...effect, who: "target" }], byRule);
  await gm.do(byHand(gm.actor(twin)));
  expect.soft(stateOf(byRule), what).toEqual(stateOf(twin));
  if (gm.find(`[data-message-id]:has(${APPLIED.split(" ")[1]}) [data-hr-action="undo"]`)) await undoApplied();
  expect.soft(exactStateOf(byRule), `Undo of ${what}`).toEqual(before);
  await gm.target();
  await gm.do(gm.canvas.scene.deleteEmbeddedDocuments("Token", [byRule.id, twin.id]));
}

function casesFor(set, kinds) {
  const seed = SEED + SETS.indexOf(set) + 10 * Object.keys(KINDS).indexOf(kinds[0]);
  if (!process.env.SWEEP)
    return fc.sample(fc.tuple(fc.constantFrom(...kinds), fc.oneof(...Object.values(EFFECTS))), { seed, numRuns: 5 });
  const twice = [...Object.values(EFFECTS), EFFECTS.damage, EFFECTS.status];
  return fc.sample(fc.tuple(...twice), { seed, numRuns: 1 })[0].map((effect) => [kinds[0], effect]);
}

const GROUPS = process.env.SWEEP ? Object.keys(KINDS).map((kind) => [kind]) : [Object.keys(KINDS)];

test.for(SETS.flatMap((set) => GROUPS.map((kinds) => [set, kinds])))(
  "with the set %s on, effects on %j are as by hand",
  async ([set, kinds]) => {
    await table.seats.ana.leave();
    if (set !== "none") await gm.do(gm.api.configure({ sets: { [set]: true } }));
    await gm.do(gm.scope.Item.create({ ...item("Doll", "loot"), effects: [{ name: "Hexed", statuses: ["blinded"] }] }));
    const actor = await table.actor(fighter());
    for (const [kind, effect] of casesFor(set, kinds)) await compare(actor, kind, effect);
  },
);

test("a charge is spent as the item's own use would spend it", async () => {
  const cases = fc.sample(fc.tuple(fc.integer({ min: 1, max: 2 }), fc.constantFrom(0, 8, 9)), {
    seed: SEED,
    numRuns: 4,
  });
  for (const [quantity, spent] of cases) {
    const kit = healersKit();
    Object.assign(kit.system, { quantity, uses: { max: "10", spent, autoDestroy: true } });
    const [byRule, twin] = [await table.actor(fighter()), await table.actor(fighter())];
    for (const actor of [byRule, twin]) await give(actor, kit);
    const left = (actor) =>
      actor.items.filter(({ name }) => name === kit.name).map(({ system }) => [system.quantity, system.uses.spent]);
    await gm.do(gm.activity(twin, kit.name).use({ subsequentActions: false }, { ...NO_DIALOG }));
    await perform(byRule, [{ do: "charges", item: kit.name }]);
    expect(left(byRule)).toEqual(left(twin));
    await undoApplied();
    expect(left(byRule)).toEqual([[quantity, spent]]);
  }
});
