import { atLeast, has, is, numberField, type Recipe } from "./recipe";

// Recipes with one rule, which the form also offers as starting points. The most common ones come first.

const NOTE = { do: "note", text: "{note}" };

export const SIMPLE_RECIPES: Record<string, Recipe> = {
  "high-ground": {
    icon: "fa-mountain",
    numbers: { feet: numberField(10, 5, 100), bonus: numberField(2, 1, 10) },
    rules: {
      main: {
        when: "before-attack",
        if: [is("attack.ranged"), atLeast("target.feetBelow", "{feet}")],
        then: [{ do: "bonus", formula: "{bonus}" }],
      },
    },
  },
  "worn-down": {
    icon: "fa-face-tired",
    rules: { main: { for: "characters", when: "falls", then: [{ do: "exhaustion", levels: 1 }] } },
  },
  "quick-off-the-mark": {
    icon: "fa-bolt",
    rules: {
      main: {
        when: "after-initiative",
        if: [is("roll.natural", 20)],
        then: [{ do: "initiative", place: "first" }],
      },
    },
  },
  "caught-napping": {
    icon: "fa-bed",
    rules: {
      main: {
        when: "after-initiative",
        if: [is("roll.natural", 1)],
        then: [{ do: "initiative", place: "last" }],
      },
    },
  },
  "critical-table": {
    icon: "fa-burst",
    needsForm: true,
    rules: {
      main: {
        when: "after-attack",
        if: [is("roll.critical")],
        then: [{ do: "table", table: "" }],
      },
    },
  },
  "fumble-table": {
    icon: "fa-person-falling",
    needsForm: true,
    rules: {
      main: {
        when: "after-attack",
        if: [is("roll.natural", 1)],
        then: [{ do: "table", table: "" }],
      },
    },
  },
  "twenty-succeeds": {
    icon: "fa-star",
    rules: {
      main: {
        when: ["after-check", "after-save"],
        if: [is("roll.natural", 20)],
        then: [{ do: "succeed" }],
      },
    },
  },
  "steady-hand": {
    icon: "fa-ruler-horizontal",
    numbers: { face: numberField(10, 2, 20) },
    rules: {
      main: {
        when: "before-check",
        if: [is("roll.proficient")],
        then: [{ do: "minimum", face: "{face}" }],
      },
    },
  },
  "banned-spell": {
    icon: "fa-ban",
    needsForm: true,
    rules: {
      main: {
        when: "uses-item",
        if: [is("item.identifier", "counterspell")],
        then: [{ do: "refuse" }],
      },
    },
  },
  "one-fails": {
    icon: "fa-xmark",
    rules: {
      main: {
        when: ["after-check", "after-save"],
        if: [is("roll.natural", 1)],
        then: [{ do: "fail" }],
      },
    },
  },
  "groggy-waking": {
    icon: "fa-face-dizzy",
    rules: {
      main: {
        for: "characters",
        when: "rises",
        then: [{ do: "exhaustion", levels: 1, until: "long-rest" }],
      },
    },
  },
  "brush-with-death": {
    icon: "fa-skull",
    rules: {
      main: {
        for: "characters",
        when: "fails-death-save",
        then: [{ do: "exhaustion", levels: 1 }],
      },
    },
  },
  "bandages-needed": {
    icon: "fa-kit-medical",
    rules: {
      main: {
        for: "characters",
        when: "before-hit-die",
        if: [has("self.carries", "healers-kit")],
        then: [{ do: "charges", item: "{item}", amount: -1 }],
        else: [{ do: "refuse" }],
      },
    },
  },
  "confirmed-fumble": {
    icon: "fa-circle-question",
    rules: {
      main: {
        when: "after-attack",
        if: [is("roll.natural", 1)],
        then: [{ do: "ask", roll: "d20", dc: "10", fail: [{ do: "status", status: "prone", until: "removed" }] }],
      },
    },
  },
  "growing-attunement": {
    icon: "fa-ring",
    rules: {
      main: {
        for: "characters",
        when: "always",
        then: [{ do: "stat", stat: "attunement", how: "set", formula: "@prof" }],
      },
    },
  },
  "hardy-heroes": {
    icon: "fa-heart",
    numbers: { extra: numberField(5, 1, 100) },
    rules: {
      main: {
        for: "characters",
        when: "always",
        then: [{ do: "stat", stat: "hit-points", formula: "{extra}" }],
      },
    },
  },
  "push-your-luck": {
    icon: "fa-rotate",
    rules: {
      main: {
        for: "characters",
        when: "card-button",
        if: [is("roll.kind", "check")],
        limit: { times: 1, per: "long-rest" },
        then: [{ do: "reroll" }, NOTE],
      },
    },
  },
  "potion-sickness": {
    icon: "fa-flask",
    rules: {
      main: {
        when: "uses-item",
        if: [has("item.type", "potion"), atLeast("times.shortRest", 2)],
        then: [{ do: "ask", roll: "save:con", dc: "12", fail: [{ do: "damage", formula: "1d6", type: "poison" }] }],
      },
    },
  },
  "steady-aim": {
    icon: "fa-crosshairs",
    rules: {
      main: {
        when: "sheet-button",
        if: [is("self.ownTurn")],
        then: [
          { do: "stat", stat: "speed", how: "set", formula: "0", until: "turn-end" },
          { do: "edge", edge: "advantage", on: "attack", until: "turn-end" },
        ],
      },
    },
  },
  sprint: {
    icon: "fa-person-running",
    numbers: { times: numberField(3, 2, 10) },
    rules: {
      main: {
        when: "sheet-button",
        if: [is("self.ownTurn")],
        then: [{ do: "stat", stat: "speed", how: "multiply", formula: "{times}", until: "turn-end" }, NOTE],
      },
    },
  },
  parley: {
    icon: "fa-comments",
    rules: {
      main: {
        for: "players",
        when: "sheet-button",
        if: [is("target.chosen")],
        then: [
          {
            do: "ask",
            roll: "skill:per",
            dc: "10 + @target.abilities.wis.mod",
            pass: [{ do: "status", status: "charmed", until: "fight-end", who: "target" }],
          },
        ],
      },
    },
  },
  "lucky-find": {
    icon: "fa-coins",
    rules: {
      main: {
        for: "characters",
        when: "sheet-button",
        if: [atLeast("self.inspiration", 1)],
        then: [
          { do: "inspiration", points: -1 },
          { do: "coin", formula: "50" },
        ],
      },
    },
  },
  "held-breath": {
    icon: "fa-lungs",
    rules: {
      main: {
        when: "turn-ends",
        if: [has("self.statuses", "suffocation")],
        then: [{ do: "count-down", from: "3 + @abilities.con.mod", atZero: [{ do: "exhaustion", levels: 1 }] }],
        else: [{ do: "reset-count" }],
      },
    },
  },
  "fight-or-flight": {
    icon: "fa-ghost",
    rules: {
      main: {
        when: "gains-status",
        if: [has("gained.statuses", "frightened")],
        then: [NOTE],
      },
    },
  },
};
