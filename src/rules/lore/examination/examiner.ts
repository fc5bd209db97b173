import { abilityLabel, skillLabel } from "../../../dnd5e/d20-tests";
import type { Creature } from "../../../dnd5e/documents";
import { creatureTypeLabel } from "../../../dnd5e/stat-block";
import { isSameCreature } from "../../../dnd5e/transformation";
import { dataOf, isChecked, type Actions } from "../../../foundry/actions";
import { templatePath } from "../../../foundry/templates";
import { stringKey } from "../../../foundry/text";
import { HouseWindow } from "../../../foundry/window";
import { nameOf } from "../../../game/creatures/names";
import { creatureOf, targetedTokens, type Token5e } from "../../../game/grid/tokens";
import { ANALYZING_ABILITIES, examine, isRanger } from "./attempts";
import { EXAMINER_ID } from "./open";
import { options, SKILLS, typesFor } from "./options";
import { allowNewAttempt, hasAttempted } from "./past-attempts";

export class Examiner extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: EXAMINER_ID,
    position: { width: 400 },
    window: { title: stringKey("examination.examine"), icon: "fa-solid fa-magnifying-glass" },
  };

  static override PARTS = { body: { template: templatePath("lore/examiner") } };

  #careful = false;

  constructor(public actor: Creature) {
    super();
  }

  get #target(): Token5e | undefined {
    return targetedTokens().find(
      (token) => creatureOf(token) && !isSameCreature(token.actor, this.actor) && (!token.hidden || game.user.isGM),
    );
  }

  protected view(): object {
    const { actor } = this;
    const token = this.#target;
    const target = creatureOf(token);
    const analyzed = !!target && hasAttempted(actor, target, "analyze");
    const scrutinized = !!target && hasAttempted(actor, target, "scrutinize");
    return {
      analyzed,
      scrutinized,
      name: nameOf(actor, "me"),
      hours: options().hours,
      ranger: isRanger(actor),
      careful: this.#careful,
      target: token && nameOf(token, "strangers"),
      mayAllow: game.user.isGM && (analyzed || scrutinized),
      abilities: ANALYZING_ABILITIES.map((id) => ({ id, label: abilityLabel(id) })),
      skills: SKILLS.map((id) => ({
        id,
        label: skillLabel(id),
        types: typesFor(id).map(creatureTypeLabel).join(", "),
      })),
    };
  }

  protected override controls(): Actions {
    const { actor } = this;
    return {
      careful: (control) => (this.#careful = isChecked(control)),
      examine: (button, event) => {
        const target = this.#target?.uuid ?? "";
        return examine({ actor: actor.uuid, target, using: dataOf(button, "using"), careful: this.#careful }, event);
      },
      allow: () => {
        const target = creatureOf(this.#target);
        return target && allowNewAttempt(actor, target);
      },
    };
  }
}
