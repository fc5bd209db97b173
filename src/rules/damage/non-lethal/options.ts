import { optionsOf } from "../../../core/rules/rule";

export const OPTIONS = {
  meleeOnly: { type: "boolean", initial: true },
  criticalsKill: { type: "boolean", initial: true, rare: true },
  rageKills: { type: "boolean", initial: true, rare: true },
} as const;

export const options = optionsOf<typeof OPTIONS>("non-lethal");
