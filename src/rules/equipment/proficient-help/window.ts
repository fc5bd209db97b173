import { targetedCreatures } from "../../../dnd5e/creatures";
import { type Creature, creatureAt } from "../../../dnd5e/documents";
import { skillLabel } from "../../../dnd5e/d20-tests";
import { type Actions, isChecked, valueOf } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import { templatePath } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { HouseWindow } from "../../../foundry/window";
import { nameOf } from "../../../game/creatures/names";
import { tokenOf } from "../../../game/grid/tokens";
import { alliesOf, benefitText, helpBonusOf, helpWithCheck, skillsToHelpWith } from "./help";

export class HelpWindow extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["hr-help"],
    position: { width: 360 },
    window: { icon: "fa-solid fa-handshake-angle", resizable: false },
  };

  static override PARTS = { body: { template: templatePath("equipment/help") } };

  constructor(readonly helper: Creature) {
    super({ id: `hr-help-${helper.uuid.replaceAll(".", "-")}` });
  }

  override get title(): string {
    return t("proficient-help.title", { helper: nameOf(this.helper, "me") });
  }

  protected view(): object {
    const { helper } = this;
    const known = skillsToHelpWith(helper);
    const targeted = targetedCreatures();
    const allies = alliesOf(helper, tokenOf(helper), game.user);
    const skills = Object.keys(CONFIG.DND5E.skills).map((id) => ({ id, label: skillLabel(id) }));
    return {
      allies: allies.map(({ actor, token }) => ({
        uuid: actor.uuid,
        name: nameOf(token ?? actor, "me"),
        targeted: targeted.includes(actor),
      })),
      skills: skills.filter(({ id }) => known.includes(id)),
      others: game.user.isGM ? skills.filter(({ id }) => !known.includes(id)) : [],
      benefit: benefitText(helpBonusOf(helper)),
      isGM: game.user.isGM,
    };
  }

  protected override controls(): Actions {
    const field = (name: string): Element | null => this.element.querySelector(`[name="${name}"]`);
    return {
      help: async () => {
        const ally = creatureAt(valueOf(field("ally"))) ?? refuse("request.gone");
        await helpWithCheck(this.helper, ally, valueOf(field("skill")), { overrule: isChecked(field("overrule")) });
        await this.close();
      },
    };
  }
}
