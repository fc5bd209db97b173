// An effect does what the GM would have done by hand. by-hand.test.js compares the two at random.
import { beforeEach, describe, expect, test } from "vitest";
import { cleric, fighter, goblin, ogre, rogue } from "../fixtures/creatures.js";
import { healersKit } from "../fixtures/dying.js";
import { feature, potion, spell } from "../fixtures/items.js";
import { purse } from "../fixtures/potions.js";
import { quickRest } from "../rules/rests/resting.js";
import { revert, transform } from "../support/shapes.js";
import { ana, gm, NO_DIALOG, REAL, table } from "../support/table.js";
import {
  answer,
  appliedCard,
  appliedTexts,
  attack,
  attributes,
  edit,
  give,
  hurt,
  perform,
} from "../data-rules/support.js";
import { press, rule, speedOf, statuses, toggle, undoApplied } from "../data-rules/support.js";

let ilsa, foe;

const onTarget = (...effects) => effects.map((effect) => ({ ...effect, who: "target" }));
const hp = (who) => attributes(who).hp.value;
const duel = () =>
  table.fight([
    [ilsa, 20],
    [foe, 10],
  ]);

beforeEach(async () => {
  ilsa = await table.place(fighter(purse({ gp: 25 })), { owner: ana });
  foe = await table.place(goblin(), { at: [1, 0] });
});

describe("damage", () => {
  test("kills a minion, and Undo brings it back", async () => {
    await table.rules("minions");
    await gm.do(gm.api.setMinions(foe));
    await perform(ilsa, onTarget({ do: "damage", formula: "3" }), foe);
    expect([hp(foe), statuses(foe)]).toEqual([0, expect.arrayContaining(["dead"])]);
    await undoApplied();
    expect([hp(foe), statuses(foe).includes("dead")]).toEqual([1, false]);
  });

  test("counts from a drained maximum, and Undo keeps later damage", async () => {
    await edit(ilsa, { "system.attributes.hp.tempmax": -10 });
    await perform(ilsa, [{ do: "damage", formula: "5" }]);
    expect(hp(ilsa)).toBe(29);
    await hurt(ilsa, 2);
    await undoApplied();
    expect(hp(ilsa)).toBe(32);
  });

  test.runIf(REAL)("lands on a vehicle", async () => {
    const boat = await table.place(await table.compendium("dnd5e.actors24", "Rowboat"), { at: [3, 0] });
    await perform(ilsa, onTarget({ do: "damage", formula: "12", type: "fire" }), boat);
    expect(hp(boat)).toBe(50 - 12);
  });

  test("that fells and healing in one rule leave a creature up, and prone", async () => {
    await table.rules("secret-death-saves");
    await perform(ilsa, [
      { do: "damage", formula: "44" },
      { do: "heal", formula: "30" },
    ]);
    expect([hp(ilsa), statuses(ilsa)]).toEqual([30, ["prone"]]);
    await undoApplied();
    expect([hp(ilsa), statuses(ilsa)]).toEqual([44, []]);
  });

  test("ends a shape, and the rest of it carries over", async () => {
    await table.rules("secret-death-saves");
    await transform(gm, ilsa, goblin());
    await perform(foe, onTarget({ do: "damage", formula: "10" }), ilsa);
    expect([gm.actor(ilsa).name, hp(ilsa)]).toEqual(["Ilsa", 41]);
    await undoApplied();
    expect([gm.actor(ilsa).isPolymorphed, hp(ilsa)]).toEqual([true, 7]);
    await revert(gm, ilsa);
    expect(hp(ilsa)).toBe(44);
  });
});

test("an immune creature gains no exhaustion or status, and the card says so", async () => {
  const immune = ogre({ name: "Iron Golem", "system.traits.ci": { value: ["exhaustion", "poisoned"] } });
  const golem = await table.place(REAL ? await table.compendium("dnd5e.monsters", "Iron Golem") : immune, {
    at: [4, 0],
  });
  await perform(ilsa, onTarget({ do: "exhaustion", levels: 6 }, { do: "status", status: "poisoned" }), golem);
  expect([statuses(golem), gm.actor(golem).effects.size, appliedTexts()]).toEqual([
    [],
    0,
    ["act Iron Golem is immune to Exhaustion. Iron Golem is immune to Poisoned."],
  ]);
});

test.for(["removed", "long-rest"])(
  "Stable until %s on falling is stable for real, and is never asked for a death save",
  async (until) => {
    await table.rules("secret-death-saves");
    await rule("mercy", { when: "falls", then: [{ do: "status", status: "stable", until }] });
    const fight = await duel();
    await hurt(ilsa, 44);
    await gm.do(fight.nextRound());
    expect([statuses(ilsa).includes("stable"), gm.find('[data-card="question"]')]).toEqual([true, null]);
    await hurt(ilsa, 1);
    expect([statuses(ilsa).includes("stable"), gm.api.deathSaveTally(ilsa.actor).failures]).toEqual([false, 1]);
  },
);

