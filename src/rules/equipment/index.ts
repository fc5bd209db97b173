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
    helpWithCheck,
    setMithril,
  },
};
