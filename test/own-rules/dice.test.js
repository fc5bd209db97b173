// Changes to dice combine in one order, whatever the order of the rules.
import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { dagger } from "../fixtures/attacks.js";
import { fighter } from "../fixtures/creatures.js";
import { weapon } from "../fixtures/items.js";
import { rollDamage } from "../support/rolls.js";
import { ana, dice, gm, table } from "../support/table.js";
import { attributes, give, hurt, rule } from "../data-rules/support.js";

const STRENGTH = 4;

let ilsa;

beforeEach(async () => {
  ilsa = await table.actor(fighter(), { owner: ana });
});

/** Replaces the table's own rules with one for each effect, in this order. */
function saveInOrder(effects, when = "before-damage") {
  const ownRules = effects.map((effect, index) => ({ id: `world.r${index}`, name: `R${index}`, when, then: [effect] }));
  return gm.do(gm.api.importRules(JSON.stringify({ ...JSON.parse(gm.api.exportRules()), version: 2, ownRules })));
}

const total = async (item, faces, config) => Object.values(await rollDamage(ana, ilsa, item, faces, config))[0];

test("a maximised critical is the maximum twice", async () => {
  await table.rules("critical-hits");
  await saveInOrder([{ do: "maximise" }]);
  expect(await total("Longsword", [], { isCritical: true })).toBe(8 + 8 + STRENGTH);
});

test("added dice are doubled by the system's own critical", async () => {
  await saveInOrder([{ do: "bonus", formula: "1d6" }]);
  expect(await total("Longsword", [1, 2, 3, 4], { isCritical: true })).toBe(10 + STRENGTH);
});

test("a die that is rerolled keeps its own floor", async () => {
  await give(ilsa, weapon("Maul", "2d6min3", "bludgeoning"));
  await saveInOrder([{ do: "reroll-dice" }]);
  const modifier = (await total("Maul", [6, 6])) - 12;
  expect(await total("Maul", [1, 5, 2])).toBe(3 + 5 + modifier);
});

test("a floor is never higher than the die", async () => {
  await saveInOrder([{ do: "minimum", face: 10 }]);
  expect(await total("Longsword", [2])).toBe(8 + STRENGTH);
});

test("a hit die gets the same order", async () => {
  await saveInOrder(
    [
      { do: "minimum", face: 3 },
      { do: "bonus", formula: "1d4" },
    ],
    "before-hit-die",
  );
  await hurt(ilsa, 20);
  dice(1, 1);
  await ana.do(ana.actor(ilsa).rollHitDie());
  expect(attributes(ilsa).hp.value).toBe(24 + 3 + 2 + 3);
});

const CRITICALS = [false, "system", "roll-plus-max", "double-total"];

const EFFECT = fc.oneof(
  fc.constantFrom("1d6", "2d4", "2").map((formula) => ({ do: "bonus", formula })),
  fc.integer({ min: 2, max: 5 }).map((face) => ({ do: "minimum", face })),
  fc.integer({ min: 1, max: 2 }).map((face) => ({ do: "reroll-dice", face })),
  fc.oneof(
    { weight: 1, arbitrary: fc.constant({ do: "maximise" }) },
    { weight: 2, arbitrary: fc.constant({ do: "bonus", formula: "1" }) },
  ),
);

/** The total of a longsword's damage by the rules, and the faces that it takes. `next` gives a die's face. */
function workOut(effects, critical, explodes, next) {
  const all = (name, key) => effects.filter((effect) => effect.do === name).map((effect) => effect[key]);
  const [reroll, floor] = [Math.max(0, ...all("reroll-dice", "face")), Math.max(0, ...all("minimum", "face"))];
  const faces = [];
  const throwDie = (sides) => faces[faces.push(next(sides)) - 1];
  let sum = 0;
  let maximum = 0;
  for (const formula of ["1d8", String(STRENGTH), ...all("bonus", "formula").sort()]) {
    const [count, sides] = formula.split("d").map(Number);
    const rolled = critical === "system" ? 2 * count : count;
    if (!sides) sum += count;
    else if (all("maximise").length) sum += rolled * sides;
    else {
      const results = Array.from({ length: rolled }, () => throwDie(sides)).map((face) =>
        face <= reroll ? throwDie(sides) : face,
      );
      for (const face of results) if (explodes && face === sides) results.push(throwDie(sides));
      for (const face of results) sum += Math.max(face, Math.min(floor, sides));
    }
    maximum += count * (sides ?? 0);
  }
  return { faces, expected: { "roll-plus-max": sum + maximum, "double-total": 2 * sum }[critical] ?? sum };
}

test.for(
  CRITICALS.flatMap((critical) => [
    [critical, false],
    [critical, true],
  ]),
)(
  "any mix of dice effects gives the total of the rules in every order (critical: %s, exploding: %s)",
  async ([critical, explodes]) => {
    const variant = critical && critical !== "system" && critical;
    await table.rules({ "critical-hits": variant, "exploding-damage": explodes && { options: { onCriticals: true } } });
    const mix = fc.array(EFFECT, { minLength: 2, maxLength: 4 });
    const cases = fc.tuple(
      mix.chain((list) => fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length }))),
      fc.infiniteStream(fc.noBias(fc.nat(23))),
    );
    const seed = 2 * CRITICALS.indexOf(critical) + Number(explodes);
    for (const [[effects, shuffled], stream] of fc.sample(cases, { seed, numRuns: process.env.SWEEP ? 25 : 2 })) {
      const { faces, expected } = workOut(effects, critical, explodes, (sides) => (stream.next().value % sides) + 1);
      for (const order of [effects, effects.toReversed(), ...(process.env.SWEEP ? [shuffled] : [])]) {
        await saveInOrder(order);
        expect(await total("Longsword", faces, { isCritical: !!critical }), JSON.stringify([order, faces])).toBe(
          expected,
        );
      }
    }
  },
);

async function attackInDialog(first, chosen, ...faces) {
  void ana.activity(ilsa, "Dagger", "attack").rollAttack({ attackMode: first });
  await table.settle();
  await ana.fill('.roll-configuration [name="attackMode"]', chosen);
  dice(...faces);
  await ana.click('.roll-configuration [data-action="normal"]');
}

test("a refusal and a note go by the attack mode that is chosen in the dialog", async () => {
  await give(ilsa, dagger());
  const branches = { then: [{ do: "refuse", reason: "Too windy." }], else: [{ do: "note", text: "Up close." }] };
  await rule("gale", { when: "before-attack", if: [{ k: "attack.ranged", v: true }], ...branches });
  await attackInDialog("oneHanded", "thrown");
  expect([ana.game.messages.some(({ rolls }) => rolls.length), ana.notices]).toEqual([false, ["gale: Too windy."]]);
  await attackInDialog("thrown", "oneHanded", 10);
  expect(ana.notes()).toEqual(["gale Up close."]);
});

test("a condition on a check's ability goes by the one that is chosen in the dialog", async () => {
  await rule("brawn", {
    when: "before-check",
    if: [{ k: "roll.ability", v: "str" }],
    then: [{ do: "bonus", formula: "5" }],
  });
  void ana.actor(ilsa).rollSkill({ skill: "itm" });
  await table.settle();
  await ana.fill('.roll-configuration [name="ability"]', "str");
  dice(10);
  await ana.click('.roll-configuration [data-action="normal"]');
  expect(ana.lastMessage.rolls[0].total).toBe(10 + STRENGTH + 5);
});
