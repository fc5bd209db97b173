// A player's window for their points.
import { renderCard } from "../../core/cards/card";
import { party, targetedCreatures } from "../../dnd5e/creatures";
import type { Creature } from "../../dnd5e/documents";
import { dataOf, valueOf, type Actions } from "../../foundry/actions";
import { players } from "../../foundry/players";
import { templatePath } from "../../foundry/templates";
import { stringKey } from "../../foundry/text";
import { clearOnceSent } from "../../foundry/unsaved-input";
import { HouseWindow } from "../../foundry/window";
import { nameOf } from "../../game/creatures/names";
import { declaredOn, inspirerOf, requestDeclaration, requestUndeclaring } from "./declare";
import { isPool, options } from "./options";
import { drawPanel, pointsView } from "./panel";
import { requestGift } from "./points";
import { proposalCard, requestProposal } from "./proposals";

/** The party, and anyone else that this user has targeted. */
const candidates = (): Creature[] => [...new Set([...party(), ...targetedCreatures()])];

export class InspirationWindow extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-inspiration",
    window: { title: stringKey("inspiration.name"), icon: "fa-solid fa-star" },
    position: { width: 400 },
  };

  static override PARTS = { body: { template: templatePath("inspiration/window") } };

  protected view(): object {
    const creatures = candidates().map((actor) => ({
      uuid: actor.uuid,
      name: nameOf(actor, "me"),
      img: actor.hasPlayerOwner ? actor.img : (actor.token ?? actor.prototypeToken).texture.src,
      inspirer: declaredOn(actor) && inspirerOf(actor),
      mine: declaredOn(actor)?.player === game.user.id,
    }));
    const others = players().filter((player) => !player.isSelf);
    const { gifts, deathSaves } = options();
    const table = { pool: isPool(), gifts, deathSaves };
    return { ...pointsView(game.user), ...table, creatures, isGM: game.user.isGM, others: others.map(pointsView) };
  }

  protected override afterRender(): void {
    if (!game.user.isGM) return;
    const proposals = proposalCard.waiting().map((message) => {
      const holder = document.createElement("div");
      holder.className = "hr-proposal";
      renderCard(message, holder);
      return holder;
    });
    this.element.querySelector(".hr-inspiration")?.replaceChildren(...proposals, drawPanel());
  }

  #propose(name: string, nominee?: string): Promise<void> {
    const field = this.element.querySelector(`[data-draft="${name}"]`);
    return clearOnceSent(field, () => requestProposal({ nominee, text: valueOf(field) }));
  }

  protected override controls(): Actions {
    const self = game.user.id;
    return {
      give: (control) => requestGift({ from: self, to: dataOf(control, "player") }),
      nominate: (control) => this.#propose("reason", dataOf(control, "player")),
      favour: () => this.#propose("favour"),
      declare: (control) => requestDeclaration({ player: self, actor: dataOf(control, "actor") }),
      undeclare: (control) => requestUndeclaring({ actor: dataOf(control, "actor") }),
    };
  }
}
