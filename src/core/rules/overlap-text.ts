// Says why a rule is blocked, or shares its job. This is loaded on demand, because most worlds have no overlap.
import type { Neighbour } from "../../foundry/neighbours";
import { t } from "../../foundry/text";
import "../../foundry/window-resources";
import { overlapsOf, type Overlap } from "./overlaps";
import type { Rule, RuleId } from "./rule";
import { blockedRules } from "./runner";

const MODULE_NAMES: Record<Neighbour, string> = {
  "automated-conditions-5e": "Automated Conditions 5e",
  "custom-dnd5e": "Custom D&D 5e",
  "lib-wrapper": "libWrapper",
  "midi-qol": "Midi-QOL",
  "rest-recovery": "Rest Recovery",
  rsreforged: "RSReforged",
};

export const describeOverlap = ({ id, module, blocksRules }: Overlap): string =>
  t(blocksRules ? "overlaps.standsDown" : "overlaps.runsOn", {
    module: MODULE_NAMES[module],
    setting: t(`overlaps.${id}.setting`),
    outcome: t(`overlaps.${id}.outcome`),
  });

export const sharedJobs = ({ id, on }: Rule): string[] => (on ? overlapsOf(id).map(describeOverlap) : []);

export function whyBlocked(id: RuleId): string | undefined {
  const cause = blockedRules.get(id);
  return typeof cause === "object" ? describeOverlap(cause) : cause;
}
