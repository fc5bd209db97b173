import type { Topic } from "../../core/rules/rule";
import { basicAmmunition } from "./basic-ammunition";
import { mithril, setMithril } from "./mithril";
import { helpWithCheck } from "./proficient-help/help";
import { proficientHelp } from "./proficient-help/rule";
import { toolSynergy } from "./tool-synergy";

export const equipment: Topic = {
  id: "equipment",
  rules: [toolSynergy, proficientHelp, basicAmmunition, mithril],
  api: {
    /** Gives an ally advantage on their next check with a skill, by its id. A GM may pass `{ overrule: true }`. */
    helpWithCheck,
    /** Marks a piece of non-magical armor as mithril, or with `false` removes the mark. */
    setMithril,
  },
};
