import { creatureAt, isCharacter, type Creature } from "../../dnd5e/documents";
import { Flag } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { defineRule, type Rule } from "../../rulebook/rule";
import { announce } from "../../play/cards/announcement";
import { RollPurpose } from "../../play/requests/ask";
import { fightJoined } from "../../play/combat/fights";
import { defineRequest, inTurn, requireOwner } from "../../play/requests/request";
import { moveClockFor } from "../../play/time/rest-clock";
import { planRests } from "./conditions";
import type { Planner } from "./conditions/plan";
import { STAY_THE_NIGHT } from "./conditions/refusal";
import * as s from "../../foundry/schema";

const DC = 10;
const MINUTES = 6 * 60;
const OPTIONS = { hoursBetween: { type: "number", initial: 18, min: 0, max: 168 } } as const;

/** When the character's last camp ended, and whether its roll has been offered. */
const campFlag = new Flag("camp", s.unchecked<{ end: number; offered: boolean }>());

const recoveryOf = ({ system }: Creature): number =>
  Math.max(0, (system.details.level ?? 0) + (system.abilities.con?.mod ?? 0));

const campRoll = new RollPurpose<null>({
  name: "camp-recovery",
  rule: "camp-recovery",
  async answered(_data, { total }, actor) {
    if (!actor) return;
    const count = total >= DC && !actor.statuses.has("dead") ? recoveryOf(actor) : 0;
    if (count) await actor.applyDamage([{ value: count, type: "healing" }]);
    const text = t(count ? "camp-recovery.recovers" : "camp-recovery.nothing", { name: actor.name, count });
    await announce("camp-recovery", text, { speaker: actor });
  },
});

const withdrawFrom = (uuid: string | null | undefined): Promise<void> =>
  campRoll.withdraw((_data, asked) => asked === uuid);

const offerRoll = defineRequest<string>({
  name: "offerCampRoll",
  rule: "camp-recovery",
  async run(uuid, sender) {
    const who = requireOwner(sender, creatureAt(uuid));
    const camp = campFlag.get(who);
    if (!camp || camp.offered) refuse("camp-recovery.once");
    await campFlag.set(who, { ...camp, offered: true });
    await withdrawFrom(uuid);
    const prompt = t("camp-recovery.prompt", { count: recoveryOf(who) });
    await campRoll.ask({ who, test: { kind: "die", formula: "1d20" }, dc: DC, prompt, data: null });
  },
});

function planCamp({ sleeper, config, ask, say, hoursTooSoon, change, afterwards }: Planner): void {
  if (config.type !== "short" || config.afterBreathers) return;
  const party = true;
  if (!ask({ id: STAY_THE_NIGHT, label: t("camp-recovery.askNight"), initial: false, party, lasts: "rest" })) return;
  config.duration = Math.max(config.duration, MINUTES);
  const comforts = [
    ask({ id: "fire", label: t("camp-recovery.askFire"), initial: true, party }),
    ask({ id: "campMeal", label: t("camp-recovery.askMeal"), initial: true, party }),
    ask({ id: "campSleep", label: t("camp-recovery.askSleep"), initial: true, party }),
  ];
  if (!isCharacter(sleeper) || sleeper.statuses.has("dead")) return;
  if (comforts.includes(false)) return say("loss", t("camp-recovery.lacking"));
  if (hoursTooSoon(campFlag.get(sleeper)?.end, campRecovery.options.hoursBetween))
    return say("loss", t("camp-recovery.once"));
  if (!game.users.activeGM) return say("loss", t("camp-recovery.noGM"));
  say("note", t("camp-recovery.offer", { count: recoveryOf(sleeper) }));
  change(({ updateData }, end) => (updateData[campFlag.path] = { end, offered: false }));
  afterwards(() => offerRoll(sleeper.uuid));
}

export const campRecovery: Rule<typeof OPTIONS> = defineRule({
  id: "camp-recovery",
  order: 210,
  sets: { realms: true },
  options: OPTIONS,
  start(on) {
    planRests(on, planCamp);
    moveClockFor(on, "short", "long", "full");
    on(fightJoined, ({ actor }) => (campFlag.get(actor) ? inTurn(() => withdrawFrom(actor?.uuid)) : undefined));
  },
  release: () => campRoll.withdraw(),
});
