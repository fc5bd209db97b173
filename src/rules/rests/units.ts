import { t } from "../../foundry/text";

const withUnit = (count: number, unit: string): string =>
  count.toLocaleString(game.i18n.lang, { style: "unit", unit, unitDisplay: "long" });

/** Formats a length as "10 minutes", "1 hour" or "7 days". */
export function describeMinutes(minutes: number): string {
  if (minutes % 60) return withUnit(minutes, "minute");
  const hours = minutes / 60;
  return hours > 24 && hours % 24 === 0 ? withUnit(hours / 24, "day") : withUnit(hours, "hour");
}

export const describeHours = (hours: number): string => describeMinutes(hours * 60);

export const describeGallons = (gallons: number): string => withUnit(gallons, "gallon");

const SPELLED: Record<number, string> = { 360: "rest.sixHours", 480: "rest.eightHours" };

/** Works like `describeMinutes`, but spells out the standard lengths in words. */
export const spellMinutes = (minutes: number): string =>
  SPELLED[minutes] ? t(SPELLED[minutes]) : describeMinutes(minutes);
