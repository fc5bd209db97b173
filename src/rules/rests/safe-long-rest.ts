import type { Creature } from "../../dnd5e/documents";
import { usualMinutes } from "../../dnd5e/rests";
import { Flag } from "../../foundry/flags";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { moveClockFor } from "../../play/time/rest-clock";
import { isLongRest } from "../../play/moments/rests";
import { sceneSwitches } from "../../play/interface/scene-config";
import { planRests } from "./conditions";
import { hoursShortOfADay } from "./conditions/day";
import type { Planner } from "./conditions/plan";
import * as s from "../../foundry/schema";

const MINUTES = 8 * 60;

const safeFlag = new Flag("safe", s.boolean());

/** Tokens get left behind on old maps, and a player can look at any, so the active scene comes first. */
function placeOf(sleeper: Creature): Scene.Implementation | null | undefined {
  const scenes = [game.scenes.active, canvas.scene].filter((scene) => !!scene);
  const withToken = scenes.find(({ tokens }) => tokens.some(({ actorId }) => actorId === sleeper.id));
  return sleeper.token?.parent ?? withToken ?? scenes[0];
}

function setConditions(planner: Planner): void {
  const { sleeper, config, ask, say } = planner;
  if (!isLongRest(config)) return;
  const party = true;
  const safe =
    safeFlag.get(placeOf(sleeper)) ||
    ask({ id: "safe", label: t("safe-long-rest.askSafe"), initial: false, party, gmOnly: true, lasts: "scene" });
  if (!safe) say("obstacle", t("safe-long-rest.unsafe"));
  if (config.duration < Math.min(MINUTES, usualMinutes("long"))) say("obstacle", t("safe-long-rest.tooShort"));
  if (!ask({ id: "slept", label: t("safe-long-rest.askSlept"), initial: true, party }))
    say("obstacle", t("safe-long-rest.sleepless"));
  if (!ask({ id: "calm", label: t("safe-long-rest.askCalm"), initial: true, party }))
    say("obstacle", t("safe-long-rest.strenuous"));
  const { value, max } = sleeper.system.attributes.hp;
  if (max && value < 1) say("obstacle", t("safe-long-rest.down", { name: sleeper.name }));
  const hours = hoursShortOfADay(planner);
  if (hours) say("tooSoon", t("safe-long-rest.tooSoon", { hours }));
}

export const safeLongRest = defineRule({
  id: "safe-long-rest",
  order: 220,
  sets: { realms: true },
  start(on) {
    planRests(on, setConditions);
    moveClockFor(on, "short", "long", "full");
    on(sceneSwitches, (add) =>
      add({ flag: safeFlag, label: t("safe-long-rest.scene"), hint: t("safe-long-rest.sceneHint") }),
    );
  },
});