describe("across a change of shape", () => {
  test("coin and charges leave the creature's own purse and pack, and what is timed stays", async () => {
    const own = ilsa.actor;
    await give(ilsa, healersKit());
    const beast = await transform(gm, ilsa, ogre());
    await perform(beast, [
      { do: "coin", formula: "-10" },
      { do: "charges", item: "Healer's Kit" },
      { do: "status", status: "blinded", until: "long-rest" },
      { do: "status", status: "deafened", until: "removed" },
    ]);
    expect(statuses(beast)).toEqual(["blinded", "deafened"]);
    await revert(gm, beast);
    const state = () => [own.system.currency.gp, gm.item(own, "Healer's Kit").system.uses.spent, statuses(own)];
    expect(state()).toEqual([15, 1, ["blinded", "deafened"]]);
    await undoApplied();
    expect(state()).toEqual([25, 0, []]);
  });

  test("what ends in the shape has ended for the creature", async () => {
    await toggle(ilsa, "deafened");
    await perform(ilsa, [{ do: "status", status: "blinded", until: "short-rest" }]);
    const beast = await transform(gm, ilsa, ogre());
    expect(statuses(beast)).toContain("blinded");
    await perform(beast, [
      { do: "end-status", status: "deafened" },
      { do: "status", status: "prone", until: "removed" },
    ]);
    await toggle(beast, "prone", false);
    await quickRest(gm, beast, "short");
    expect(statuses(await revert(gm, beast))).toEqual([]);
  });

  test("a roll that was asked of the shape can be answered after it", async () => {
    const beast = await transform(gm, ilsa, ogre());
    await perform(beast, [{ do: "ask", roll: "save:con", dc: "30", fail: [{ do: "damage", formula: "4" }] }]);
    const own = await revert(gm, beast);
    await answer(ana, 2);
    expect(hp(own)).toBe(40);
  });

  test("an unlinked token keeps its coin and what is timed", async () => {
    await perform(foe, [{ do: "status", status: "blinded", until: "long-rest" }]);
    await transform(gm, foe, ogre());
    await perform(foe, [
      { do: "coin", formula: "7" },
      { do: "status", status: "deafened", until: "long-rest" },
    ]);
    const back = await revert(gm, foe);
    expect([back.system.currency.gp, statuses(back)]).toEqual([7, ["blinded", "deafened"]]);
  });
});

describe("a charge", () => {
  test.for(["Grit", "Longsword"])("of %s, which has no uses, is refused", async (name) => {
    await give(ilsa, feature("Grit"));
    await perform(ilsa, [{ do: "charges", item: name }]);
    expect([appliedTexts(), gm.notices]).toEqual([[], [`Ilsa has no ${name} with enough uses left.`]]);
  });

  test("of the last potion uses it up, and Undo gives it back", async () => {
    await give(ilsa, potion());
    await perform(ilsa, [{ do: "charges", item: "consumable:potion-of-healing" }]);
    expect(gm.actor(ilsa).items.getName("Potion of Healing")).toBeUndefined();
    await undoApplied();
    expect(gm.item(ilsa, "Potion of Healing").system.quantity).toBe(1);
  });
});

describe("a changed number", () => {
  const speed = (how, formula) => [{ do: "stat", stat: "speed", how, formula }];

  test.for([
    ["30", "0.5", 15],
    ["7.5", "3", 22.5],
  ])("speed %s times %s is %d", async ([walk, factor, expected]) => {
    const runner = await table.actor(rogue({ "system.attributes.movement.walk": walk }));
    await perform(runner, speed("multiply", factor));
    expect(speedOf(runner)).toBe(expected);
  });

  test("multiplies the base speed, before exhaustion is taken off, as an Active Effect does", async () => {
    await edit(ilsa, { "system.attributes.exhaustion": 1 });
    await perform(ilsa, speed("multiply", "3"));
    expect(speedOf(ilsa)).toBe(3 * 30 - 5);
  });

  test("gives no speed to a grappled creature", async () => {
    await toggle(ilsa, "grappled");
    await perform(ilsa, speed("add", "10"));
    expect(speedOf(ilsa)).toBe(0);
  });

  test("doubles the hit points of unhurt monsters, old and new, and leaves a wounded one as it is", async () => {
    const [old, wounded] = [await table.place(ogre(), { at: [3, 0] }), await table.place(ogre(), { at: [6, 0] })];
    await hurt(wounded, 9);
    const then = [{ do: "stat", stat: "hit-points", how: "multiply", formula: "2" }];
    await rule("tough", { for: "monsters", when: "always", then });
    const fresh = await table.place(ogre(), { at: [9, 0] });
    expect([old, fresh, wounded, ilsa].map(hp)).toEqual([118, 118, 50, 44]);
    expect([attributes(fresh).hp.max, statuses(fresh)]).toEqual([118, []]);
    await hurt(fresh, 59);
    await gm.reload();
    expect(hp(fresh)).toBe(59);
  });

  test("leaves a minion at 1 hit point", async () => {
    await table.rules("minions");
    await gm.do(gm.api.setMinions(foe));
    await rule("tough", { when: "always", then: [{ do: "stat", stat: "hit-points", formula: "5" }] });
    expect(attributes(foe).hp.max).toBe(1);
  });
});

