import { afterAll, expect, test } from "vitest";
import { DND5E } from "../support/table.js";
import { expectToOpenClean } from "./disabled.js";
import { Soak } from "./soak.js";

const ACTIONS = Number(process.env.SOAK_ACTIONS ?? 60);
const FIRST_SEED = Number(process.env.SOAK_SEED ?? 1);

/** A long soak is several games, each with its own world and seed, so that a failure is quick to repeat. */
const GAME_LENGTH = Math.min(ACTIONS, 1000);
const SEEDS = Array.from({ length: Math.ceil(ACTIONS / GAME_LENGTH) }, (_seed, index) => FIRST_SEED + index);

/** What must have changed the world in every game, with the moves that lead to it. */
const EFFECTS = {
  attack: ["attack"],
  "damage from card": ["damage"],
  "apply damage": ["apply"],
  "fill slot": ["turn", "fight"],
  "next turn": ["turn", "fight"],
  "death save": ["deathSave", "strikeDown"],
  "question roll": ["answer"],
  "rite (rollFate|typeFate|finish)": ["rite", "kill"],
  rest: ["rest"],
  "market buy": ["market"],
  "purchase buy": ["remember", "points"],
  "inspiration give": ["points"],
  reroll: ["reroll", "check"],
  identify: ["identify"],
  "examiner examine": ["examine"],
  "delete token": ["deleteToken"],
  transform: ["shape"],
  revert: ["shape"],
  "begin other fight": ["otherFight"],
  "type damage": ["typeDamage"],
  "save own rule": ["ownRule"],
  "own button": ["ownButton", "ownRule"],
  "(.* )?undo": ["undo"],
  "switch rules": ["switchRules"],
};
const MISHAPS = ["double click", "two at once", "failed write", "cut off", "reload", "GM leaves"];

function stillMissing({ effects, mishaps, turns }) {
  const happened = (pattern) => Object.keys(effects).some((kind) => new RegExp(`^${pattern}$`).test(kind));
  return [
    ...Object.entries(EFFECTS).flatMap(([kind, moves]) => (happened(kind) ? [] : [kind, ...moves])),
    ...MISHAPS.filter((mishap) => !mishaps[mishap]),
    ...(turns.rounds ? [] : ["a whole round", "turn", "fight"]),
  ];
}

const totals = { played: {}, mishaps: {}, tries: {}, effects: {} };

function addUp({ actions, coin, points, turns, mishaps, tries, effects }, seconds) {
  const played = {
    actions,
    seconds,
    "gp spent": coin.spent / 100,
    "points spent": points.spent,
    turns: turns.taken,
    rounds: turns.rounds,
  };
  for (const [name, tally] of Object.entries({ played, mishaps, tries, effects }))
    for (const [key, count] of Object.entries(tally)) totals[name][key] = (totals[name][key] ?? 0) + count;
}

test.runIf(DND5E === 6 || process.env.SOAK_ACTIONS).for(SEEDS)(
  "random actions with mishaps leave no error and nothing behind, and conserve coin, points and turns (seed %i)",
  { timeout: 3_600_000 },
  async (seed) => {
    const [soak, start] = [new Soak(seed), performance.now()];
    // A short game goes on until it has reached everything, so that it does not hang on one lucky seed.
    await soak.play({
      goesOn: () => soak.actions < GAME_LENGTH || (soak.actions < 1000 && stillMissing(soak).length > 0),
      keenOn: () => stillMissing(soak),
    });
    expect(stillMissing(soak)).toEqual([]);
    if (process.env.SOAK_ACTIONS) await expectToOpenClean(soak.world);
    addUp(soak, (performance.now() - start) / 1000);
  },
);

afterAll(() => {
  if (!process.env.SOAK_ACTIONS) return;
  const { played, mishaps, tries, effects } = totals;
  const list = (tally) =>
    Object.entries(tally)
      .map(([key, count]) => `${key}: ${Math.round(count)}`)
      .join(", ");
  const kinds = Object.keys(tries).sort((a, b) => tries[b] - tries[a]);
  const byKind = kinds.map((kind) => `${kind} ${effects[kind] ?? 0}/${tries[kind]}`).join(", ");
  process.stdout.write(`Seeds ${SEEDS}\n${list(played)}\n${list(mishaps)}\nChanged the world/tried: ${byKind}\n`);
});
