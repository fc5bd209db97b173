// The form loses no work, and nothing that it or a rule's texts say is untrue.
import { describe, expect, test } from "vitest";
import { shield } from "../fixtures/attacks.js";
import { fighter, goblin, rogue } from "../fixtures/creatures.js";
import { item, spell, weapon } from "../fixtures/items.js";
import { gravebite } from "../fixtures/lore.js";
import { ana, gm, table } from "../support/table.js";
import {
  appliedTexts,
  attack,
  check,
  FORM,
  HIGH_GROUND,
  openForm,
  rollTable,
  rule,
  save,
  saveRecipe,
  stateOf,
} from "../data-rules/support.js";
import { add, click, editSaved, fill, ownRules, texts } from "./form.js";

const nameInForm = () => gm.get(`${FORM} [data-path="name"]`).value;
const choose = (action) => gm.click(`.dialog [data-action="${action}"]`);

async function paste(text) {
  await openForm();
  await fill(".hr-paste", text);
  await click("paste");
}

async function drop(selector, { documentName: type, uuid }) {
  const event = new gm.scope.Event("drop", { bubbles: true, cancelable: true });
  gm.get(`${FORM} ${selector}`).dispatchEvent(
    Object.assign(event, { dataTransfer: { getData: () => JSON.stringify({ type, uuid }) } }),
  );
  await table.settle();
}

test("a half-written rule outlasts its window, and is discarded only after asking", async () => {
  await save(HIGH_GROUND);
  await openForm();
  await click("blank");
  await fill('[data-path="name"]', "Half");
  await gm.click(`${FORM} [data-action="close"]`);
  await openForm();
  expect(nameInForm()).toBe("Half");
  await click("back");
  await choose("no");
  await editSaved(HIGH_GROUND.id);
  await choose("no");
  expect(nameInForm()).toBe("Half");
  await editSaved(HIGH_GROUND.id);
  await choose("yes");
  expect(nameInForm()).toBe("High ground");
});

test.for([
  ["replace", ["Higher ground"]],
  ["both", ["High ground", "Higher ground"]],
])("a pasted rule with an id of this world is the GM's choice: %s", async ([choice, names]) => {
  await save(HIGH_GROUND);
  await paste(JSON.stringify({ ...HIGH_GROUND, name: "Higher ground" }));
  await choose(choice);
  await click("save");
  expect(ownRules().map(({ name }) => name)).toEqual(names);
});

test("a recipe that is taken twice warns", async () => {
  await saveRecipe("high-ground");
  await openForm();
  await gm.click(`${FORM} [data-recipe="high-ground"]`);
  expect(texts(".hr-form-warning")).toEqual([expect.stringContaining("already has the rule “High ground”")]);
});

