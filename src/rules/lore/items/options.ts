import type { OptionSpecs } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";
import { t } from "../../../foundry/text";
import { DEFAULT_DCS } from "./properties";

const HOUR_MINUTES = 60;

export const OPTIONS = {
  minutes: { type: "number", initial: HOUR_MINUTES, min: 1, max: 480 },
  spell: { type: "boolean", initial: true },
  minor: { type: "number", initial: DEFAULT_DCS.minor, min: 0, max: 40, rare: true },
  major: { type: "number", initial: DEFAULT_DCS.major, min: 0, max: 40, rare: true },
  unique: { type: "number", initial: DEFAULT_DCS.unique, min: 0, max: 40, rare: true },
  curse: { type: "number", initial: DEFAULT_DCS.curse, min: 0, max: 40, rare: true },
  rarityStep: { type: "number", initial: DEFAULT_DCS.rarityStep, min: 0, max: 10, rare: true },
} as const satisfies OptionSpecs;

export const options = optionsOf<typeof OPTIONS>("identify-items");

export const studyTime = ({ minutes } = options()): string =>
  minutes === HOUR_MINUTES ? t("lore.anHour") : t("lore.minutes", { minutes });
