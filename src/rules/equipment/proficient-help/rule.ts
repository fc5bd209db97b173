import { appliedAmong, writesOn } from "../../../core/consequences/record";
import { undoBlockReason } from "../../../core/consequences/reversing";
import { defineRule } from "../../../core/rules/rule";
import { creaturesWith } from "../../../dnd5e/creatures";
import { skillLabel } from "../../../dnd5e/d20-tests";
import type { Creature } from "../../../dnd5e/documents";
import { closeWindows } from "../../../foundry/open-windows";
import { t } from "../../../foundry/text";
import { beforeD20, d20Rolled } from "../../../game/events/d20";
import { sheetBar, type BarEntry } from "../../../game/ui/sheet-bar";
import { dropHelp, HELP_OPTIONS, helpFlag, helpWith, skillsToHelpWith } from "./help";

const icon = "fa-handshake-angle";

function addToBar(actor: Creature, add: (entry: BarEntry) => void): void {
  if (game.user.isGM || skillsToHelpWith(actor).length) {
    const run = async (): Promise<void> => new (await import("./window")).HelpWindow(actor).open();
    add({ id: "help", icon, label: t("proficient-help.help"), hint: t("proficient-help.buttonHint"), run });
  }
  for (const skill of Object.keys(helpFlag.get(actor) ?? {})) {
    add({
      id: `helped-${skill}`,
      icon,
      pressed: true,
      run: () => dropHelp(actor, skill),
      label: t("proficient-help.badge", { skill: skillLabel(skill) }),
      hint: t("proficient-help.badgeHint", { helper: helpWith(actor, skill)?.helper }),
    });
  }
}

export const proficientHelp = defineRule({
  id: "proficient-help",
  order: 330,
  sets: { coromor: true },
  options: HELP_OPTIONS,
  start(on): void {
    on(sheetBar, addToBar);
    // A tool check can be given a skill in the roll dialog.
    on(beforeD20.only("skill", "tool"), ({ actor, config, advantage, bonus }) => {
      for (const skill of Object.keys(helpFlag.get(actor) ?? {})) {
        const { helper, formula } = helpWith(actor, skill) ?? {};
        const reason = t("proficient-help.reason", { helper });
        const applies = (): boolean => config.skill === skill;
        if (formula) bonus(formula, reason, applies);
        else advantage(reason, applies);
      }
    });
    on(d20Rolled.only("skill", "tool"), async ({ actor, config: { skill } }) => {
      if (skill && actor.isOwner && helpWith(actor, skill)) await dropHelp(actor, skill);
    });
    on.answer(undoBlockReason, ({ card, record }) =>
      record.rule === proficientHelp.id && !appliedAmong(writesOn(card)).length
        ? t("proficient-help.spent")
        : undefined,
    );
    on.stop(() => closeWindows("hr-help"));
  },
  async onDisable() {
    for (const actor of creaturesWith(helpFlag)) await helpFlag.unset(actor);
  },
});
