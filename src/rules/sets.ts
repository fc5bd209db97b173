// The built-in sets. Each rule lists the sets that contain it. When enabled sets conflict, the first here wins.
import type { RuleSet } from "../core/rules/sets";

export const SETS: RuleSet[] = [
  { id: "realms" },
  { id: "sylvania" },
  { id: "coromor" },
  { id: "club" },
  { id: "common", isForNewcomers: true },
];