test("a players' rule can give a monster disadvantage", async () => {
  await rule("feint", { for: "players", when: "sheet-button", then: onTarget({ do: "edge", edge: "disadvantage" }) });
  await ana.target(foe);
  await press(ana, ilsa, "world.feint");
  expect((await attack(gm, foe, "Scimitar", 15, 3)).total).toBe(7);
});

test.for([
  ["last", "on her own turn", 0, ["Goblin", "Pim", "Ilsa"]],
  ["last", "after her turn", 1, ["Goblin", "Pim"]],
  ["first", "before her turn", 0, ["Goblin", "Pim", "Ilsa"]],
])("going %s %s leaves everyone one turn in the round", async ([place, , turnsPassed, expected]) => {
  const pim = await table.place(rogue(), { at: [3, 0] });
  const fight = await table.fight([
    [ilsa, place === "last" ? 20 : 1],
    [foe, 10],
    [pim, 5],
  ]);
  if (turnsPassed) await gm.do(fight.nextTurn());
  await rule("wait", { when: "sheet-button", then: [{ do: "initiative", place }] });
  await press(ana, ilsa, "world.wait");
  const order = [];
  for (; fight.round === 1; await gm.do(fight.nextTurn())) order.push(fight.combatant.name);
  expect(order.toSorted()).toEqual(expected.toSorted());
  expect(fight.turns.at(place === "last" ? -1 : 0).name).toBe("Ilsa");
});

describe("Undo", () => {
  test.for([[[]], [["lingering-injuries"]]])(
    "of healing leaves the dying as they were, with the rules %j",
    async ([on]) => {
      await table.rules(...on);
      await hurt(ilsa, 44);
      await edit(ilsa, { "system.attributes.death.failure": 2 });
      const [before, cards] = [statuses(ilsa), gm.game.messages.size];
      await perform(foe, onTarget({ do: "heal", formula: "5" }), ilsa);
      expect([hp(ilsa), attributes(ilsa).death.failure]).toEqual([5, 0]);
      await undoApplied();
      expect([hp(ilsa), attributes(ilsa).death.failure, statuses(ilsa)]).toEqual([0, 2, before]);
      expect(gm.game.messages.size).toBe(cards + 2);
    },
  );

  test("of healing calls for no concentration save", async () => {
    const focus = spell(
      "Bless",
      1,
      { type: "utility" },
      { properties: ["concentration"], duration: { value: "1", units: "minute" } },
    );
    const oren = await table.actor(cleric({ items: [...cleric().items, focus], "system.attributes.hp.value": 10 }));
    await gm.do(gm.activity(oren, "Bless").use({}, { ...NO_DIALOG }));
    await perform(oren, [{ do: "heal", formula: "5" }]);
    const cards = gm.game.messages.size;
    await undoApplied();
    expect([hp(oren), statuses(oren).includes("concentrating"), gm.game.messages.size]).toEqual([10, true, cards]);
  });

  test.for(["removed", "next-turn"])("of Unconscious until %s takes Prone along", async (until) => {
    await perform(ilsa, [{ do: "status", status: "unconscious", until }]);
    expect(statuses(ilsa)).toEqual(["incapacitated", "prone", "unconscious"]);
    await undoApplied();
    expect(statuses(ilsa)).toEqual([]);
  });

  test.for([[["prone", "unconscious"]], [["unconscious", "prone"]]])("of ending %j restores both", async ([ended]) => {
    await toggle(foe, "unconscious");
    await perform(ilsa, onTarget(...ended.map((status) => ({ do: "end-status", status }))), foe);
    expect(statuses(foe)).toEqual([]);
    await undoApplied();
    expect(statuses(foe)).toEqual(["incapacitated", "prone", "unconscious"]);
  });

  test("of ending exhaustion restores every level", async () => {
    await edit(foe, { "system.attributes.exhaustion": 3 });
    await perform(ilsa, onTarget({ do: "end-status", status: "exhaustion" }), foe);
    expect(attributes(foe).exhaustion).toBe(0);
    await undoApplied();
    expect(attributes(foe).exhaustion).toBe(3);
  });
});

describe("exhaustion until a rest", () => {
  const setLevel = (level) => edit(ilsa, { "system.attributes.exhaustion": level });
  const rest = () => quickRest(ana, ilsa, "short");
  let card;

  beforeEach(async () => {
    await setLevel(1);
    await perform(foe, onTarget({ do: "exhaustion", until: "short-rest" }), ilsa);
    card = appliedCard();
  });

  test.for([
    ["lapsed", "undone"],
    ["cured", "undone"],
    ["cured", "lapsed"],
    ["deleted", "lapsed"],
  ])("takes no other level when it is %s and then %s", async (steps) => {
    const actions = {
      lapsed: rest,
      cured: () => setLevel(1),
      undone: () => gm.do(gm.api.undo(card)),
      deleted: () => gm.do(ilsa.actor.effects.getName("act").delete()),
    };
    const levels = [attributes(ilsa).exhaustion];
    for (const step of steps) {
      await actions[step]();
      levels.push(attributes(ilsa).exhaustion);
    }
    expect(levels).toEqual([2, 1, 1]);
  });
});
