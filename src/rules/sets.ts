// The sets that ship. Each rule says which of them hold it. Where enabled sets clash, the first in this list wins.
import type { RuleSet } from "../core/rules/sets";

export const SETS: RuleSet[] = [
  { id: "realms" },
  { id: "sylvania" },
  { id: "coromor" },
  { id: "club" },
  { id: "common", isForNewcomers: true },
];
