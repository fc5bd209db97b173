// What a rule gives a creature until a set time. It is an effect on the sheet, which the module ends by itself.
import { creaturesWhere } from "../dnd5e/creatures";
import { isCreature, type Actor5e, type Creature } from "../dnd5e/documents";
import { SHOWN_AS_TEMPORARY } from "../dnd5e/effects";
import { changeStat, STAT_CHANGES, STATS } from "../dnd5e/stats";
import type { Combatant5e } from "../foundry/combat";
import { Flag } from "../foundry/flags";
import { iconPath, type Changes } from "../foundry/module";
import * as s from "../foundry/schema";
import { t } from "../foundry/text";
import { announceIn } from "../play/cards/announcement";
import { fightLeft, inFight, isDue, nextTurnRound, turnEnded, turnStarted } from "../play/combat/fights";
import { Consequence } from "../play/consequences/consequence";
import { isSame } from "../play/consequences/writes/kind";
import { newsOf } from "../play/creatures/names";
import { beforeD20, type D20Kind } from "../play/moments/d20";
import { actorPrepared } from "../play/moments/preparation";
import { isLongRest, restSteps } from "../play/moments/rests";
import { timePassed } from "../play/moments/world";
import { inTurn } from "../play/requests/request";
import { Moment, Source } from "../rulebook/moment";
import { isOn, ruleName, type On } from "../rulebook/rule";
import type { Planning } from "./vocabulary";

/** Each also ends at those after it, short of "removed". */
export const ENDS = ["turn-end", "next-turn", "fight-end", "short-rest", "long-rest", "removed"] as const;

export const TESTS = {
  attack: ["attack"],
  check: ["check", "skill", "tool"],
  save: ["save", "concentration", "death"],
};

const lastingSchema = s.object({
  rule: s.string(),
  until: s.string(),
  /** Levels that go when it ends. */
  exhaustion: s.optional(s.integer()),
  stat: s.optional(s.object({ stat: s.oneOf(...STATS), how: s.oneOf(...STAT_CHANGES), amount: s.number() })),
  edge: s.optional(s.object({ edge: s.string(), on: s.string() })),
});

type Lasting = s.Infer<typeof lastingSchema>;

const lastingFlag = new Flag("lasting", lastingSchema);

/** On an effect that lasts until a turn starts or ends: the round of that turn. */
const dueRoundFlag = new Flag("endsInRound", s.integer());

function dueRoundFor(actor: Creature, until: string): number | undefined {
  if (until === "turn-end") return nextTurnRound(actor, "end");
  return until === "next-turn" ? nextTurnRound(actor, "start") : undefined;
}

/** Outside a fight there are no turns to end. */
const LONGEST_TURN_SECONDS = 60;

const lastingOn = (actor: Actor5e): [ActiveEffect.Implementation, Lasting][] =>
  actor.effects.contents.flatMap((effect) => {
    const lasting = lastingFlag.get(effect);
    return lasting ? [[effect, lasting]] : [];
  });

const bearers = (): Creature[] => creaturesWhere(({ effects }) => effects?.some((effect) => lastingFlag.get(effect)));

/** The same from the same rule is not given twice, unless it holds levels of exhaustion. Returns whether it is given. */
export function planLasting(
  { rule, consequence }: Planning,
  actor: Creature,
  given: Omit<Lasting, "rule">,
  data: Changes = {},
): boolean {
  const lasting = { rule, ...given };
  const name = String(data.name ?? ruleName(rule));
  const isGiven = ([effect, other]: [ActiveEffect.Implementation, Lasting]): boolean =>
    effect.name === name && isSame(other, lasting);
  const dueRound = dueRoundFor(actor, given.until);
  const [held] = (given.exhaustion ? undefined : lastingOn(actor).find(isGiven)) ?? [];
  if (held) {
    // Its time may have come with no GM online to end it. It is then given anew.
    const isOverdue = (dueRoundFlag.get(held) ?? Infinity) < (dueRound ?? 0);
    if (isOverdue) consequence.setFlag(held, dueRoundFlag, dueRound, { isMinor: true });
    return isOverdue;
  }
  const description = `<p>${foundry.utils.escapeHTML(`${ruleName(rule)}: ${t(`own.until.${given.until}`)}`)}</p>`;
  const effect = { name, description, img: iconPath("house-rule"), ...data, [lastingFlag.path]: lasting };
  consequence.create(
    "ActiveEffect",
    { ...effect, ...(dueRound && { [dueRoundFlag.path]: dueRound }), ...SHOWN_AS_TEMPORARY },
    actor,
  );
  return true;
}

