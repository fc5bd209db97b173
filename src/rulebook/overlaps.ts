// Where another module is set to do what a rule does. The table in docs/neighbours.md follows this one.
import { listen } from "../foundry/hooks";
import { read } from "../foundry/lookup";
import { isActive, NEIGHBOURS, type Neighbour } from "../foundry/neighbours";
import { foreignSetting } from "../foundry/settings";
import { t } from "../foundry/text";
import type { RuleId } from "./rule";

export interface Overlap {
  /** Its strings are under `overlaps.<id>`: the neighbour's `setting`, and the `outcome`. */
  id: string;
  module: Neighbour;
  rules: RuleId[];
  /** Whether the rules leave the job to the neighbour. If not, they run on, and nothing is done twice. */
  standsDown?: boolean;
  /** Without it, the neighbour does this whenever it is active. */
  isSet?(): unknown;
}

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
  { id: "dead", rules: ["non-lethal"], standsDown: true, isSet: midiMarksTheFallen },
  { id: "fallen", rules: ["secret-death-saves", "lingering-injuries", "deaths-door"], isSet: midiMarksTheFallen },
  {
    id: "blindSaves",
    rules: ["secret-death-saves"],
    isSet: () => [midi("rollSavesBlind")].flat().some((save) => save === "all" || save === "death"),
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

const OVERLAPS: Overlap[] = [
  ...MIDI.map((overlap) => ({ ...overlap, module: "midi-qol" as const })),
  ...REST_RECOVERY.map((overlap) => ({ ...overlap, module: "rest-recovery" as const })),
];

const holds = ({ module, isSet }: Overlap): boolean => isActive(module) && (!isSet || !!isSet());

/** What holds for a rule now. Once it stands down, only the reason for that matters. */
export function overlapsOf(rule: RuleId): Overlap[] {
  const all = OVERLAPS.filter((overlap) => overlap.rules.includes(rule) && holds(overlap));
  const decisive = all.find(({ standsDown }) => standsDown);
  return decisive ? [decisive] : all;
}

export const describeOverlap = ({ id, module, standsDown }: Overlap): string =>
  t(standsDown ? "overlaps.standsDown" : "overlaps.runsOn", {
    module: NEIGHBOURS[module],
    setting: t(`overlaps.${id}.setting`),
    outcome: t(`overlaps.${id}.outcome`),
  });

/** Calls `watcher` on every client when an overlap begins or ends. Some neighbours store a setting with every roll. */
export function watchOverlaps(watcher: () => void): void {
  if (!OVERLAPS.some(({ module }) => isActive(module))) return;
  const current = (): string => OVERLAPS.map(holds).join();
  let last = current();
  const compare = (): void => {
    if (last === current()) return;
    last = current();
    watcher();
  };
  listen(["ready", "createSetting", "updateSetting"], compare);
}
