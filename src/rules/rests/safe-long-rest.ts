import type { OptionSpecs } from "../../core/rules/options";
import { defineRule, type Rule } from "../../core/rules/rule";
import type { Creature } from "../../dnd5e/documents";
import { defaultRestMinutes } from "../../dnd5e/rests";
import { formsOf } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { nameOf } from "../../game/creatures/names";
import { isLongRest } from "../../game/events/rests";
import { moveClockFor } from "../../game/rests/rest-clock";
import { sceneSwitches } from "../../game/ui/scene-config";
import { planRests } from "./conditions";
import { hoursShortOfADay, lastRestOnDesk } from "./conditions/day";
import type { Planner } from "./conditions/plan";
import { limitRecovery } from "./conditions/shares";
import { spellMinutes } from "./units";

const MINUTES = 8 * 60;

const OPTIONS = {
  needsSafePlace: { type: "boolean", initial: true },
  elsewhere: {
    type: "choice",
    initial: "refused",
    choices: ["refused", "half", "quarter"],
    shown: ({ needsSafePlace }) => !!needsSafePlace,
  },
  hoursBetween: { type: "number", initial: 24, min: 0, max: 720 },
  sleepHours: { type: "number", initial: 6, min: 1, max: 24, rare: true },
  needsHitPoint: { type: "boolean", initial: true, rare: true },
} as const satisfies OptionSpecs;

/** If the table has made long rests shorter, that length is enough. */
const leastMinutes = (): number => Math.min(MINUTES, defaultRestMinutes("long"));

const safeFlag = new Flag("safe", s.boolean());

/** Tokens get left on old maps, and a player can view any scene, so the active scene is checked first. */
function placeOf(sleeper: Creature): Scene.Implementation | null | undefined {
  const scenes = [game.scenes.active, canvas.scene].filter((scene) => !!scene);
  const ids = formsOf(sleeper).map(({ id }) => id);
  const withToken = scenes.find(({ tokens }) => tokens.some(({ actorId }) => ids.includes(actorId)));
  return sleeper.token?.parent ?? withToken ?? scenes[0];
}

function setConditions(planner: Planner): void {
  const { sleeper, config, ask, say } = planner;
  if (!isLongRest(config)) return;
  const { needsSafePlace, elsewhere, hoursBetween, sleepHours, needsHitPoint } = safeLongRest.options;
  const sleep = spellMinutes(sleepHours * 60);
  const party = true;
  const safe =
    !needsSafePlace ||
    safeFlag.get(placeOf(sleeper)) ||
    ask({ id: "safe", label: t("safe-long-rest.askSafe"), initial: false, party, gmOnly: true, lasts: "scene" });
  if (!safe && elsewhere === "refused") say("obstacle", t("safe-long-rest.unsafe"));
  else if (!safe) {
    limitRecovery(planner, { hitPoints: elsewhere, hitDice: elsewhere, slots: elsewhere });
    say("loss", t(`safe-long-rest.partial.${elsewhere}`));
  }
  if (config.duration < leastMinutes())
    say("obstacle", t("safe-long-rest.tooShort", { length: spellMinutes(leastMinutes()) }));
  if (!ask({ id: "slept", label: t("safe-long-rest.askSlept", { sleep }), initial: true, party }))
    say("obstacle", t("safe-long-rest.sleepless", { sleep }));
  if (!ask({ id: "calm", label: t("safe-long-rest.askCalm"), initial: true, party }))
    say("obstacle", t("safe-long-rest.strenuous"));
  const { value, max } = sleeper.system.attributes.hp;
  if (needsHitPoint && max && value < 1) say("obstacle", t("safe-long-rest.down", { name: nameOf(sleeper) }));
  const hours = hoursShortOfADay(planner, hoursBetween);
  if (hours) say("tooSoon", t("safe-long-rest.tooSoon", { hours }));
}

export const safeLongRest: Rule<typeof OPTIONS> = defineRule({
  id: "safe-long-rest",
  order: 220,
  sets: { realms: true },
  options: OPTIONS,
  appliesTo: "everyone",
  start(on) {
    planRests(on, setConditions);
    moveClockFor(on, "short", "long", "full");
    on.retain(lastRestOnDesk);
    if (!safeLongRest.options.needsSafePlace) return;
    on(sceneSwitches, (add) =>
      add({ flag: safeFlag, label: t("safe-long-rest.scene"), hint: t("safe-long-rest.sceneHint") }),
    );
  },
});
