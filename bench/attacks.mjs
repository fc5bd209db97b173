// What the rules add to an attack and its damage, and to drawing their cards.
import { compare, finish, ms, repeat, writesOf } from "./measure.mjs";
import { ALL_SETS, fillChat, melee, ownRules } from "./scenes.mjs";

function compareStrikes(base, other) {
  const between = () => Promise.all([base.clearChat(), other.clearChat()]);
  return compare(base.strike, other.strike, { pairs: 601, warmUp: 50, between });
}

const againstTheSystem = (what, how) => async (report) => {
  const alone = await melee(null, 200, how);
  const ours = await melee(ALL_SETS, 200, how);
  const { base, other, ratio } = await compareStrikes(alone, ours);
  report(what, `${ratio.toFixed(3)} × dnd5e alone (${ms(other)}, ${ms(base)})`, "at most 1.10", ratio <= 1.1);
  const theirs = await writesOf(alone.table, alone.strike);
  const writes = await writesOf(ours.table, ours.strike);
  report("Its database writes", `${writes}, and ${theirs} for dnd5e alone`, "no more", writes <= theirs);
  finish(alone.table, ours.table);
};

const ROWS = {
  attack: ["An attack and its damage, all sets on, 200 tokens", { flanked: false }],
  flanked: ["An attack on a flanked target", { flanked: true }],
  "solo-attack": ["An attack on one client that draws no chat", { flanked: false, solo: true }],
  "solo-flanked": ["A flanking attack on one client that draws no chat", { flanked: true, solo: true }],
};

/** Each row with an empty chat, and with 300 messages in it. */
export const ATTACK_ROWS = Object.fromEntries(
  Object.entries(ROWS).flatMap(([name, [what, how]]) => [
    [name, againstTheSystem(what, how)],
    [`${name}-300`, againstTheSystem(`${what}, with 300 messages`, { ...how, messages: 300 })],
  ]),
);

async function compareWithOwnRules(without, own) {
  const { gm } = own.table.seats;
  for (const rule of ownRules()) await gm.do(gm.api.saveRule(rule));
  await own.strike();
  if (!gm.notes(gm.game.messages.contents.at(-2)).join().includes("Rule 0")) throw new Error("One rule should hold");
  const { ratio } = await compareStrikes(without, own);
  for (const { id } of ownRules()) await gm.do(gm.api.deleteRule(id));
  return ratio;
}

/** Two equal worlds can differ by as much as this budget, so each has the rules in turn, and the difference cancels. */
export async function withOwnRules(report) {
  const first = await melee(ALL_SETS, 200, { flanked: false });
  const second = await melee(ALL_SETS, 200, { flanked: false });
  const ratios = [await compareWithOwnRules(first, second), await compareWithOwnRules(second, first)];
  const ratio = Math.sqrt(ratios[0] * ratios[1]);
  const figure = `${ratio.toFixed(3)} × without them (${ratios.map((each) => each.toFixed(3)).join(" and ")})`;
  report("An attack and its damage with 100 own rules, ten on attacks", figure, "at most 1.05", ratio <= 1.05);
  finish(first.table, second.table);
}

export async function positions(report) {
  const TIMES = 20;
  const [alone, small, large] = [
    await melee(null, 200),
    await melee({ club: true, coromor: true }, 200),
    await melee({ club: true, coromor: true }, 2000),
  ];
  const decide = ({ table, hero, foe }) =>
    repeat(TIMES, () => {
      const { api } = table.seats.ana;
      if (!api.flankingAllies(hero, foe).length || !api.isPressured(foe))
        throw new Error("The goblin should be flanked and pressured");
    });
  const share = await compare(alone.strike, decide(small), { between: alone.clearChat });
  report(
    "Deciding flanking and pressuring, 200 tokens",
    `${(share.ratio / TIMES).toFixed(3)} × the system's rolls (${ms(share.other / TIMES)})`,
    "under 0.1",
    share.ratio / TIMES < 0.1,
  );
  const growth = await compare(decide(small), decide(large));
  report("The same with 2,000 tokens", `${growth.ratio.toFixed(1)} × as long`, "at most 10", growth.ratio <= 10);
  const moves = await writesOf(small.table, () => small.table.seats.ana.do(small.hero.update({ y: 100 })));
  report("Writes when a token moves", `${moves}`, "the move alone", moves === 1);
  finish(alone.table, small.table, large.table);
}

export async function chat(report) {
  const draws = [];
  for (const count of [500, 5000]) {
    const { table, strike } = await melee(ALL_SETS, 3);
    await strike();
    await fillChat(table, count);
    const cards = table.seats.ana.game.messages.contents.slice(-2);
    draws.push({ table, draw: repeat(3, () => Promise.all(cards.map((message) => message.renderHTML()))) });
  }
  const { ratio } = await compare(draws[0].draw, draws[1].draw);
  report("Drawing a card among 5,000 messages", `${ratio.toFixed(2)} × among 500`, "at most 1.10", ratio <= 1.1);
  finish(...draws.map(({ table }) => table));
}
