import { foreignSetting } from "../foundry/settings";

/** Returns true if the world plays by the 2014 rules. */
export const usesLegacyRules = (): boolean => foreignSetting("dnd5e", "rulesVersion") === "legacy";