test("a rule pasted from a chat, with a default left out, is the same rule, and one that is cut short is refused", async () => {
  const clean = JSON.stringify({ ...HIGH_GROUND, then: [{ do: "bonus" }] }, null, 2);
  await paste(clean.slice(0, -20));
  expect([gm.notices, gm.find(`${FORM} [data-path="name"]`)]).toEqual([
    [expect.stringContaining("not valid JSON")],
    null,
  ]);
  await paste("```json\n" + clean.replaceAll(/"([^"]*)"/g, "“$1”").replaceAll("  ", "\u00a0\u00a0") + "\n```");
  await click("save");
  expect(ownRules()).toEqual([HIGH_GROUND]);
});

describe("a description", () => {
  test("of a recipe follows its numbers, and whom the picker makes it for", async () => {
    await openForm();
    await gm.click(`${FORM} [data-recipe="high-ground"]`);
    await fill('[data-path="then.0.formula"]', "3");
    await fill('[data-condition="1"] [data-as]', "15");
    expect([gm.get(`${FORM} [data-path="text"]`).value, texts(".hr-form-warning")]).toEqual(["", []]);
    await click("save");
    await table.rules({ [HIGH_GROUND.id]: { options: { appliesTo: "characters" } } });
    const pim = await table.place(rogue(), { owner: ana, elevation: 15 });
    await ana.target(await table.place(goblin(), { at: [3, 0] }));
    const condition = "the attack is ranged and the height above the target, in feet, is at least 15";
    expect(ana.notes((await attack(ana, pim, "Shortbow", 10)).parent)).toEqual([`High ground +3: ${condition}`]);
    await ana.do(ana.api.openHandout());
    expect(ana.text(`#house-rules-handout [data-rule="${HIGH_GROUND.id}"] summary`)).toBe(
      `High ground. For the player characters, before an attack, if ${condition}: add 3 to the roll.`,
    );
  });

  test("that the GM wrote is kept, and pointed out when a number changes", async () => {
    await save({ ...HIGH_GROUND, text: "Archers above get two." });
    await editSaved(HIGH_GROUND.id);
    await fill('[data-path="then.0.formula"]', "3");
    expect(texts(".hr-form-warning")).toEqual([expect.stringContaining("You have changed a number")]);
    await fill('[data-path="text"]', "Archers above get three.");
    expect(texts(".hr-form-warning")).toEqual([]);
  });

  test("of a rule about an unidentified item does not name it", async () => {
    const ilsa = await table.actor(fighter({ items: [gravebite()] }), { owner: ana });
    await rule("keen", {
      when: "before-attack",
      if: [{ k: "item.identifier", v: "gravebite-blade" }],
      then: [{ do: "bonus", formula: "2" }],
    });
    const roll = await attack(ana, ilsa, ana.actor(ilsa).items.contents[0].name, 10);
    expect(ana.notes(roll.parent)).toEqual(["keen +2: keen"]);
  });

  test("is printed with all its lines, and its links stay text in the journal, on cards and on effects", async () => {
    const name = "@UUID[Actor.abc]{Boss}";
    await rule("lines", { name, text: "One.\nTwo [[1d6]].\nThree." });
    await rule("act", { name, when: "after-check", then: [{ do: "edge" }] });
    const ilsa = await table.actor(fighter());
    await check(gm, ilsa, { skill: "acr" }, 10);
    await gm.do(gm.api.saveHandout());
    for (const html of [
      gm.game.journal.contents[0].pages.contents[0].text.content,
      ilsa.effects.contents[0].description,
    ]) {
      expect(html).not.toMatch(/@UUID\[|\[\[/);
      expect(gm.foundry.utils.parseHTML(`<div>${html}</div>`).textContent).toContain(name);
    }
    expect(await printed()).toMatch(/One\.\s*Two \[\[1d6]]\.\s*Three\./);
  });
});

async function printed() {
  await gm.do(gm.api.openHandout());
  gm.get('#house-rules-handout [data-hr-action="print"]').click();
  const frame = gm.get("#house-rules-print");
  // jsdom cannot print.
  frame.onload = null;
  frame.remove();
  return gm.foundry.utils.parseHTML(frame.srcdoc.replace("<!doctype html>", "")).textContent;
}

test("a rule that is off stays off when it is saved, and Try it says that it is off or lacks its table", async () => {
  await save(HIGH_GROUND);
  await table.rules({ [HIGH_GROUND.id]: false });
  await editSaved(HIGH_GROUND.id);
  expect(texts(".hr-idle")).toEqual([expect.stringContaining("switched off")]);
  await click("save");
  expect(stateOf(HIGH_GROUND.id).on).toBe(false);
  await rule("luck", { when: "after-check", then: [{ do: "table", table: "Luck" }] });
  await editSaved("world.luck");
  expect(texts(".hr-idle")).toEqual([expect.stringContaining("no roll table “Luck”")]);
});

test("the history follows a player's rolls while the form is open, and says whom the rule is not for", async () => {
  await rule("brute", { for: "monsters", when: "before-check", then: [{ do: "bonus", formula: "2" }] });
  const ilsa = await table.actor(fighter(), { owner: ana });
  await editSaved("world.brute");
  await check(ana, ilsa, { skill: "acr" }, 10);
  expect(texts(".hr-history li")).toEqual([expect.stringContaining("Ilsa: The rule is not for this creature.")]);
});

test("how often is one control, and a count that is added as a condition limits too", async () => {
  await save({ ...HIGH_GROUND, if: [] });
  await editSaved(HIGH_GROUND.id);
  await fill('[data-hr-action="often"]', "several");
  await fill('[data-path="limit.times"]', "3");
  await fill('[data-path="limit.per"]', "short-rest");
  await add("if", "times.turn");
  expect(texts(".hr-sentence")).toEqual([expect.stringContaining("This happens at most 3 times per short rest.")]);
  await click("save");
  expect(ownRules()[0]).toMatchObject({
    limit: { times: 3, per: "short-rest" },
    if: [{ k: "times.turn", o: "lte", v: 1 }],
  });
});

test("a mistake is marked at its field as it is typed", async () => {
  await save({ ...HIGH_GROUND, then: [{ do: "bonus", formula: "2" }, { do: "exhaustion" }] });
  await editSaved(HIGH_GROUND.id);
  for (const [path, wrong, right, problem] of [
    ["then.1.levels", "9", "1", "Enter a whole number from -6 to 6."],
    ["then.0.formula", "@abilities.str", "@abilities.str.mod", "@abilities.str is not a number"],
    ["then.0.formula", "@abilities.strength.mod", "@prof", "@abilities.strength.mod is not a number"],
  ]) {
    await fill(`[data-path="${path}"]`, wrong);
    expect([gm.get(`${FORM} [aria-invalid]`).dataset.path, texts(".hr-field-fault")]).toEqual([
      path,
      [expect.stringContaining(problem)],
    ]);
    await fill(`[data-path="${path}"]`, right);
    expect([gm.find(`${FORM} [aria-invalid]`), texts(".hr-field-fault")]).toEqual([null, []]);
  }
});

describe("what a rule is about", () => {
  const NAMES = ["Crossbow, Light", "Light", "Shield", "Shield"];
  const holder = () =>
    table.actor(
      fighter({
        items: [
          weapon(NAMES[0], "1d8", "piercing", { identifier: "light-crossbow" }),
          spell("Light", 0, { type: "utility" }),
          spell("Shield", 1, { type: "utility" }),
          shield(),
        ],
      }),
    );
  async function shownOn(actor) {
    const shown = [];
    for (const each of actor.items)
      if (gm.find(".hr-ruling", await gm.openSheet(each))) shown.push(`${each.type} ${each.name}`);
    return shown.sort();
  }

  test("is picked or dropped, and is that item and no other, also after a rename", async () => {
    const ilsa = await holder();
    await openForm();
    await click("textRule");
    await fill('[data-path="name"]', "Ours");
    await add("items", "weapon:light-crossbow");
    await drop(
      ".hr-items",
      ilsa.items.find(({ name, type }) => name === "Shield" && type === "spell"),
    );
    await click("save");
    await gm.do(gm.item(ilsa, NAMES[0]).update({ name: "Old Faithful" }));
    expect(await shownOn(ilsa)).toEqual(["spell Shield", "weapon Old Faithful"]);
  });

  test("is that item and no other when it is only named", async () => {
    const ilsa = await holder();
    await rule("named", { text: "The Shield spell stops a bolt from a Crossbow, Light." });
    expect(await shownOn(ilsa)).toEqual(["spell Shield", "weapon Crossbow, Light"]);
  });

  test("can be a table or an effect, which survive a rename", async () => {
    const luck = await rollTable("Luck", "A coin");
    const lamp = await gm.do(gm.scope.Item.create({ ...item("Lamp", "loot"), effects: [{ name: "Glowing" }] }));
    await openForm();
    await click("blank");
    await fill('[data-path="name"]', "Omen");
    await fill('[data-hr-action="when"]', "after-check");
    for (const id of ["table", "effect"]) await add("then", id);
    await drop('[data-path="then.0.table"]', lamp);
    await drop('[data-path="then.0.table"]', luck);
    await fill('[data-path="then.1.effect"]', "Glowing");
    await click("save");
    await gm.do(luck.update({ name: "Fate" }));
    await gm.do(lamp.effects.contents[0].update({ name: "Shining" }));
    await check(gm, await table.actor(fighter()), { skill: "acr" }, 10, 1);
    expect([gm.notices[0], appliedTexts()]).toEqual([
      "Drop a roll table here.",
      ["Omen Fate (1): A coin Ilsa: Shining, until its next turn starts."],
    ]);
  });
});
