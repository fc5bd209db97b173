// Where another module is set to do what a rule does.
import { listen } from "../../foundry/hooks";
import { isActive, NEIGHBOURS, type Neighbour } from "../../foundry/neighbours";
import { t } from "../../foundry/text";
import type { Rule, RuleId } from "./rule";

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

const overlaps: Overlap[] = [];

/** Call before the rules start. */
export const addOverlaps = (more: Overlap[]): void => void overlaps.push(...more);

const holds = ({ module, isSet }: Overlap): boolean => isActive(module) && (!isSet || !!isSet());

/** What holds for a rule now. Once it stands down, only the reason for that matters. */
export function overlapsOf(rule: RuleId): Overlap[] {
  const all = overlaps.filter((overlap) => overlap.rules.includes(rule) && holds(overlap));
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
  if (!overlaps.some(({ module }) => isActive(module))) return;
  const current = (): string => overlaps.map(holds).join();
  let last = current();
  const compare = (): void => {
    if (last === current()) return;
    last = current();
    watcher();
  };
  listen(["ready", "createSetting", "updateSetting"], compare);
}

/** How a rule that runs shares its job with other modules. */
export const sharedJobs = ({ id, on }: Rule): string[] => (on ? overlapsOf(id).map(describeOverlap) : []);
