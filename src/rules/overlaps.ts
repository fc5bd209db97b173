// The settings of other modules that overlap with the rules. Keep the table in docs/neighbours.md in step with this.
import type { Overlap } from "../core/rules/overlaps";
import { customDeathSaveDC } from "../dnd5e/death";
import { usesLegacyRules } from "../dnd5e/edition";
import { read } from "../foundry/lookup";
import { foreignSetting } from "../foundry/settings";
import { maximumPotions } from "./potions/maximum-potions";

const midi = (path: string): unknown => read(foreignSetting("midi-qol", "ConfigSettings"), path);

const isChosen = (value: unknown): boolean => !!value && !["none", "off", "default"].includes(value as string);

/** Midi-QOL has one setting for players and one for the GM. Older versions stored them outside `ConfigSettings`. */
const midiCriticals = (): unknown[] =>
  ["criticalDamage", "criticalDamageGM"].map((key) => midi(key) ?? foreignSetting("midi-qol", key.capitalize()));

const midiAppliesDead = (): boolean => isChosen(midi("addDead"));

const MIDI: Omit<Overlap, "module">[] = [
  {
    id: "flanking",
    rules: ["flanking"],
    blocksRules: true,
    isEnabled: () => midi("optionalRulesEnabled") && isChosen(midi("optionalRules.checkFlanking")),
  },
  { id: "criticals", rules: ["critical-hits"], blocksRules: true, isEnabled: () => midiCriticals().some(isChosen) },
  {
    id: "explosions",
    rules: ["exploding-damage"],
    isEnabled: () => midiCriticals().some((choice) => /explode/i.test(String(choice))),
  },
  { id: "averages", rules: ["minions"], isEnabled: () => ["npc", "all"].includes(midi("averageDamage") as string) },
  {
    id: "wounded",
    rules: ["bloodied"],
    blocksRules: true,
    isEnabled: () => ["addWounded", "addWoundedStyle", "midiWoundedCondition"].map(midi).every(isChosen),
  },
  {
    id: "appliesDamage",
    rules: ["exhausting-critical"],
    blocksRules: true,
    isEnabled: () => isChosen(midi("autoRollDamage")) && String(midi("autoApplyDamage")).startsWith("yes"),
  },
  { id: "dead", rules: ["non-lethal"], blocksRules: true, isEnabled: midiAppliesDead },
  { id: "fallen", rules: ["secret-death-saves", "lingering-injuries", "deaths-door"], isEnabled: midiAppliesDead },
  {
    id: "blindSaves",
    rules: ["secret-death-saves"],
    isEnabled: () => [midi("rollSavesBlind")].flat().some((save) => save === "all" || save === "death"),
  },
  {
    id: "fastChecks",
    rules: ["tool-synergy"],
    isEnabled: () => midi("autoFastForwardAbilityRolls") ?? foreignSetting("midi-qol", "AutoFastForwardAbilityRolls"),
  },
  { id: "height", rules: ["elevation-distance"], isEnabled: () => midi("optionalRules.distanceIncludesHeight") },
];

// Rest Recovery replaces the rest dialogs and recalculates hit dice and exhaustion, whatever its settings are.
const REST_RECOVERY: Omit<Overlap, "module">[] = [
  { id: "hitDice", rules: ["full-hit-dice"], blocksRules: true },
  { id: "armor", rules: ["sleeping-in-armor"], blocksRules: true },
  {
    id: "food",
    rules: ["food-and-water"],
    blocksRules: true,
    isEnabled: () => foreignSetting("rest-recovery", "enable-food-and-water"),
  },
  { id: "restTypes", rules: ["breather", "full-rest"], blocksRules: true },
  { id: "camp", rules: ["camp-recovery"], blocksRules: true },
  { id: "questions", rules: ["safe-long-rest", "food-and-water"] },
];

const custom = (key: string): unknown => foreignSetting("custom-dnd5e", key);

/** Custom D&D 5e posts an average instead of a damage roll, so no rule can change it. */
const averagesFor = (type: string): boolean => [type, "both"].includes(custom("use-average-damage") as string);

const CUSTOM_DND5E: Omit<Overlap, "module">[] = [
  { id: "appliesDead", rules: ["non-lethal"], blocksRules: true, isEnabled: () => custom("apply-dead") },
  {
    id: "allAverage",
    rules: ["critical-hits", "exploding-damage"],
    blocksRules: true,
    isEnabled: () => averagesFor("both"),
  },
  {
    id: "heroesAverage",
    rules: ["non-lethal", "exhausting-critical", "maximum-potions"],
    blocksRules: true,
    isEnabled: () => averagesFor("character"),
  },
  {
    id: "someAverage",
    rules: ["critical-hits", "exploding-damage", "non-lethal", "maximum-potions"],
    isEnabled: () => averagesFor("character") || averagesFor("npc"),
  },
  {
    id: "levelUp",
    rules: ["level-up-hit-points"],
    blocksRules: true,
    isEnabled: () => Number(custom("level-up-hit-points-reroll-minimum-value")) > 1,
  },
  { id: "saveTarget", rules: ["secret-death-saves"], isEnabled: customDeathSaveDC },
  { id: "minionsAverage", rules: ["minions"], isEnabled: () => averagesFor("npc") },
  {
    id: "newInitiative",
    rules: ["initiative-slots", "reroll-initiative"],
    blocksRules: true,
    isEnabled: () => isChosen(custom("reroll-initiative-each-round")) || custom("enable-speed-factor-initiative"),
  },
];

const isQuick = (kind: string): unknown => foreignSetting("rsreforged", `enable${kind}QuickRoll`);

const RSREFORGED: Omit<Overlap, "module">[] = [
  { id: "quickChecks", rules: ["tool-synergy"], isEnabled: () => isQuick("Skill") || isQuick("Tool") },
  {
    id: "quickPotions",
    rules: ["maximum-potions"],
    isEnabled: () => maximumPotions.options.onlyAsAction && isQuick("Activity") && !isQuick("Vanilla"),
  },
];

export const OVERLAPS: Overlap[] = [
  ...MIDI.map((overlap) => ({ ...overlap, module: "midi-qol" as const })),
  ...REST_RECOVERY.map((overlap) => ({ ...overlap, module: "rest-recovery" as const })),
  ...CUSTOM_DND5E.map((overlap) => ({ ...overlap, module: "custom-dnd5e" as const })),
  ...RSREFORGED.map((overlap) => ({ ...overlap, module: "rsreforged" as const })),
  {
    id: "exhaustion",
    module: "automated-conditions-5e",
    rules: ["flat-exhaustion"],
    blocksRules: true,
    isEnabled: () => usesLegacyRules() && foreignSetting("automated-conditions-5e", "autoExhaustion"),
  },
];
