// Twelve tables' rules, in our own words, each set up by searching the picker and clicking. A rule that a GM would write
// in the form is saved as data.
import { expect, test } from "vitest";
import { FORM, save } from "../data-rules/support.js";
import { has, is } from "../own-rules/play.js";
import { ana, gm, REAL } from "../support/table.js";
import { PICKER, result, search } from "./picker.js";

const recipe =
  (query, id, numbers = {}) =>
  async () => {
    expect(await search(query)).toContain(id);
    for (const [key, value] of Object.entries(numbers)) await gm.fill(`${result(id)} [data-number="${key}"]`, value);
    await gm.click(`${result(id)} [data-hr-action="addRecipe"]`);
  };

const builtIn =
  (query, id, options = {}) =>
  async () => {
    expect(await search(query)).toContain(id);
    await gm.fill(`${PICKER} [data-rule="${id}"] [data-hr-action="switch"]`, true);
    for (const [key, value] of Object.entries(options))
      await gm.fill(`${PICKER} [data-rule="${id}"] [data-option="${key}"] :is(input, select)`, value);
  };

/** The miniature has few of dnd5e's settings. */
const setting = (query, key) => async () => REAL && expect(await search(query)).toContain(key);

const textRule = (name, text) => async () => {
  await search(name);
  await gm.click(`${PICKER} .hr-no-match:not([hidden]) button`);
  await gm.fill(`${FORM} [data-hr-action="when"]`, "");
  await gm.fill(`${FORM} [data-path="text"]`, text);
  await gm.click(`${FORM} [data-hr-action="save"]`);
};

const written = (id, rule) => () => save({ id: `world.${id}`, name: id.replaceAll("-", " "), ...rule });

const TABLES = [
  [
    "counts its rests",
    [
      recipe("two short rests", "short-rest-limit"),
      builtIn("partial long rest", "safe-long-rest", { elsewhere: "half", hoursBetween: 16 }),
      textRule("Mounting an ally", "It takes an action."),
    ],
    [
      "between two long rests is 2",
      "at most half of your hit points",
      "16 hours",
      "Mounting an ally. It takes an action.",
    ],
  ],
  [
    "keeps to the 2014 rules",
    [
      setting("2014 rules", "rulesVersion"),
      setting("milestone", "levelingMode"),
      builtIn("fixed hit points", "level-up-hit-points", { method: "average" }),
      recipe("falling", "falling-damage"),
    ],
    ["always take the average", "1d6 bludgeoning damage for each 10 feet"],
  ],
  [
    "adds actions to a fight",
    [
      builtIn("flanking +2", "flanking", { bonus: "2" }),
      recipe("tumble", "tumble"),
      recipe("overrun", "overrun"),
      recipe("sprint", "sprint", { times: 4 }),
    ],
    ["Melee attacks have +2", "Acrobatics check beats theirs", "Athletics check beats theirs", "4 times your speed"],
  ],
  [
    "has few rules",
    [recipe("attunement", "growing-attunement"), textRule("No firearms", "The setting has none.")],
    ["as your proficiency bonus", "No firearms."],
  ],
  [
    "has hero points",
    [
      builtIn("hero points", "inspiration", { poolSize: 3, sessionPoints: 1, attacksAndSaves: true }),
      recipe("exhaustion when revived", "groggy-waking"),
    ],
    ["Inspiration.", "Getting up from 0 hit points"],
  ],
  [
    "plays horror",
    [
      setting("hidden DC", "challengeVisibility"),
      recipe("horror", "fear-and-horror"),
      recipe("one hit die per short rest", "hit-dice-limit"),
      recipe("permanent wounds", "critical-injuries"),
      builtIn("unsafe long rest", "safe-long-rest", { elsewhere: "half" }),
      builtIn("sleep in armor", "sleeping-in-armor", { armor: "medium", hitPoints: "half" }),
    ],
    ["frightened for 1 minute", "in one short rest is 1", "DC 15 Constitution", "in medium or heavy armor"],
  ],
  [
    "keeps failed death saves",
    [
      builtIn("death saves persist", "secret-death-saves", { seenBy: "everyone", dc: 11, clears: "shortRest" }),
      builtIn("max healing potion", "maximum-potions", { onlyAsAction: true, rolledWhenGiven: true }),
      builtIn("flanking", "flanking", { bonus: "2", surroundedBonus: "5", surroundedBy: 8 }),
    ],
    ["11", "Maximum potions.", "+5"],
  ],
  [
    "marks double 20s",
    [
      builtIn("crunchy crits", "critical-hits"),
      builtIn("track ammunition", "basic-ammunition"),
      builtIn("roll hit points", "level-up-hit-points", { floor: "average", reroll: "never" }),
      written("Double-twenty", {
        when: "after-d20",
        if: [is("roll.natural", 20), is("roll.otherDie", 20)],
        then: [{ do: "note", text: "Both dice show 20." }],
      }),
      written("Field-dressing", {
        when: "sheet-button",
        then: [
          { do: "charges", item: "healers-kit" },
          {
            do: "ask",
            roll: "skill:med",
            dc: "15",
            pass: [{ do: "heal", who: "target", formula: "1d6 + 2 + floor(@target.maxHitDice / 2)" }],
            fail: [{ do: "heal", who: "target", formula: "1d6" }],
          },
        ],
      }),
    ],
    ["add their maximum", "the face of the other d20", "Medicine, DC 15"],
  ],
  [
    "simplifies exhaustion",
    [
      builtIn("simplified exhaustion", "flat-exhaustion", { spellDC: 0 }),
      builtIn("session inspiration", "inspiration", { poolSize: 1 }),
    ],
    ["costs you 1 on d20 tests.", "starts a session with 1"],
  ],
  [
    "rewrites fear",
    [
      builtIn("short rest length", "full-hit-dice", { shortMinutes: 15, longHitDice: "book" }),
      builtIn("secret death saves", "secret-death-saves"),
      written("Fear", {
        when: ["before-attack", "before-check"],
        statuses: [{ id: "insane", name: "Insane" }],
        if: [has("self.statuses", "frightened")],
        then: [{ do: "disadvantage" }],
      }),
      written("An-old-contact", {
        when: "sheet-button",
        counters: [{ id: "contacts", name: "Contacts", per: "party", start: 1 }],
        then: [{ do: "counter", counter: "contacts", how: "spend", formula: "1" }],
      }),
    ],
    ["15 minutes", "The GM rolls death saves", "roll with disadvantage", "Contacts"],
  ],
  [
    "bargains over rolls",
    [
      recipe("two short rests", "short-rest-limit"),
      written("A-bargain", { when: "before-d20", optional: true, then: [{ do: "advantage" }] }),
      written("Success-at-a-cost", { when: "after-d20", optional: true, then: [{ do: "succeed" }] }),
    ],
    ["between two long rests is 2", "roll with advantage", "the roll succeeds"],
  ],
  ["hurries its turns", [builtIn("turn timer", "turn-timer", { endsTurn: true })], ["60 seconds"]],
];

test.for(TABLES)("a table that %s finds its rules, and its players can read them", async ([, steps, texts]) => {
  for (const step of steps) await step();
  await ana.do(ana.api.openHandout());
  const handout = ana.text("#house-rules-handout");
  expect(texts.filter((text) => !handout.includes(text))).toEqual([]);
});
