import { addNote } from "../../core/cards/notes";
import { defineRule } from "../../core/rules/rule";
import { rollDialogFields, setDefaultButton } from "../../dnd5e/d20-dialog";
import { skillLabel, toolLabel } from "../../dnd5e/d20-tests";
import { isCreature } from "../../dnd5e/documents";
import { rollerOf, type ProcessConfig, type RollDialog } from "../../dnd5e/rolls";
import { bindActions, valueOf } from "../../foundry/actions";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { beforeD20, d20Confirmed, d20KindOf } from "../../game/events/d20";
import { rollDialogRendered } from "../../game/events/renders";
import { proficiencies } from "./proficiency";

const pickerTemplate = template("equipment/tool-picker");

type Half = "skill" | "tool";

/** A skill check can add a tool, and a tool check can add a skill. */
const otherHalf = (config: ProcessConfig): Half => (d20KindOf(config) === "tool" ? "skill" : "tool");

function partnersFor(config: ProcessConfig): string[] {
  const kind = d20KindOf(config);
  const actor = kind === "skill" || kind === "tool" ? rollerOf(config) : undefined;
  if (!isCreature(actor) || !toolSynergy.appliesTo(actor)) return [];
  const known = (type: Half): string[] => proficiencies(actor.system[`${type}s`], toolSynergy.options.half);
  const rolled = kind === "tool" ? "tool" : "skill";
  return known(rolled).includes(config[rolled] ?? "") ? known(otherHalf(config)) : [];
}

const hasSynergy = (config: ProcessConfig): boolean => partnersFor(config).includes(config[otherHalf(config)] ?? "");

function addPartnerPicker(dialog: RollDialog, element: HTMLElement): void {
  const { config } = dialog;
  const partners = partnersFor(config);
  const type = otherHalf(config);
  // If the check was requested with both a skill and a tool, dnd5e has already counted both.
  if (!partners.length || config[type] || element.querySelector(".hr-tool-picker")) return;
  const labelOf = type === "tool" ? toolLabel : skillLabel;
  const picker = pickerTemplate({
    id: foundry.utils.randomID(),
    label: t(type === "tool" ? "tool-synergy.withTool" : "tool-synergy.withSkill"),
    choices: partners.map((id) => ({ id, label: labelOf(id) })).sort((a, b) => a.label.localeCompare(b.label)),
  });
  const pick = (select: HTMLElement): void => {
    // dnd5e uses the better of the two proficiencies whenever it builds the roll.
    config[type] = valueOf(select) || undefined;
    dialog.rebuild();
    const has = (mode: "advantage" | "disadvantage"): boolean => !!(config[mode] || config.rolls[0]?.options?.[mode]);
    setDefaultButton(element, Number(hasSynergy(config) || has("advantage")) - Number(has("disadvantage")));
  };
  rollDialogFields(element)?.append(bindActions(picker, { pick }));
}

export const toolSynergy = defineRule({
  id: "tool-synergy",
  order: 320,
  sets: { sylvania: true },
  appliesTo: "everyone",
  options: { half: { type: "boolean", initial: false, rare: true } },
  start(on): void {
    on(rollDialogRendered, addPartnerPicker);
    on(beforeD20.only("skill", "tool"), ({ config, advantage }) => {
      if (partnersFor(config).length) advantage(t("tool-synergy.reason"), () => hasSynergy(config));
    });
    on(d20Confirmed.only("skill", "tool"), (_roll, config, message) => {
      if (!hasSynergy(config)) return;
      const labels = { skill: skillLabel(config.skill ?? ""), tool: toolLabel(config.tool ?? "") };
      addNote(message, { rule: "tool-synergy", text: t("tool-synergy.note", labels) });
    });
  },
});
