// Recipes are rules that other tables play, ready to be changed and saved. The most common ones come first.
import { t } from "../../foundry/text";
import type { Condition, RuleData } from "../../own-rules/format";
import type { EffectData } from "../../own-rules/vocabulary";

type Recipe = Omit<RuleData, "id" | "name" | "text"> & { icon: string };

const is = (k: string, v: unknown = true): Condition => ({ k, v });
const has = (k: string, v: string): Condition => ({ k, o: "has", v });
const atLeast = (k: string, v: number): Condition => ({ k, o: "gte", v });
const note = (id: string): EffectData => ({ do: "note", text: t(`recipes.${id}.note`, { self: "{self}" }) });

export const FEATURED_RECIPE_COUNT = 8;

export const recipes = (): Record<string, Recipe> => ({
  "high-ground": {
    icon: "fa-mountain",
    when: "before-attack",
    if: [is("attack.ranged"), atLeast("target.feetBelow", 10)],
    then: [{ do: "bonus", formula: "2" }],
  },
  "worn-down": { icon: "fa-face-tired", for: "characters", when: "falls", then: [{ do: "exhaustion", levels: 1 }] },
  "quick-off-the-mark": {
    icon: "fa-bolt",
    when: "after-initiative",
    if: [is("roll.natural", 20)],
    then: [{ do: "initiative", place: "first" }],
  },
  "caught-napping": {
    icon: "fa-bed",
    when: "after-initiative",
    if: [is("roll.natural", 1)],
    then: [{ do: "initiative", place: "last" }],
  },
  "critical-table": {
    icon: "fa-burst",
    when: "after-attack",
    if: [is("roll.critical")],
    then: [{ do: "table", table: "" }],
  },
  "fumble-table": {
    icon: "fa-person-falling",
    when: "after-attack",
    if: [is("roll.natural", 1)],
    then: [{ do: "table", table: "" }],
  },
  "twenty-succeeds": {
    icon: "fa-star",
    when: ["after-check", "after-save"],
    if: [is("roll.natural", 20)],
    then: [{ do: "succeed" }],
  },
  "steady-hand": {
    icon: "fa-ruler-horizontal",
    when: "before-check",
    if: [is("roll.proficient")],
    then: [{ do: "minimum", face: 10 }],
  },
  "banned-spell": {
    icon: "fa-ban",
    when: "uses-item",
    if: [is("item.identifier", "counterspell")],
    then: [{ do: "refuse" }],
  },
  "one-fails": {
    icon: "fa-xmark",
    when: ["after-check", "after-save"],
    if: [is("roll.natural", 1)],
    then: [{ do: "fail" }],
  },
  "groggy-waking": {
    icon: "fa-face-dizzy",
    for: "characters",
    when: "rises",
    then: [{ do: "exhaustion", levels: 1, until: "long-rest" }],
  },
  "brush-with-death": {
    icon: "fa-skull",
    for: "characters",
    when: "fails-death-save",
    then: [{ do: "exhaustion", levels: 1 }],
  },
  "bandages-needed": {
    icon: "fa-kit-medical",
    for: "characters",
    when: "before-hit-die",
    if: [has("self.carries", "healers-kit")],
    then: [{ do: "charges", item: t("recipes.bandages-needed.item"), amount: -1 }],
    else: [{ do: "refuse" }],
  },
  "confirmed-fumble": {
    icon: "fa-circle-question",
    when: "after-attack",
    if: [is("roll.natural", 1)],
    then: [{ do: "ask", roll: "d20", dc: "10", fail: [{ do: "status", status: "prone", until: "removed" }] }],
  },
  "growing-attunement": {
    icon: "fa-ring",
    for: "characters",
    when: "always",
    then: [{ do: "stat", stat: "attunement", how: "set", formula: "@prof" }],
  },
  "hardy-heroes": {
    icon: "fa-heart",
    for: "characters",
    when: "always",
    then: [{ do: "stat", stat: "hit-points", formula: "5" }],
  },
  "push-your-luck": {
    icon: "fa-rotate",
    for: "characters",
    when: "card-button",
    if: [is("roll.kind", "check")],
    limit: { times: 1, per: "long-rest" },
    then: [{ do: "reroll" }, note("push-your-luck")],
  },
  "potion-sickness": {
    icon: "fa-flask",
    when: "uses-item",
    if: [has("item.type", "potion"), atLeast("times.shortRest", 2)],
    then: [{ do: "ask", roll: "save:con", dc: "12", fail: [{ do: "damage", formula: "1d6", type: "poison" }] }],
  },
  "steady-aim": {
    icon: "fa-crosshairs",
    when: "sheet-button",
    if: [is("self.ownTurn")],
    then: [
      { do: "stat", stat: "speed", how: "set", formula: "0", until: "turn-end" },
      { do: "edge", edge: "advantage", on: "attack", until: "turn-end" },
    ],
  },
  sprint: {
    icon: "fa-person-running",
    when: "sheet-button",
    if: [is("self.ownTurn")],
    then: [{ do: "stat", stat: "speed", how: "multiply", formula: "3", until: "turn-end" }, note("sprint")],
  },
  parley: {
    icon: "fa-comments",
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
  "lucky-find": {
    icon: "fa-coins",
    for: "characters",
    when: "sheet-button",
    if: [atLeast("self.inspiration", 1)],
    then: [
      { do: "inspiration", points: -1 },
      { do: "coin", formula: "50" },
    ],
  },
  "held-breath": {
    icon: "fa-lungs",
    when: "turn-ends",
    if: [has("self.statuses", "suffocation")],
    then: [{ do: "count-down", from: "3 + @abilities.con.mod", atZero: [{ do: "exhaustion", levels: 1 }] }],
    else: [{ do: "reset-count" }],
  },
  "fight-or-flight": {
    icon: "fa-ghost",
    when: "gains-status",
    if: [has("gained.statuses", "frightened")],
    then: [note("fight-or-flight")],
  },
});

export const recipeName = (id: string): string => t(`recipes.${id}.name`);
export const recipeText = (id: string): string => t(`recipes.${id}.text`);
