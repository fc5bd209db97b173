import { describeRule, type OptionGrid } from "../../core/rules/description";
import { convertWeight } from "../../dnd5e/gear";
import { listOf, t } from "../../foundry/text";
import { DEADLY_EXHAUSTION } from "../../game/creatures/exhaustion";
import { breatherTextData } from "./breather/options";
import { breather } from "./breather/rule";
import { campRecovery, USUAL_RECOVERY } from "./camp-recovery";
import { flatExhaustion } from "./flat-exhaustion";
import { foodAndWater } from "./food-and-water/rule";
import { fullRest } from "./full-rest";
import { safeLongRest } from "./safe-long-rest";
import { describeRevision, revisionOf } from "./short-and-long/options";
import { shortAndLongRests } from "./short-and-long/rule";
import { describeArmorLosses, sleepingInArmor } from "./sleeping-in-armor";
import { describeGallons, describeHours } from "./units";

export const restsDescriptions = [
  describeRule(breather, breatherTextData),
  describeRule(campRecovery, ({ recovery, hours, hoursBetween, lostInFight }) => ({
    amount: recovery === USUAL_RECOVERY ? t("camp-recovery.words.usual") : recovery,
    sleep: describeHours(hours),
    once: hoursBetween ? t("camp-recovery.words.once", { pause: describeHours(hoursBetween) }) : "",
    lost: lostInFight ? t("camp-recovery.words.lost") : "",
  })),
  describeRule(flatExhaustion, (options) => {
    const losses = Object.entries(options).flatMap(([key, amount]) =>
      amount ? t(`flat-exhaustion.words.${key}`, { amount }) : [],
    );
    return { losses: listOf(losses) || t("flat-exhaustion.words.none") };
  }),
  describeRule(foodAndWater, ({ gallons, sharing, monstersForage }) => ({
    water: describeGallons(gallons),
    sharing: sharing ? t("food-and-water.words.sharing") : "",
    foraging: monstersForage ? t("food-and-water.words.foraging") : "",
  })),
  describeRule(shortAndLongRests, (options) => {
    const lines = ["long", "short"].flatMap((type) => describeRevision(type, revisionOf(type, options), options));
    return { revisions: lines.join(" ") || t("full-hit-dice.byTheBook") };
  }),
  describeRule(fullRest, ({ hours, allHitDice, exhaustion, benefits }) => ({
    length: describeHours(hours),
    dice: allHitDice ? t("full-rest.words.dice") : "",
    levels: t(exhaustion < DEADLY_EXHAUSTION ? "full-rest.words.someLevels" : "full-rest.words.allLevels", {
      exhaustion,
    }),
    benefits,
  })),
  describeRule(safeLongRest, ({ needsSafePlace, elsewhere, hoursBetween, sleepHours, needsHitPoint }) => ({
    place: needsSafePlace
      ? t(elsewhere === "refused" ? "safe-long-rest.words.place" : `safe-long-rest.partial.${elsewhere}`)
      : "",
    wild: needsSafePlace && elsewhere === "refused" ? t("safe-long-rest.words.wild") : "",
    interval: hoursBetween ? t("safe-long-rest.words.interval", { hours: describeHours(hoursBetween) }) : "",
    hitPoint: needsHitPoint ? t("safe-long-rest.words.hitPoint") : "",
    sleep: describeHours(sleepHours),
  })),
  describeRule(sleepingInArmor, (options) => ({
    armor: t(`sleeping-in-armor.words.${options.armor}`, {
      pounds: options.pounds,
      kilograms: Number(convertWeight(options.pounds, "lb", "kg").toFixed(1)),
    }),
    losses: describeArmorLosses(options),
  })),
];

export const REST_GRID: OptionGrid = {
  columns: ["short", "long"],
  rows: {
    length: ["shortMinutes", "longHours"],
    hitPoints: ["shortHitPoints", "longHitPoints"],
    hitDice: ["shortHitDice", "longHitDice"],
    slots: ["shortSlots", "longSlots"],
    features: ["shortFeatures", "longFeatures"],
    exhaustion: ["shortExhaustion", "longExhaustion"],
    spending: ["shortSpending", "longSpending"],
  },
};
