// Beside a module that merges cards, a weapon's damage and its riders are still one hit.
import { describe, expect, test } from "vitest";
import { fighter, ogre } from "../fixtures/creatures.js";
import { characterClass, longsword, sneakAttack } from "../fixtures/items.js";
import { hurt, marks } from "../rules/dying/support.js";
import { action } from "../rules/inspiration/support.js";
import { ana, gm, table } from "../support/table.js";
import { applyByButton, use } from "./merged.js";
import { enable, set } from "./support.js";

describe.each(["rsreforged", "midi-qol"])("%s", (id) => {
  let hero, pim;
  const failures = () => gm.api.deathSaveTally(gm.actor(hero)).failures;
  enable(id);
  async function face(rules) {
    if (id === "midi-qol") await set(id, "ConfigSettings", { autoRollDamage: "always" });
    await table.rules("lingering-injuries", ...rules);
    pim = await table.place(fighter({ items: [characterClass("Fighter", 5, "d10"), longsword(), sneakAttack()] }), {
      owner: ana,
      at: [4, 5],
    });
    hero = await table.place(ogre({ "system.traits.important": true }), { at: [5, 5] });
    await ana.target(hero);
    await hurt(hero, 59);
    table.dice.strict = false;
  }
  const apply = async (message) => {
    if (id === "rsreforged" && gm.find(".rsr-damage-buttons-xl", gm.card(message))) return applyByButton(message, hero);
    return gm.do(gm.actor(hero).applyDamage([{ type: "piercing", value: 4 }], { originatingMessage: gm.own(message) }));
  };
  test("a bought critical and Sneak Attack are two failures", async () => {
    await face(["exhausting-critical"]);
    const attack = await use(ana, pim, "Longsword", [12, 2]);
    await ana.click(action("makeCritical"), ana.card(attack));
    const critical = ana.game.messages.contents.findLast(({ rolls }) => rolls[0]?.options.type);
    const rider = await use(ana, pim, "Sneak Attack", []);
    await apply(critical);
    expect(failures()).toBe(2);
    await apply(rider);
    expect([failures(), marks(hero)]).toEqual([2, ["unconscious"]]);
  });
});
