// A trigger fires when its words say.
import { beforeEach, describe, expect, test } from "vitest";
import { fighter, goblin, ogre, wizard } from "../fixtures/creatures.js";
import { copiedScroll } from "../fixtures/lore.js";
import { ana, dice, gm, NO_DIALOG, REAL, table } from "../support/table.js";
import {
  appliedTexts,
  attack,
  attributes,
  check,
  give,
  hurt,
  perform,
  rule,
  statuses,
  toggle,
  undoApplied,
  use,
} from "../data-rules/support.js";

let ilsa, foe;

const noting = (id, more) => rule(id, { ...more, then: [{ do: "note", text: "{self}" }] });

beforeEach(async () => {
  ilsa = await table.place(fighter(), { owner: ana });
  foe = await table.place(goblin(), { at: [1, 0] });
});

describe("an attack that is rerolled with inspiration", () => {
  async function rerolled(first, second) {
    await table.rules({ inspiration: "pool" });
    await gm.do(gm.api.awardInspiration(gm.game.users.get(ana.id)));
    await ana.target(foe);
    const { parent } = await attack(ana, ilsa, "Longsword", first);
    dice(second);
    await ana.do(ana.api.rerollWithInspiration(parent));
    return ana.game.messages.contents.findLast(({ rolls }) => rolls.length);
  }

  test("fires the rules for its new face, and not again those that held for both", async () => {
    await rule("deep", {
      when: "after-attack",
      if: [{ k: "roll.critical", v: true }],
      then: [{ do: "damage", formula: "2", who: "target" }],
    });
    await rule("tiring", { when: "after-attack", then: [{ do: "damage", formula: "1" }] });
    await rerolled(7, 20);
    expect([attributes(foe).hp.value, attributes(ilsa).hp.value]).toEqual([5, 43]);
  });

  test("takes back what the old face brought", async () => {
    const then = [
      { do: "status", status: "prone" },
      { do: "note", text: "A stumble." },
    ];
    await rule("slip", { when: "after-attack", if: [{ k: "roll.natural", v: 1 }], then });
    const card = await rerolled(1, 12);
    expect([statuses(ilsa), ana.notes(card).join()]).toEqual([[], expect.not.stringContaining("stumble")]);
  });
});

test("gaining a status is having one that was not there: not a second source, a disabled effect or an Undo", async () => {
  await noting("fear", { when: "gains-status", if: [{ k: "gained.statuses", o: "has", v: "frightened" }] });
  const fired = () => appliedTexts().filter((text) => text.startsWith("fear")).length;
  const add = async (disabled) =>
    (
      await gm.do(
        foe.actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Dread", statuses: ["frightened"], disabled }]),
      )
    )[0];
  const dormant = await add(true);
  const counts = [fired()];
  await gm.do(dormant.update({ disabled: false }));
  counts.push(fired());
  await toggle(foe, "frightened");
  counts.push(fired());
  await perform(ilsa, [{ do: "end-status", status: "frightened", who: "target" }], foe);
  await undoApplied();
  expect([...counts, fired()]).toEqual([0, 1, 1, 1]);
});

test("a creature that is killed on the spot has not fallen, and the dead have no turn", async () => {
  await noting("fall", { when: "falls" });
  await noting("turn", { when: "turn-starts" });
  const fight = await table.fight([
    [ilsa, 20],
    [foe, 10],
  ]);
  await hurt(foe, 7);
  await gm.do(fight.nextTurn());
  await hurt(ilsa, 88);
  expect(appliedTexts()).toEqual(["turn Ilsa"]);
});

test("initiative is a d20 test, before and after", async () => {
  await rule("keen", { when: "before-d20", then: [{ do: "bonus", formula: "2" }] });
  await rule("luck", { when: "after-d20", if: [{ k: "roll.natural", v: 20 }], then: [{ do: "inspiration" }] });
  const fight = await table.fight([[ilsa, null]], { start: false });
  dice(20);
  await gm.do(fight.rollAll());
  expect([ilsa.combatant.initiative, attributes(ilsa).inspiration]).toEqual([23, true]);
});

describe("a spell's level", () => {
  const backlash = { when: "uses-item", then: [{ do: "damage", formula: "10 + 2 * @item.level" }] };

  test("is that of the spell on a scroll", async () => {
    const { system, ...scroll } = copiedScroll("Fireball", 3);
    const spell = REAL && new gm.scope.Item.implementation(await table.compendium("dnd5e.spells", "Fireball"));
    const made = spell && (await gm.scope.Item.implementation.createScrollFromSpell(spell, {}, { dialog: false }));
    const [{ name }] = await give(ilsa, made ? made.toObject() : { ...scroll, system });
    await rule("backlash", backlash);
    await ana.do(ana.activity(ilsa, name).use({ subsequentActions: false, create: false }, { ...NO_DIALOG }));
    expect(attributes(ilsa).hp.value).toBe(44 - 16);
  });

  test("is that of the slot, in a formula and in a condition", async () => {
    const yara = await table.actor(wizard(), { owner: ana });
    await gm.do(yara.update({ "system.spells.spell4": { value: 2, override: 2 } }));
    const cast = (slot) =>
      ana.do(ana.activity(yara, "Fireball").use({ subsequentActions: false, spell: { slot } }, { ...NO_DIALOG }));
    await rule("backlash", backlash);
    await cast("spell4");
    expect(attributes(yara).hp.value).toBe(27 - 18);
    await rule("backlash", { when: "uses-item", if: [{ k: "item.level", o: "gte", v: 4 }], then: [{ do: "refuse" }] });
    expect([await cast("spell4"), yara.system.spells.spell4.value]).toEqual([undefined, 1]);
    expect(await use(ana, yara, "Fireball")).toBeDefined();
  });
});

test.for([
  ["players", 2],
  ["characters", 1],
])("a rule for %s reaches %i of a character and her wolf", async ([audience, count]) => {
  const wolf = await table.actor(ogre({ name: "Wolf" }), { owner: ana });
  await rule("pay", { for: audience, when: "after-check", then: [{ do: "coin", formula: "1" }] });
  for (const who of [ilsa, wolf]) await check(ana, who, { skill: "acr" }, 10);
  expect(appliedTexts()).toHaveLength(count);
});
