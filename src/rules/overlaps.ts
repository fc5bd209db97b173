// Which settings of other modules meet which rules. The table in docs/neighbours.md follows this one.
import type { Overlap } from "../core/rules/overlaps";
import { neighboursSaveDC } from "../dnd5e/death";
import { read } from "../foundry/lookup";
import { foreignSetting } from "../foundry/settings";
import { maximumPotions } from "./potions/maximum-potions";

const midi = (path: string): unknown => read(foreignSetting("midi-qol", "ConfigSettings"), path);

const isChosen = (value: unknown): boolean => !!value && !["none", "off", "default"].includes(value as string);

/** For players and for the GM. Older versions keep each in a setting of its own. */
const midiCriticals = (): unknown[] =>
  ["criticalDamage", "criticalDamageGM"].map((key) => midi(key) ?? foreignSetting("midi-qol", key.capitalize()));

const midiMarksTheFallen = (): boolean => isChosen(midi("addDead"));

const MIDI: Omit<Overlap, "module">[] = [
  {
    id: "flanking",
    rules: ["flanking"],
    standsDown: true,
    isSet: () => midi("optionalRulesEnabled") && isChosen(midi("optionalRules.checkFlanking")),
  },
  { id: "criticals", rules: ["critical-hits"], standsDown: true, isSet: () => midiCriticals().some(isChosen) },
  {
    id: "explosions",
    rules: ["exploding-damage"],
    isSet: () => midiCriticals().some((choice) => /explode/i.test(String(choice))),
  },
  { id: "averages", rules: ["minions"], isSet: () => ["npc", "all"].includes(midi("averageDamage") as string) },
  {
    id: "wounded",
    rules: ["bloodied"],
    standsDown: true,
    isSet: () => ["addWounded", "addWoundedStyle", "midiWoundedCondition"].map(midi).every(isChosen),
  },
  {
    id: "appliesDamage",
    rules: ["exhausting-critical"],
    standsDown: true,
    isSet: () => isChosen(midi("autoRollDamage")) && String(midi("autoApplyDamage")).startsWith("yes"),
  },
  { id: "dead", rules: ["non-lethal"], standsDown: true, isSet: midiMarksTheFallen },
  { id: "fallen", rules: ["secret-death-saves", "lingering-injuries", "deaths-door"], isSet: midiMarksTheFallen },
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

// It replaces the rest dialogs and works out hit dice and exhaustion again, whatever its settings.
const REST_RECOVERY: Omit<Overlap, "module">[] = [
  { id: "hitDice", rules: ["full-hit-dice"], standsDown: true },
  { id: "armor", rules: ["sleeping-in-armor"], standsDown: true },
  {
    id: "food",
    rules: ["food-and-water"],
    standsDown: true,
    isSet: () => foreignSetting("rest-recovery", "enable-food-and-water"),
  },
  { id: "restTypes", rules: ["breather", "full-rest"], standsDown: true },
  { id: "camp", rules: ["camp-recovery"], standsDown: true },
  { id: "questions", rules: ["safe-long-rest", "food-and-water"] },
];

const custom = (key: string): unknown => foreignSetting("custom-dnd5e", key);

/** It posts an average in place of the damage roll, so no rule takes part in it. */
const averagesFor = (type: string): boolean => [type, "both"].includes(custom("use-average-damage") as string);

const CUSTOM_DND5E: Omit<Overlap, "module">[] = [
  { id: "appliesDead", rules: ["non-lethal"], standsDown: true, isSet: () => custom("apply-dead") },
  {
    id: "allAverage",
    rules: ["critical-hits", "exploding-damage"],
    standsDown: true,
    isSet: () => averagesFor("both"),
  },
  {
    id: "heroesAverage",
    rules: ["non-lethal", "exhausting-critical", "maximum-potions"],
    standsDown: true,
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
    standsDown: true,
    isSet: () => Number(custom("level-up-hit-points-reroll-minimum-value")) > 1,
  },
  { id: "saveTarget", rules: ["secret-death-saves"], isSet: neighboursSaveDC },
  { id: "minionsAverage", rules: ["minions"], isSet: () => averagesFor("npc") },
  {
    id: "newInitiative",
    rules: ["initiative-slots"],
    standsDown: true,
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
];
