import { allCreatures } from "../../../dnd5e/creatures";
import type { Actor5e } from "../../../dnd5e/documents";
import { skillLabel } from "../../../dnd5e/tests";
import { t } from "../../../foundry/text";
import { closeWindows } from "../../../foundry/window";
import { defineRule } from "../../../rulebook/rule";
import { beforeD20 } from "../../../play/moments/d20";
import { sheetBar } from "../../../play/interface/sheet-bar";
import { proficiencies } from "../proficiency";
import { dropHelp, helperWith, helpFlag } from "./help";
import { HelpWindow } from "./window";

const icon = "fa-handshake-angle";

export const proficientHelp = defineRule({
  id: "proficient-help",
  order: 330,
  sets: { coromor: true },
  start(on) {
    on(sheetBar, (actor, add) => {
      if (game.user.isGM || proficiencies(actor.system.skills).length) {
        const run = (): unknown => new HelpWindow(actor).open();
        add({ id: "help", icon, label: t("proficient-help.help"), hint: t("proficient-help.summary"), run });
      }
      for (const [skill, helper] of Object.entries(helpFlag.get(actor) ?? {})) {
        add({
          id: `helped-${skill}`,
          icon,
          pressed: true,
          run: () => dropHelp(actor, skill),
          label: t("proficient-help.badge", { skill: skillLabel(skill) }),
          hint: t("proficient-help.badgeHint", { helper }),
        });
      }
    });
    on(beforeD20, ({ kind, actor, config, advantage }) => {
      const helper = kind === "skill" && helperWith(actor, config.skill);
      if (helper) advantage(t("proficient-help.reason", { helper }));
    });
    on.hook("dnd5e.rollSkill", (_rolls: Roll[], { subject, skill }: { subject: Actor5e; skill: string }) =>
      subject.isOwner && helperWith(subject, skill) ? dropHelp(subject, skill) : undefined,
    );
    on.stop(() => closeWindows(HelpWindow));
  },
  async release() {
    for (const actor of allCreatures()) await helpFlag.unset(actor);
  },
});
