import { addNote } from "../../core/cards/notes";
import { defineRule } from "../../core/rules/rule";
import { preselect, rollDialogFields } from "../../dnd5e/d20-dialog";
import { isCreature } from "../../dnd5e/documents";
import { rollerOf, type ProcessConfig, type RollDialog } from "../../dnd5e/rolls";
import { skillLabel, toolLabel } from "../../dnd5e/tests";
import { bindActions, valueOf } from "../../foundry/actions";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { beforeD20, d20Confirmed, d20KindOf } from "../../game/events/d20";
import { rollDialogRendered } from "../../game/events/renders";
import { proficiencies } from "./proficiency";

const pickerTemplate = template("equipment/tool-picker");

type Half = "skill" | "tool";

/** What can be picked for a check: a tool for a skill's, and a skill for a tool's. */
const otherHalf = (config: ProcessConfig): Half => (d20KindOf(config) === "tool" ? "skill" : "tool");

/** The tools, or for a tool's check the skills, that would give this check advantage. */
function partnersFor(config: ProcessConfig): string[] {
  const kind = d20KindOf(config);
  const actor = kind === "skill" || kind === "tool" ? rollerOf(config) : undefined;
  if (!isCreature(actor) || !toolSynergy.appliesTo(actor)) return [];
  const known = (half: Half): string[] => proficiencies(actor.system[`${half}s`], toolSynergy.options.half);
  const rolled = kind === "tool" ? "tool" : "skill";
  return known(rolled).includes(config[rolled] ?? "") ? known(otherHalf(config)) : [];
}

const hasSynergy = (config: ProcessConfig): boolean => partnersFor(config).includes(config[otherHalf(config)] ?? "");

function offerPartners(dialog: RollDialog, element: HTMLElement): void {
  const { config } = dialog;
  const partners = partnersFor(config);
  const half = otherHalf(config);
  // One that the check was asked for with has been counted by the system, and stays.
  if (!partners.length || config[half] || element.querySelector(".hr-tool-picker")) return;
  const labelOf = half === "tool" ? toolLabel : skillLabel;
  const picker = pickerTemplate({
    id: foundry.utils.randomID(),
    label: t(half === "tool" ? "tool-synergy.withTool" : "tool-synergy.withSkill"),
    choices: partners.map((id) => ({ id, label: labelOf(id) })).sort((a, b) => a.label.localeCompare(b.label)),
  });
  const pick = (select: HTMLElement): void => {
    // The system takes the better of the two proficiencies whenever it builds the roll.
    config[half] = valueOf(select) || undefined;
    dialog.rebuild();
    const has = (edge: "advantage" | "disadvantage"): boolean => !!(config[edge] || config.rolls[0]?.options?.[edge]);
    preselect(element, Number(hasSynergy(config) || has("advantage")) - Number(has("disadvantage")));
  };
  rollDialogFields(element)?.append(bindActions(picker, { pick }));
}

export const toolSynergy = defineRule({
  id: "tool-synergy",
  order: 320,
  sets: { sylvania: true },
  appliesTo: "everyone",
  options: { half: { type: "boolean", initial: false, rare: true } },
  textData: ({ half }) => ({ halfText: t(half ? "tool-synergy.halfCounts" : "tool-synergy.halfFails") }),
  start(on): void {
    on(rollDialogRendered, offerPartners);
    on(beforeD20.only("skill", "tool"), ({ config, advantage }) => {
      if (partnersFor(config).length) advantage(t("tool-synergy.reason"), () => hasSynergy(config));
    });
    on(d20Confirmed.only("skill", "tool"), (_roll, config, message) => {
      if (!hasSynergy(config)) return;
      const text = t("tool-synergy.note", {
        skill: skillLabel(config.skill ?? ""),
        tool: toolLabel(config.tool ?? ""),
      });
      addNote(message, { rule: "tool-synergy", text });
    });
  },
});
