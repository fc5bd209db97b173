import { planAnnouncement } from "../../core/cards/announcement";
import { defineRequest, enqueue, requireOwner } from "../../core/requests";
import { defineRule, type Rule } from "../../core/rules/rule";
import { creatureAt, isCharacter, type Actor5e, type Creature } from "../../dnd5e/documents";
import type { RestResult } from "../../dnd5e/rests";
import { isSameCreature } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import { evaluateFixed } from "../../foundry/formula";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { applyHealing } from "../../game/actions";
import { combatJoined } from "../../game/combat/combats";
import { nameOf } from "../../game/creatures/names";
import { moveClockFor, NIGHT_HOURS } from "../../game/rests/rest-clock";
import { passes } from "../../game/rolls/answers";
import { RollRequestType } from "../../game/rolls/roll-requests";
import { planRests } from "./conditions";
import { HOUR, type Planner } from "./conditions/plan";
import { STAY_THE_NIGHT } from "./conditions/refusal";
import { describeHours } from "./units";

export const USUAL_RECOVERY = "@details.level + @abilities.con.mod";

const OPTIONS = {
  dc: { type: "number", initial: 10, min: 1, max: 20 },
  recovery: { type: "formula", initial: USUAL_RECOVERY, fixed: true },
  hours: { type: "number", initial: 6, min: 1, max: NIGHT_HOURS },
  hoursBetween: { type: "number", initial: 18, min: 0, max: 168, rare: true },
  lostInFight: { type: "boolean", initial: true, rare: true },
} as const;

/** When the character's last camp ended, and whether its roll has been requested. */
const campFlag = new Flag("camp", s.object({ end: s.number(), offered: s.boolean() }));

const recoveryOf = (actor: Creature): number =>
  Math.max(0, evaluateFixed(campRecovery.options.recovery, actor.getRollData()));

/** The request's data is the world time at which the night ended. */
const campRoll = new RollRequestType({
  name: "camp-recovery",
  rule: "camp-recovery",
  schema: s.optional(s.nullable(s.number())),
  answered(_end, answer, actor, consequence) {
    if (!actor) return;
    const count = passes(answer, campRecovery.options.dc) ? applyHealing(consequence, actor, recoveryOf(actor)) : 0;
    const text = t(count ? "camp-recovery.recovers" : "camp-recovery.nothing", { name: nameOf(actor), count });
    planAnnouncement(consequence, text, { speaker: actor });
  },
});

const withdrawFrom = (actor: Actor5e | null): Promise<void> =>
  campRoll.withdraw((_end, asked) => isSameCreature(creatureAt(asked), actor));

const requestCampRoll = defineRequest({
  name: "offerCampRoll",
  rule: "camp-recovery",
  /** This includes what the short rest gave and cost, if the rest has no card of its own. */
  schema: s.object({ actor: s.string(), hitPoints: s.integer({ min: 0 }), hitDice: s.integer({ min: 0 }) }),
  async run({ actor: uuid, hitPoints, hitDice }, sender) {
    const who = requireOwner(sender, creatureAt(uuid));
    const camp = campFlag.get(who);
    if (!camp || camp.offered) refuse("camp-recovery.once");
    await withdrawFrom(who);
    const { dc } = campRecovery.options;
    const details = [t("camp-recovery.stake", { count: recoveryOf(who) })];
    if (hitPoints || hitDice) details.push(t("camp-recovery.rested", { hitPoints, hitDice }));
    await campRoll.askTogether(
      {
        who,
        dc,
        test: { kind: "die", formula: "1d20" },
        prompt: t("camp-recovery.prompt", { dc }),
        details,
        data: camp.end,
      },
      (end) => Math.abs((end ?? Infinity) - camp.end) < HOUR,
    );
    await campFlag.set(who, { ...camp, offered: true });
  },
});

function planCampRoll({ sleeper, config, change, afterwards }: Planner): void {
  // The party's card also reports the rest. A group's request needs dnd5e's own card as its answer, so that is kept.
  if (!config.request) config.chat = false;
  let deltas: RestResult["deltas"] = { hitPoints: 0, hitDice: 0 };
  change((result, end) => {
    result.updateData[campFlag.path] = { end, offered: false };
    if (!config.chat) deltas = result.deltas;
  });
  afterwards(() =>
    requestCampRoll({
      actor: sleeper.uuid,
      hitPoints: Math.max(0, deltas.hitPoints),
      hitDice: Math.max(0, -deltas.hitDice),
    }),
  );
}

function planCamp(planner: Planner): void {
  const { sleeper, config, ask, say, hoursTooSoon } = planner;
  if (config.type !== "short" || config.askedAs) return;
  const party = true;
  if (!ask({ id: STAY_THE_NIGHT, label: t("camp-recovery.askNight"), initial: false, party, lasts: "rest" })) return;
  const { dc, hours, hoursBetween } = campRecovery.options;
  const sleep = describeHours(hours);
  config.duration = Math.max(config.duration, hours * 60);
  const comforts = [
    ask({ id: "fire", label: t("camp-recovery.askFire"), initial: true, party }),
    ask({ id: "campMeal", label: t("camp-recovery.askMeal"), initial: true, party }),
    ask({ id: "campSleep", label: t("camp-recovery.askSleep", { sleep }), initial: true, party }),
  ];
  if (!isCharacter(sleeper) || sleeper.statuses.has("dead")) return;
  if (comforts.includes(false)) return say("loss", t("camp-recovery.lacking", { sleep }));
  const last = campFlag.get(sleeper);
  if (last?.offered && hoursTooSoon(last.end, hoursBetween)) return say("loss", t("camp-recovery.once"));
  if (!game.users.activeGM) return say("loss", t("camp-recovery.noGM"));
  say("note", t("camp-recovery.offer", { dc, count: recoveryOf(sleeper) }));
  planCampRoll(planner);
}

export const campRecovery: Rule<typeof OPTIONS> = defineRule({
  id: "camp-recovery",
  order: 210,
  sets: { realms: true },
  options: OPTIONS,
  start(on) {
    planRests(on, planCamp);
    moveClockFor(on, "short", "long", "full");
    if (!campRecovery.options.lostInFight) return;
    on(combatJoined, ({ actor }) => campFlag.get(actor) && enqueue(() => withdrawFrom(actor)));
  },
  onDisable: () => campRoll.withdraw(),
});
