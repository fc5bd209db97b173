import { hinder } from "../../dnd5e/hindrances";
import type { EffectData } from "../../own-rules/vocabulary";
import { atLeast, atMost, has, is, numberField, type Recipe } from "./recipe";

// Recipes for common house rules.

const TESTS = ["after-check", "after-save"];

/** The other creature's check is rolled as the DC. */
const contest = (skill: string, edge = "normal"): EffectData => ({
  do: "ask",
  roll: `skill:${skill}`,
  dc: `1d20 + @target.skills.${skill}.total + 1`,
  edge,
  pass: [{ do: "note", text: "{won}" }],
  fail: [{ do: "note", text: "{lost}" }],
});

const bySize = (atLeast: string, pass: EffectData, fail: EffectData): EffectData => ({
  do: "compare",
  formula: "@self.size",
  atLeast,
  pass: [pass],
  fail: [fail],
});

const againstTarget = (icon: string, effect: EffectData): Recipe => ({
  icon,
  rules: { main: { when: "sheet-button", if: [is("target.chosen")], then: [effect] } },
});

export const COMMON_RECIPES: Record<string, Recipe> = {
  "natural-results": {
    icon: "fa-dice-d20",
    rules: {
      main: { when: TESTS, if: [is("roll.natural", 20)], then: [{ do: "succeed" }] },
      one: { when: TESTS, if: [is("roll.natural", 1)], then: [{ do: "fail" }] },
    },
  },
  "glancing-blows": {
    icon: "fa-shield-halved",
    numbers: { percent: numberField(50, 0, 95) },
    rules: {
      main: {
        when: "before-taking-damage",
        if: [is("roll.margin", 0), is("damage.critical", false)],
        then: [{ do: "change-damage", formula: "floor(@damage.amount * {percent} / 100)" }],
      },
    },
  },
  "falling-damage": {
    icon: "fa-person-falling",
    numbers: { die: numberField(6, 2, 20), most: numberField(20, 1, 100) },
    rules: {
      main: {
        when: "sheet-button",
        button: "{button}",
        choice: { type: "number", label: "{question}", min: 10 },
        then: [
          { do: "damage", formula: "(min({most}, floor(@choice.value / 10)))d{die}", type: "bludgeoning" },
          { do: "status", status: "prone", until: "removed" },
        ],
      },
    },
  },
  "power-attack": {
    icon: "fa-hammer",
    numbers: { penalty: numberField(5, 1, 20), bonus: numberField(10, 1, 50) },
    rules: {
      main: {
        when: "before-attack",
        optional: true,
        if: [has("item.type", "weapon")],
        then: [{ do: "bonus", formula: "-{penalty}" }],
      },
      damage: {
        when: "before-damage",
        if: [has("item.type", "weapon"), has("attack.rules", "world.power-attack")],
        then: [{ do: "bonus", formula: "{bonus}" }],
      },
    },
  },
  drinking: {
    icon: "fa-beer-mug-empty",
    numbers: { dc: numberField(10, 1, 30), step: numberField(2, 0, 10) },
    rules: {
      main: {
        for: "characters",
        when: "sheet-button",
        button: "{button}",
        counters: [{ id: "drunkenness", name: "{counter}", max: 5, resets: "long-rest" }],
        then: [
          {
            do: "ask",
            roll: "save:con",
            dc: "{dc} + {step} * @counter.drunkenness",
            fail: [{ do: "counter", counter: "drunkenness", formula: "1" }],
          },
        ],
      },
      penalty: {
        when: ["before-attack", "before-check"],
        if: [atLeast("counter.drunkenness", 1)],
        then: [{ do: "bonus", formula: "-@counter.drunkenness" }],
      },
      sobering: {
        when: "time-passes",
        if: [atLeast("counter.drunkenness", 1), atLeast("time.hours", 1)],
        then: [{ do: "counter", counter: "drunkenness", formula: "-@time.hours" }],
      },
    },
  },
  "inspiration-die": {
    icon: "fa-lightbulb",
    numbers: { die: numberField(6, 2, 20) },
    rules: {
      main: {
        for: "characters",
        when: "after-d20",
        optional: true,
        then: [
          { do: "add-to-total", formula: "1d{die}" },
          { do: "inspiration", points: -1 },
        ],
      },
    },
  },
  "potion-mixing": {
    icon: "fa-flask-vial",
    numbers: { minutes: numberField(10, 1, 1440) },
    results: {
      nothing: { weight: 3 },
      sick: { statuses: ["poisoned"], weight: 2 },
      hiccups: { hindrances: [hinder.skills("ste"), hinder.rolls("concentration")] },
      ringing: { statuses: ["deafened"] },
      fading: { statuses: ["invisible"] },
    },
    rules: {
      main: {
        when: "targeted-by-item",
        if: [has("item.type", "potion"), atMost("minutes.sinceTriggered", "{minutes}")],
        then: [{ do: "table", table: "{table}", apply: true, until: "ten-minutes" }],
      },
    },
  },
  fumbles: {
    icon: "fa-person-falling-burst",
    results: {
      miss: { weight: 2 },
      stumble: { statuses: ["prone"] },
      grit: { statuses: ["blinded"] },
      balance: { hindrances: [hinder.saves("str", "dex")] },
      tangled: { statuses: ["restrained"] },
    },
    rules: {
      main: {
        when: "after-attack",
        if: [is("roll.natural", 1)],
        then: [{ do: "table", table: "{table}", apply: true, until: "next-turn" }],
      },
    },
  },
  "critical-effects": {
    icon: "fa-explosion",
    results: {
      clean: {},
      down: { statuses: ["prone"] },
      blood: { statuses: ["blinded"] },
      shaken: { statuses: ["frightened"] },
      winded: { hindrances: [hinder.saves("str", "con")] },
      pinned: { statuses: ["restrained"] },
    },
    rules: {
      main: {
        when: "after-attack",
        if: [is("roll.critical")],
        then: [{ do: "table", table: "{table}", apply: true, until: "turn-end", who: "target" }],
      },
    },
  },
  "short-rest-limit": {
    icon: "fa-utensils",
    numbers: { times: numberField(2, 1, 10) },
    rules: {
      main: {
        for: "characters",
        when: "before-rest",
        if: [is("rested.type", "short"), { k: "times.longRest", o: "gt", v: "{times}" }],
        then: [{ do: "refuse", reason: "{text}" }],
      },
    },
  },
  "hit-dice-limit": {
    icon: "fa-heart-circle-minus",
    numbers: { dice: numberField(1, 1, 20) },
    rules: {
      main: {
        for: "characters",
        when: "before-hit-die",
        if: [{ k: "times.shortRest", o: "gt", v: "{dice}" }],
        then: [{ do: "refuse", reason: "{text}" }],
      },
    },
  },
  tumble: againstTarget("fa-person-running", contest("acr")),
  overrun: againstTarget(
    "fa-hand-fist",
    bySize(
      "@target.size + 1",
      contest("ath", "advantage"),
      bySize("@target.size", contest("ath"), contest("ath", "disadvantage")),
    ),
  ),
};