type Ends = (lasting: Lasting, effect: ActiveEffect.Implementation) => boolean;

async function end(actor: Creature, ends: Ends): Promise<void> {
  for (const [effect, lasting] of actor.isOwner ? lastingOn(actor) : []) {
    if (!ends(lasting, effect)) continue;
    const consequence = new Consequence(lasting.rule).delete(effect);
    const { name, whisper } = newsOf(actor);
    const levels = Math.min(lasting.exhaustion ?? 0, actor.system.attributes.exhaustion);
    if (levels > 0)
      announceIn(consequence.addExhaustion(actor, -levels), t("own.done.recovers", { name, levels }), { whisper });
    await consequence.enact();
  }
}

function endWhere(actor: Actor5e | null, ends: Ends): Promise<void> | undefined {
  if (!isCreature(actor) || !lastingOn(actor).length) return undefined;
  return inTurn(() => end(actor, ends));
}

const endAt = (actor: Actor5e | null, ...ends: string[]): Promise<void> | undefined =>
  endWhere(actor, ({ until }) => ends.includes(until));

const endWithTurn = ({ actor }: Combatant5e, round: number, ending: string): Promise<void> | undefined =>
  endWhere(actor, ({ until }, effect) => until === ending && isDue(dueRoundFlag.get(effect), round));

const upTo = (last: (typeof ENDS)[number]): string[] => ENDS.slice(0, ENDS.indexOf(last) + 1);

const expiry: Source = new Source((on) => {
  on(turnEnded, async (combatant, round) => {
    await endWithTurn(combatant, round, "turn-end");
    await afterExpiry.turnEnded.run(combatant, round);
  });
  on(turnStarted, async (combatant, round) => {
    await endWithTurn(combatant, round, "next-turn");
    await afterExpiry.turnStarted.run(combatant, round);
  });
  on(fightLeft, (actor) => endAt(actor, ...upTo("fight-end")));
  on(restSteps.completed, async ({ actor, config }) => {
    const shorter = config.type === "short" ? "short-rest" : "fight-end";
    await endAt(actor, ...upTo(isLongRest(config) ? "long-rest" : shorter));
    if (isCreature(actor)) await afterExpiry.rested.run(actor, config.type);
  });
  on(timePassed, async (_now, seconds) => {
    if (seconds < LONGEST_TURN_SECONDS || !game.user.isActiveGM) return;
    for (const actor of bearers()) if (!inFight(actor)) await endAt(actor, ...upTo("next-turn"));
  });
});

/** For the triggers: these come once what lasted until then has ended, so what a rule gives lasts until the next time. */
export const afterExpiry = {
  turnStarted: new Moment<[combatant: Combatant5e, round: number]>(expiry),
  turnEnded: new Moment<[combatant: Combatant5e, round: number]>(expiry),
  rested: new Moment<[actor: Creature, type: string]>(expiry),
};

const activeOn = (actor: Actor5e, rule?: string): Lasting[] =>
  lastingOn(actor).flatMap(([effect, lasting]) =>
    effect.active && lasting.rule === (rule ?? lasting.rule) ? lasting : [],
  );

const statsKept = new Source((on) =>
  on(actorPrepared, (actor) => {
    for (const { rule, stat } of activeOn(actor))
      if (stat && isOn(rule)) changeStat(actor, stat.stat, stat.how, stat.amount);
  }),
);

export const keepLasting = (on: On): void => on.hold(expiry);

export function keepStats(on: On): void {
  on.hold(expiry);
  on.hold(statsKept);
}

const covers = (tests: string, kind: D20Kind): boolean =>
  Object.entries(TESTS).some(([name, kinds]) => [name, "any"].includes(tests) && kinds.includes(kind));

/** Each rule gives its own edges, so that the roll names it. */
export function keepEdges(on: On, rule: string): void {
  on.hold(expiry);
  on(beforeD20, (test) => {
    for (const { edge, until } of activeOn(test.actor, rule)) {
      if (!edge || !covers(edge.on, test.kind)) continue;
      (edge.edge === "advantage" ? test.advantage : test.disadvantage)(t(`own.until.${until}`));
    }
  });
}

/** For a rule that has gone off. */
export async function endLastingEffects(rule: string): Promise<void> {
  for (const actor of bearers()) await inTurn(() => end(actor, (lasting) => lasting.rule === rule));
}
