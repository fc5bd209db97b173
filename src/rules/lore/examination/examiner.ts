// The window in which a character chooses how to examine the targeted creature.
import type { Creature } from "../../../dnd5e/documents";
import { creatureTypeLabel } from "../../../dnd5e/stat-block";
import { abilityLabel, skillLabel } from "../../../dnd5e/tests";
import { dataOf, isChecked, type Actions } from "../../../foundry/actions";
import { templatePath } from "../../../foundry/templates";
import { stringKey } from "../../../foundry/text";
import { HouseWindow, openWindows } from "../../../foundry/window";
import { creatureOf, targetedTokens, type Token5e } from "../../../play/space";
import { examine, hasTried, isRanger, plateOf, triesFlag } from "./attempts";
import { SKILLS, typesFor } from "./options";

export class Examiner extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-examiner",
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
      (token) => creatureOf(token) && token.actor !== this.actor && (!token.hidden || game.user.isGM),
    );
  }

  protected view(): object {
    const [{ actor }, token] = [this, this.#target];
    const target = creatureOf(token);
    const [analyzed, scrutinized] = (["analyze", "scrutinize"] as const).map(
      (action) => !!target && hasTried(actor, target, action),
    );
    return {
      analyzed,
      scrutinized,
      name: actor.name,
      ranger: isRanger(actor),
      careful: this.#careful,
      target: token && plateOf(token),
      mayAllow: game.user.isGM && (analyzed || scrutinized),
      abilities: ["int", "wis"].map((id) => ({ id, label: abilityLabel(id) })),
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
      examine: (button, event) =>
        examine(
          {
            actor: actor.uuid,
            target: this.#target?.uuid ?? "",
            using: dataOf(button, "using"),
            careful: this.#careful,
          },
          event,
        ),
      allow: () =>
        triesFlag.set(
          actor,
          triesFlag.get(actor)?.filter(({ target }) => target !== this.#target?.actor?.uuid),
        ),
    };
  }
}

export function openExaminer(actor: Creature): Promise<void> {
  return Object.assign(openWindows(Examiner)[0] ?? new Examiner(actor), { actor }).open();
}
