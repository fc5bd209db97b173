import { hinder } from "../../dnd5e/hindrances";
import { atLeast, atMost, has, is, not, numberField, type Recipe } from "./recipe";

// Recipes for well-known optional rules that dnd5e has no setting for.

const MASSIVE = atLeast("damage.amount", "@self.maxHitPoints * {percent} / 100");
const KIT = has("party.carries", "healers-kit");
const SPEND_HERO_POINT = { do: "counter", counter: "hero-points", how: "spend", formula: "1" };
const HERO_POINTS = "{points} + floor(@details.level / 2)";
const STANDARD_RESTS = { "full-hit-dice": { longHitDice: "book" } };

export const OPTIONAL_RECIPES: Record<string, Recipe> = {
  "massive-damage": {
    icon: "fa-house-crack",
    numbers: { percent: numberField(50, 10, 100), dc: numberField(15, 1, 30) },
    results: { collapse: { weight: 3 }, stunned: { weight: 2 }, reeling: { weight: 2 }, rattled: { weight: 3 } },
    rules: {
      main: {
        when: "takes-damage",
        if: [MASSIVE, atLeast("self.currentHitPoints", 1)],
        statuses: [
          { id: "collapsing", name: "{results.collapse.name}", icon: "icons/svg/falling.svg" },
          { id: "reeling", name: "{results.reeling.name}", icon: "icons/svg/daze.svg" },
          { id: "rattled", name: "{results.rattled.name}", icon: "icons/svg/downgrade.svg" },
        ],
        then: [
          {
            do: "ask",
            roll: "save:con",
            dc: "{dc}",
            fail: [{ do: "table", table: "{table}", apply: true, until: "turn-end" }],
          },
        ],
      },
      collapse: {
        when: "gains-status",
        if: [has("gained.statuses", "collapsing")],
        then: [{ do: "end-status", status: "collapsing" }, { do: "drop" }],
      },
      reeling: {
        when: ["before-attack", "before-check"],
        if: [has("self.statuses", "reeling")],
        then: [{ do: "disadvantage" }],
      },
      reactions: {
        when: "uses-item",
        if: [is("item.cost", "reaction"), { k: "self.statuses", o: "hasany", v: ["reeling", "rattled"] }],
        then: [{ do: "refuse" }],
      },
    },
  },
  "healers-kit": {
    icon: "fa-kit-medical",
    rules: {
      main: {
        for: "characters",
        when: "before-hit-die",
        if: [is("counter.bandaged", 0), KIT],
        counters: [{ id: "bandaged", name: "{counter}", max: 1, resets: "short-rest", players: "view" }],
        then: [
          { do: "charges", item: "healers-kit", amount: -1, from: "party" },
          { do: "counter", counter: "bandaged", formula: "1" },
        ],
      },
      none: {
        for: "characters",
        when: "before-hit-die",
        if: [is("counter.bandaged", 0), not(KIT)],
        then: [{ do: "refuse", reason: "{reason}" }],
      },
    },
  },
  "healing-surge": {
    icon: "fa-heart-circle-plus",
    numbers: { percent: numberField(50, 10, 100) },
    rules: {
      main: {
        for: "characters",
        when: "sheet-button",
        choice: { type: "number", label: "{question}", min: 1, max: 20 },
        limit: { times: 1, per: "short-rest" },
        if: [atMost("choice.value", "max(1, floor(@self.maxHitDice * {percent} / 100))")],
        then: [{ do: "roll-hit-dice", formula: "@choice.value" }],
      },
    },
  },
  "slow-healing": {
    icon: "fa-bed-pulse",
    numbers: { percent: { ...numberField(0, 0, 95), step: 5 } },
    options: { "full-hit-dice": { longHitPoints: "{percent}", longSpending: true } },
    ifOff: STANDARD_RESTS,
  },
  "longer-rests": {
    icon: "fa-hourglass-half",
    numbers: { minutes: numberField(480, 1, 1440), hours: numberField(168, 1, 720) },
    options: { "full-hit-dice": { shortMinutes: "{minutes}", longHours: "{hours}" } },
    ifOff: STANDARD_RESTS,
  },
  "hero-points": {
    icon: "fa-medal",
    numbers: { points: numberField(5, 0, 20), die: numberField(6, 2, 20) },
    rules: {
      main: {
        for: "characters",
        when: ["after-attack", "after-check", "after-save"],
        button: "{button}",
        optional: true,
        counters: [{ id: "hero-points", name: "{name}", start: HERO_POINTS }],
        then: [{ do: "add-to-total", formula: "1d{die}" }, SPEND_HERO_POINT],
      },
      death: {
        for: "characters",
        when: "after-death-save",
        optional: true,
        if: [is("roll.passed", false)],
        then: [{ do: "succeed" }, SPEND_HERO_POINT],
      },
      level: {
        for: "characters",
        when: "gains-level",
        then: [{ do: "counter", counter: "hero-points", how: "set", formula: HERO_POINTS }],
      },
    },
  },
  "critical-injuries": {
    icon: "fa-bone",
    numbers: { dc: numberField(15, 1, 30) },
    results: {
      scar: { weight: 2 },
      hand: { hindrances: [hinder.skills("ath", "slt")] },
      leg: { hindrances: [hinder.skills("acr", "ste")] },
      ribs: { hindrances: [hinder.saves("con")] },
      eye: { hindrances: [hinder.skills("prc", "inv")] },
      ear: { statuses: ["deafened"] },
      head: { hindrances: [hinder.checks("int"), hinder.saves("int")] },
    },
    rules: {
      main: {
        for: "characters",
        when: "takes-damage",
        if: [is("damage.critical")],
        then: [{ do: "ask", roll: "save:con", dc: "{dc}", fail: [{ do: "table", table: "{table}", apply: true }] }],
      },
    },
  },
  morale: {
    icon: "fa-flag",
    numbers: { percent: numberField(50, 5, 95), dc: numberField(10, 1, 30) },
    rules: {
      main: {
        for: "monsters",
        when: "takes-damage",
        limit: { times: 1, per: "fight" },
        if: [
          is("self.inFight"),
          atMost("self.hitPoints", "{percent}"),
          atLeast("self.currentHitPoints", 1),
          not({ k: "self.type", o: "in", v: ["construct", "undead", "ooze"] }),
        ],
        then: [
          {
            do: "ask",
            roll: "save:wis",
            dc: "{dc}",
            fail: [{ do: "status", status: "frightened", until: "fight-end" }],
          },
        ],
      },
    },
  },
  "fear-and-horror": {
    icon: "fa-ghost",
    numbers: { feet: numberField(60, 5, 300) },
    results: {
      frozen: { statuses: ["paralyzed", "incapacitated"] },
      terrified: { statuses: ["frightened"], weight: 2 },
      sickened: { statuses: ["poisoned"] },
      shaking: { hindrances: [hinder.checks("dex")] },
      haunted: { hindrances: [hinder.checks("wis"), hinder.saves("wis")] },
    },
    rules: {
      main: {
        for: "monsters",
        when: "sheet-button",
        button: "{button}",
        near: { feet: "{feet}" },
        choice: { type: "number", label: "{question}", min: 1, max: 30 },
        then: [
          {
            do: "ask",
            roll: "save:wis",
            dc: "@choice.value",
            who: "enemies",
            fail: [{ do: "status", status: "frightened", until: "minute", who: "target" }],
          },
        ],
      },
      horror: {
        for: "monsters",
        when: "sheet-button",
        near: { feet: "{feet}" },
        choice: { type: "number", label: "{question}", min: 1, max: 30 },
        then: [
          {
            do: "ask",
            roll: "save:cha",
            dc: "@choice.value",
            who: "enemies",
            fail: [{ do: "table", table: "{table}", apply: true, until: "ten-minutes", who: "target" }],
          },
        ],
      },
    },
  },
  stress: {
    icon: "fa-brain",
    numbers: { most: numberField(5, 1, 20), relief: numberField(1, 1, 20) },
    rules: {
      main: {
        for: "characters",
        when: "falls",
        counters: [{ id: "stress", name: "{name}", max: "{most}", players: "view" }],
        then: [{ do: "counter", counter: "stress", formula: "1" }],
      },
      penalty: {
        when: ["before-attack", "before-check", "before-save"],
        if: [atLeast("counter.stress", 1)],
        then: [{ do: "bonus", formula: "-@counter.stress" }],
      },
      rest: {
        when: "finishes-rest",
        if: [{ k: "rested.type", o: "in", v: ["long", "full"] }, atLeast("counter.stress", 1)],
        then: [{ do: "counter", counter: "stress", formula: "-{relief}" }],
      },
    },
  },
};
