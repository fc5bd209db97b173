import { preselect, rollDialogFields } from "../../dnd5e/d20-dialog";
import { isCreature, type Creature } from "../../dnd5e/documents";
import { rollerOf, type ProcessConfig, type RollDialog } from "../../dnd5e/rolls";
import { skillLabel, toolLabel } from "../../dnd5e/tests";
import { bindActions, valueOf } from "../../foundry/actions";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { beforeD20, d20Confirmed, d20KindOf } from "../../play/moments/d20";
import { rollDialogDrawn } from "../../play/moments/renders";
import { addNote } from "../../play/cards/notes";
import { proficiencies } from "./proficiency";

const pickerTemplate = template("equipment/tool-picker");

/** The tools that would give this check advantage. */
function toolsFor(config: ProcessConfig): string[] {
  const actor = rollerOf(config);
  const knows = ({ system }: Creature): boolean => proficiencies(system.skills).includes(config.skill ?? "");
  return isCreature(actor) && knows(actor) ? proficiencies(actor.system.tools) : [];
}

const hasSynergy = (config: ProcessConfig): boolean => toolsFor(config).includes(config.tool ?? "");

function offerTools(dialog: RollDialog, element: HTMLElement): void {
  const { config } = dialog;
  const tools = d20KindOf(config) === "skill" ? toolsFor(config) : [];
  // A tool that the check was asked for with has been counted by the system, and stays.
  if (!tools.length || config.tool || element.querySelector(".hr-tool-picker")) return;
  const picker = pickerTemplate({
    id: foundry.utils.randomID(),
    tools: tools.map((id) => ({ id, label: toolLabel(id) })).sort((a, b) => a.label.localeCompare(b.label)),
  });
  const pick = (select: HTMLElement): void => {
    // The system takes the better of the two proficiencies whenever it builds the roll.
    config.tool = valueOf(select) || undefined;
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
  start(on) {
    on(rollDialogDrawn, offerTools);
    on(beforeD20, ({ config, advantage }) => {
      if (toolsFor(config).length) advantage(t("tool-synergy.reason"), () => hasSynergy(config));
    });
    on(d20Confirmed, (_roll, config, message) => {
      if (!hasSynergy(config)) return;
      const text = t("tool-synergy.note", {
        skill: skillLabel(config.skill ?? ""),
        tool: toolLabel(config.tool ?? ""),
      });
      addNote(message, { rule: "tool-synergy", text });
    });
  },
});
