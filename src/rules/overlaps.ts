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
    isSet: () => midi("optionalRulesEnabled") && isChosen(midi("optionalRules.checkFlanking")),
  },
  { id: "criticals", rules: ["critical-hits"], blocksRules: true, isSet: () => midiCriticals().some(isChosen) },
  {
    id: "explosions",
    rules: ["exploding-damage"],
    isSet: () => midiCriticals().some((choice) => /explode/i.test(String(choice))),
  },
  { id: "averages", rules: ["minions"], isSet: () => ["npc", "all"].includes(midi("averageDamage") as string) },
  {
    id: "wounded",
    rules: ["bloodied"],
    blocksRules: true,
    isSet: () => ["addWounded", "addWoundedStyle", "midiWoundedCondition"].map(midi).every(isChosen),
  },
  {
    id: "appliesDamage",
    rules: ["exhausting-critical"],
    blocksRules: true,
    isSet: () => isChosen(midi("autoRollDamage")) && String(midi("autoApplyDamage")).startsWith("yes"),
  },
  { id: "dead", rules: ["non-lethal"], blocksRules: true, isSet: midiAppliesDead },
  { id: "fallen", rules: ["secret-death-saves", "lingering-injuries", "deaths-door"], isSet: midiAppliesDead },
  {
    id: "blindSaves",
    rules: ["secret-death-saves"],
    isSet: () => [midi("rollSavesBlind")].flat().some((save) => save === "all" || save === "death"),
  },
  {
    id: "fastChecks",
    rules: ["tool-synergy"],
    isSet: () => midi("autoFastForwardAbilityRolls") ?? foreignSetting("midi-qol", "AutoFastForwardAbilityRolls"),
  },
  { id: "height", rules: ["elevation-distance"], isSet: () => midi("optionalRules.distanceIncludesHeight") },
];

// Rest Recovery replaces the rest dialogs and recalculates hit dice and exhaustion, whatever its settings are.
const REST_RECOVERY: Omit<Overlap, "module">[] = [
  { id: "hitDice", rules: ["full-hit-dice"], blocksRules: true },
  { id: "armor", rules: ["sleeping-in-armor"], blocksRules: true },
  {
    id: "food",
    rules: ["food-and-water"],
    blocksRules: true,
    isSet: () => foreignSetting("rest-recovery", "enable-food-and-water"),
  },
  { id: "restTypes", rules: ["breather", "full-rest"], blocksRules: true },
  { id: "camp", rules: ["camp-recovery"], blocksRules: true },
  { id: "questions", rules: ["safe-long-rest", "food-and-water"] },
];

const custom = (key: string): unknown => foreignSetting("custom-dnd5e", key);

/** Custom D&D 5e posts an average instead of a damage roll, so no rule can change it. */
const averagesFor = (type: string): boolean => [type, "both"].includes(custom("use-average-damage") as string);

const CUSTOM_DND5E: Omit<Overlap, "module">[] = [
  { id: "appliesDead", rules: ["non-lethal"], blocksRules: true, isSet: () => custom("apply-dead") },
  {
    id: "allAverage",
    rules: ["critical-hits", "exploding-damage"],
    blocksRules: true,
    isSet: () => averagesFor("both"),
  },
  {
    id: "heroesAverage",
    rules: ["non-lethal", "exhausting-critical", "maximum-potions"],
    blocksRules: true,
    isSet: () => averagesFor("character"),
  },
  {
    id: "someAverage",
    rules: ["critical-hits", "exploding-damage", "non-lethal", "maximum-potions"],
    isSet: () => averagesFor("character") || averagesFor("npc"),
  },
  {
    id: "levelUp",
    rules: ["level-up-hit-points"],
    blocksRules: true,
    isSet: () => Number(custom("level-up-hit-points-reroll-minimum-value")) > 1,
  },
  { id: "saveTarget", rules: ["secret-death-saves"], isSet: customDeathSaveDC },
  { id: "minionsAverage", rules: ["minions"], isSet: () => averagesFor("npc") },
  {
    id: "newInitiative",
    rules: ["initiative-slots", "reroll-initiative"],
    blocksRules: true,
    isSet: () => isChosen(custom("reroll-initiative-each-round")) || custom("enable-speed-factor-initiative"),
  },
];

const isQuick = (kind: string): unknown => foreignSetting("rsreforged", `enable${kind}QuickRoll`);

const RSREFORGED: Omit<Overlap, "module">[] = [
  { id: "quickChecks", rules: ["tool-synergy"], isSet: () => isQuick("Skill") || isQuick("Tool") },
  {
    id: "quickPotions",
    rules: ["maximum-potions"],
    isSet: () => maximumPotions.options.onlyAsAction && isQuick("Activity") && !isQuick("Vanilla"),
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
    isSet: () => usesLegacyRules() && foreignSetting("automated-conditions-5e", "autoExhaustion"),
  },
];
