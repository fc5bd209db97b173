// The own rules that the soak saves and deletes. A group is saved together, because its rules share counters.
import { OTHER_TABLES } from "../own-rules/other-tables.js";
import { marked } from "./markup.js";

const DREAD = [{ id: "dread", name: "Dread", max: "3 + @prof", resets: "long-rest" }];
const dread = (formula, more) => ({ do: "counter", counter: "dread", formula, ...more });

/** Together with the other tables' rules, these use each trigger and effect that needs no macro. */
const OTHERS = [
  [{ when: "before-attack", if: [{ k: "attack.ranged", v: false }], then: [{ do: "bonus", formula: "2" }] }],
  [
    {
      when: "before-attack",
      if: [{ k: "target.feetBelow", o: "gte", v: 10 }],
      then: [{ do: "bonus", formula: "1d4" }],
    },
  ],
  [{ when: "falls", for: "players", then: [{ do: "exhaustion", levels: 1 }] }],
  [{ when: "uses-item", if: [{ k: "item.identifier", v: "fireball" }], then: [{ do: "refuse" }] }],
  [{ when: "sheet-button", then: [{ do: "exhaustion", levels: 1 }] }],
  [{}],
  [{ when: "before-attacked", if: [{ k: "near.allies", o: "gte", v: 1 }], then: [{ do: "disadvantage" }] }],
  [{ when: "after-attack", optional: true, limit: { times: 1, per: "fight" }, then: [{ do: "critical" }] }],
  [{ when: "fells", optional: true, then: [{ do: "temporary-hit-points", formula: "@prof", who: "allies" }] }],
  [{ when: ["fight-starts", "fight-ends", "gains-level"], then: [{ do: "heal", formula: "1d4" }] }],
  [
    {
      when: ["round-starts", "takes-damage", "before-rest"],
      for: "characters",
      counters: DREAD,
      statuses: [{ id: "shaken", name: "Shaken" }],
      then: [{ do: "compare", formula: "1d6", atLeast: "4", pass: [dread("1")] }],
    },
    {
      when: "counter-changes",
      if: [{ k: "counter.dread", o: "gte", v: 3 }],
      then: [{ do: "status", status: "shaken", until: "short-rest" }],
    },
    { when: "loses-status", if: [{ k: "lost.statuses", o: "has", v: "shaken" }], then: [dread("0", { how: "set" })] },
  ],
].map((rules, group) => rules.map((rule, index) => ({ id: `world.rule-${group}-${index}`, ...rule })));

const withMarkedNames = (list) => list?.map((entry) => ({ ...entry, name: marked(entry.name) }));

export const OWN_RULE_GROUPS = [...OTHERS, ...Object.values(OTHER_TABLES)].map((rules) =>
  rules.map((rule) => ({
    ...rule,
    name: marked("Own"),
    text: marked("Words"),
    counters: withMarkedNames(rule.counters),
    statuses: withMarkedNames(rule.statuses),
  })),
);

/** The roll table that some of the rules draw from. */
export const SHOCKS = {
  name: "Shocks",
  formula: "1d2",
  results: ["Winded", "Rattled"].map((name, index) => ({ name: marked(name), range: [index + 1, index + 1] })),
};
