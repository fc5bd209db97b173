// Falling, and what it leaves behind, for a creature that changes shape.
import { describe, expect, test } from "vitest";
import { fighter, monster } from "../../fixtures/creatures.js";
import { revert, transform } from "../../support/shapes.js";
import { ana, gm, table } from "../../support/table.js";
import { answer, card, deathSave, hurt, marks, ROLL, sheetTally } from "./support.js";

const cat = () => monster("Cat", { cr: 0, kind: "beast", scores: [3, 15, 10, 3, 12, 7], hp: 2, ac: 12, items: [] });

/** The one token on the scene, which a revert may have replaced. */
const token = () => gm.canvas.scene.tokens.contents[0];
const hp = () => token().actor.system.attributes.hp.value;

describe.each([
  ["linked", true, ana],
  ["unlinked", false, gm],
])("a %s creature with 5 hit points in a cat's shape", (_name, actorLink, reverter) => {
  const shift = async (options) => {
    await table.place(fighter({ "system.attributes.hp.value": 5 }), { owner: ana, actorLink });
    await transform(gm, token(), cat(), options);
  };

  test.each([
    [4, 3, []],
    [9, 0, ["unconscious"]],
  ])("with the cat's 2 hit points, %i damage ends the shape and leaves %i", async (amount, left, expected) => {
    await table.rules("deaths-door");
    await shift();
    await hurt(token(), amount);
    expect([token().actor.isPolymorphed, hp(), marks(token())]).toEqual([false, left, expected]);
    expect(ana.all(ROLL)).toHaveLength(left ? 0 : 1);
    expect(gm.text(".chat-log")).not.toMatch(/killed|dies/);
  });

  test.for([4, 9])("Undo of %i damage brings the shape back, with its place in the fight", async (amount) => {
    await table.rules("secret-death-saves");
    await shift();
    const combat = await table.fight([[token(), 10]]);
    const [before, cat] = [token().toObject(), token().actor.toObject()];
    await hurt(token(), amount);
    await gm.do(token().update({ x: 500 }));
    await gm.do(gm.api.undo(gm.game.messages.find(({ content }) => content.includes("loses this form"))));
    const { name, actorId, x, actor } = token();
    expect([name, actorId, x, hp(), marks(token())]).toEqual([before.name, before.actorId, 500, 2, []]);
    expect([actor.isPolymorphed, actor.items.size, gm.canvas.scene.tokens.size]).toEqual([true, cat.items.length, 1]);
    expect(combat.combatants.map((combatant) => combatant.actor)).toEqual([actor]);
    await revert(gm, token());
    expect([hp(), marks(token())]).toEqual([5, []]);
  });

  test("two blows in quick succession end the shape once", async () => {
    await table.rules("deaths-door");
    await shift();
    const { actor } = token();
    await gm.do(actor.applyDamage(4).then(() => actor.applyDamage(4)));
    expect([token().actor.isPolymorphed, table.takeErrors()]).toEqual([false, []]);
  });

  test("with its own hit points, two secret failures and the chance to stand go back with it", async () => {
    await table.rules("secret-death-saves", "deaths-door");
    await shift({ keepHP: true });
    await hurt(token(), 17);
    await hurt(token(), 1);
    await hurt(token(), 1);
    await revert(reverter, token());
    expect([gm.api.deathSaveTally(token().actor), marks(token())]).toEqual([
      { successes: 0, failures: 2 },
      ["unconscious"],
    ]);
    expect([ana.all(ROLL).length, ana.text(card("question"))]).toEqual([1, expect.stringContaining("DC 17")]);
    await answer(ana, 15);
    expect(marks(token())).toEqual(["hrDeathsDoor"]);
  });

  test("an open tally, Death's Door and its debt go back with it", async () => {
    await table.rules("deaths-door");
    await shift({ keepHP: true });
    const combat = await table.fight([[token(), 10]]);
    await hurt(token(), 6);
    await answer(ana, 15);
    await deathSave(gm, token(), 4);
    await revert(reverter, token());
    expect([sheetTally(token()), marks(token())]).toEqual([[0, 1], ["hrDeathsDoor"]]);
    expect(ana.text('[data-entry="exhaustion-owed"]', await ana.openSheet(token()))).toContain("3");
    await gm.do(combat.delete());
    if (actorLink) expect(token().actor.system.attributes.exhaustion).toBe(3);
  });

  test("an injury gained in the shape stays when it ends", async () => {
    await table.rules("lingering-injuries");
    await shift({ keepHP: true });
    await gm.do(gm.api.offerInjury(token().actor));
    await answer(gm, 20, `${card("injury")} [data-hr-action="roll"]`);
    await gm.click('[data-hr-action="give"]');
    await revert(reverter, token());
    expect(token().actor.effects.filter(({ name }) => name === "Flattened nose")).toHaveLength(1);
  });
});

test("a tally goes into a shape that is taken on Death's Door, and healing there ends the fall for good", async () => {
  await table.rules("deaths-door");
  await table.place(fighter({ "system.attributes.hp.value": 5 }), { owner: ana });
  await hurt(token(), 6);
  await answer(ana, 15);
  await hurt(token(), 1);
  await transform(gm, token(), cat(), { keepHP: true });
  expect(sheetTally(token())).toEqual([0, 1]);
  await hurt(token(), -4);
  await revert(gm, token());
  expect([hp(), marks(token()), sheetTally(token())]).toEqual([4, [], [0, 0]]);
});
