// Rules that other tables play, each in at most three own rules.
import { atLeast, atMost, has, is } from "./play.js";

const STRESS_SAVE = { do: "ask", roll: "save:con", dc: "15", fail: [{ do: "table", table: "Shocks", apply: true }] };
const MASSIVE = atLeast("damage.amount", "@self.maxHitPoints / 2");
const COUNTERSPELL = is("item.identifier", "counterspell");
const KIT = has("party.carries", "healers-kit");
const SHOCK = { do: "table", table: "Shocks", apply: true };
const FUMBLE = is("roll.natural", 1);
const FEET = { type: "number", label: "How many feet?", min: 5, max: 200 };

const TABLES = {
  glancing: [
    {
      when: "before-taking-damage",
      if: [is("roll.margin", 0)],
      then: [{ do: "change-damage", formula: "floor(@damage.amount / 2)" }],
    },
  ],
  shock: [{ when: "takes-damage", if: [MASSIVE], then: [STRESS_SAVE] }],
  felled: [{ for: "characters", when: "falls", if: [MASSIVE], then: [SHOCK] }],
  injuries: [
    {
      for: "characters",
      when: ["takes-damage", "falls", "after-death-save"],
      if: [{ o: "OR", v: [is("damage.critical"), is("trigger.id", "falls"), atMost("roll.margin", -5)] }],
      then: [SHOCK],
    },
  ],
  naturals: [
    { when: ["after-check", "after-save"], if: [is("roll.natural", 20)], then: [{ do: "succeed" }] },
    { when: ["after-check", "after-save"], if: [FUMBLE], then: [{ do: "fail" }] },
  ],
  retry: [
    {
      when: "after-check",
      optional: true,
      if: [is("roll.passed", false)],
      then: [{ do: "shift-dc", formula: "5" }, { do: "reroll" }],
    },
  ],
  inspired: [
    {
      when: "before-d20",
      optional: true,
      then: [
        { do: "bonus", formula: "1d4" },
        { do: "inspiration", points: -1 },
      ],
    },
    {
      when: "after-d20",
      optional: true,
      then: [
        { do: "add-to-total", formula: "1d4" },
        { do: "inspiration", points: -1 },
      ],
    },
  ],
  drinking: [
    {
      for: "characters",
      when: "sheet-button",
      counters: [{ id: "drunk", name: "Drunkenness", max: 6 }],
      then: [
        {
          do: "ask",
          roll: "save:con",
          dc: "10 + 2 * @counter.drunk",
          fail: [{ do: "counter", counter: "drunk", formula: "1" }],
        },
      ],
    },
    { when: "before-d20", if: [atLeast("counter.drunk", 1)], then: [{ do: "bonus", formula: "-@counter.drunk" }] },
    { when: "time-passes", then: [{ do: "counter", counter: "drunk", formula: "-@time.hours" }] },
  ],
  climbing: [
    {
      when: "sheet-button",
      counters: [{ id: "tries", name: "Tries", resets: "long-rest" }],
      then: [
        { do: "ask", roll: "save:con", dc: "10 + 5 * @counter.tries", fail: [{ do: "exhaustion" }] },
        { do: "counter", counter: "tries", formula: "1" },
      ],
    },
  ],
  surge: [
    {
      when: "uses-item",
      if: [COUNTERSPELL],
      counters: [{ id: "countered", name: "Counterspells", per: "party", resets: "turn" }],
      then: [{ do: "counter", counter: "countered", formula: "1" }],
    },
    {
      when: "uses-item",
      if: [COUNTERSPELL, atLeast("counter.countered", 1)],
      then: [{ do: "table", table: "Shocks" }],
    },
  ],
  mended: [
    {
      when: "is-healed",
      if: [is("healing.source", "magic")],
      counters: [{ id: "mended", name: "Mended", max: 1, resets: "long-rest" }],
      then: [{ do: "counter", counter: "mended", how: "set", formula: "1" }],
    },
    {
      when: "before-being-healed",
      if: [is("healing.source", "long-rest"), is("counter.mended", 0)],
      then: [{ do: "change-healing", formula: "floor(@healing.amount / 2)" }],
    },
  ],
  bandages: [
    {
      when: "before-hit-die",
      if: [is("counter.bandaged", 0), KIT],
      counters: [{ id: "bandaged", name: "Bandaged", max: 1, resets: "short-rest" }],
      then: [
        { do: "charges", item: "healers-kit", amount: -1, from: "party" },
        { do: "counter", counter: "bandaged", formula: "1" },
      ],
    },
    { when: "before-hit-die", if: [is("counter.bandaged", 0), { o: "NOT", v: KIT }], then: [{ do: "refuse" }] },
  ],
  rationed: [
    {
      when: "before-hit-die",
      if: [{ k: "times.shortRest", o: "gt", v: "@self.maxHitDice / 2" }],
      then: [{ do: "refuse" }],
    },
    {
      when: "before-being-healed",
      if: [is("healing.source", "hit-die")],
      then: [
        {
          do: "change-healing",
          formula: "min(@healing.amount, floor(@self.maxHitPoints * 2 / 3) - @self.currentHitPoints)",
        },
      ],
    },
  ],
  reserves: [
    {
      when: "sheet-button",
      if: [atLeast("self.exhaustion", 1)],
      then: [
        { do: "hit-dice", formula: "-1" },
        { do: "exhaustion", levels: -1 },
      ],
    },
    {
      when: "sheet-button",
      choice: { type: "feature" },
      then: [
        { do: "hit-dice", formula: "-1" },
        { do: "item-uses", amount: 1 },
      ],
    },
  ],
  overexert: [
    {
      when: "sheet-button",
      then: [
        { do: "spell-slots", level: 1, formula: "1" },
        { do: "exhaustion", levels: "ceil(1d10 / 4)" },
      ],
    },
  ],
  falling: [
    {
      when: "sheet-button",
      choice: FEET,
      then: [
        {
          do: "ask",
          roll: "skill:acr",
          dc: "@choice.value / 2",
          fail: [{ do: "damage", formula: "(floor(@choice.value / 10))d6", type: "bludgeoning" }],
        },
      ],
    },
  ],
  wall: [
    {
      when: "sheet-button",
      choice: FEET,
      then: [{ do: "damage", formula: "(floor(@choice.value / 5))d4", type: "bludgeoning", who: "target" }],
    },
  ],
  antidote: [
    {
      when: "sheet-button",
      choice: { type: "number", label: "The poison’s DC", min: 1, max: 30 },
      if: [has("target.statuses", "poisoned")],
      then: [
        {
          do: "ask",
          roll: "skill:med",
          dc: "10",
          pass: [
            {
              do: "ask",
              roll: "save:con",
              dc: "@choice.value",
              who: "target",
              pass: [{ do: "end-status", status: "poisoned", who: "target" }],
            },
          ],
        },
      ],
    },
  ],
  stray: [
    {
      when: "after-attack",
      if: [FUMBLE, is("attack.ranged")],
      near: { feet: 5, of: "target" },
      then: [{ do: "item-damage", who: "random-nearby" }],
    },
    {
      when: "after-attack",
      if: [FUMBLE, is("attack.melee")],
      then: [{ do: "item-damage", percent: 50, who: "random-ally" }],
    },
  ],
  provoking: [{ when: "uses-item", if: [has("item.type", "potion")], then: [{ do: "offer-attack" }] }],
  gloom: [
    {
      when: "before-attack",
      if: [is("target.light", "dim"), { k: "target.distance", o: "gt", v: "@self.vision / 2" }],
      then: [{ do: "disadvantage" }],
    },
  ],
  upcast: [
    {
      when: "uses-item",
      optional: true,
      choice: { type: "number", label: "The level of the countered spell", min: 1, max: 9 },
      if: [COUNTERSPELL],
      then: [
        {
          do: "ask",
          roll: "check:spellcasting",
          dc: "10 + @choice.value",
          bonus: "@item.level - 3",
          pass: [{ do: "note", text: "Countered." }],
        },
      ],
    },
  ],
  mixing: [
    { when: "targeted-by-item", if: [has("item.type", "potion"), atMost("minutes.sinceTriggered", 10)], then: [SHOCK] },
  ],
  armored: [
    { when: "before-hit-die", if: [{ k: "self.armor", o: "in", v: ["medium", "heavy"] }], then: [{ do: "refuse" }] },
  ],
  warded: [
    {
      when: "targeted-by-item",
      if: [is("item.identifier", "mage-armor")],
      then: [{ do: "stat", stat: "armor-class", formula: "@mod - @abilities.dex.mod", until: "spell-ends" }],
    },
  ],
  fizzle: [
    {
      when: "uses-item",
      if: [has("item.type", "scroll")],
      then: [{ do: "ask", roll: "check:spellcasting", dc: "12", fail: [{ do: "stop-use" }] }],
    },
  ],
};

/** Each table's rules, with the ids `world.<key>`, `world.<key>-2` and so on. */
export const OTHER_TABLES = Object.fromEntries(
  Object.entries(TABLES).map(([key, rules]) => [
    key,
    rules.map((rule, index) => {
      const name = index ? `${key}-${index + 1}` : key;
      return { id: `world.${name}`, name, ...rule };
    }),
  ]),
);
