// An overlap is a setting of another module that does the same job as one of the rules.
import { listen } from "../../foundry/hooks";
import { isModuleActive, type Neighbour } from "../../foundry/neighbours";
import type { RuleId } from "./rule";

export interface Overlap {
  /** Its strings are `overlaps.<id>.setting` and `overlaps.<id>.outcome`. */
  id: string;
  module: Neighbour;
  rules: RuleId[];
  /** If true, the rules are blocked and the other module does the job. Otherwise they share it. */
  blocksRules?: boolean;
  /** Without this test, the overlap applies whenever the other module is active. */
  isEnabled?(): unknown;
}

const overlaps: Overlap[] = [];

export const addOverlaps = (more: Overlap[]): void => void overlaps.push(...more);

const applies = ({ module, isEnabled }: Overlap): boolean => isModuleActive(module) && (!isEnabled || !!isEnabled());

/** Returns a rule's current overlaps. If one of them blocks the rule, only that one is returned. */
export function overlapsOf(rule: RuleId): Overlap[] {
  const all = overlaps.filter((overlap) => overlap.rules.includes(rule) && applies(overlap));
  const decisive = all.find(({ blocksRules }) => blocksRules);
  return decisive ? [decisive] : all;
}

/**
 * Calls `watcher` when an overlap begins or ends. Some modules save a setting on every roll, so this compares first.
 */
export function watchOverlaps(watcher: () => void): void {
  if (!overlaps.some(({ module }) => isModuleActive(module))) return;
  const current = (): string => overlaps.map(applies).join();
  let last = current();
  const compare = (): void => {
    if (last === current()) return;
    last = current();
    watcher();
  };
  listen(["ready", "createSetting", "updateSetting"], compare);
}
