import { describeRule } from "../../core/rules/description";
import { describeTerms, levelUpHitPoints } from "./level-up-hit-points";

export const tableDescriptions = [describeRule(levelUpHitPoints, (terms) => ({ terms: describeTerms(terms) }))];
