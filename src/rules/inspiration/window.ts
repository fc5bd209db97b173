import { renderCard } from "../../core/cards/card";
import { party, targetedCreatures } from "../../dnd5e/creatures";
import { type Actions, dataOf, valueOf } from "../../foundry/actions";
import { players } from "../../foundry/players";
import { templatePath } from "../../foundry/templates";
import { stringKey } from "../../foundry/text";
import { clearOnceSent } from "../../foundry/unsaved-input";
import { HouseWindow } from "../../foundry/window";
import { nameOf } from "../../game/creatures/names";
import { declaredOn, inspirerOf, requestDeclaration, requestUndeclaring } from "./declare";
import { isPool, options } from "./options";
import { pointsView, renderPointsPanel } from "./panel";
import { requestGift } from "./points";
import { proposalCard, requestProposal } from "./proposals";

export class InspirationWindow extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-inspiration",
    window: { title: stringKey("inspiration.name"), icon: "fa-solid fa-star" },
    position: { width: 400 },
  };

  static override PARTS = { body: { template: templatePath("inspiration/window") } };

  protected view(): object {
    const creatures = [...new Set([...party(), ...targetedCreatures()])].map((actor) => ({
      uuid: actor.uuid,
      name: nameOf(actor, "me"),
      img: actor.hasPlayerOwner ? actor.img : (actor.token ?? actor.prototypeToken).texture.src,
      inspirer: declaredOn(actor) && inspirerOf(actor),
      mine: declaredOn(actor)?.player === game.user.id,
    }));
    const others = players().filter((player) => !player.isSelf);
    const { gifts, deathSaves } = options();
    const settings = { pool: isPool(), gifts, deathSaves };
    return { ...pointsView(game.user), ...settings, creatures, isGM: game.user.isGM, others: others.map(pointsView) };
  }

  protected override afterRender(): void {
    if (!game.user.isGM) return;
    const proposals = proposalCard.waiting().map((message) => {
      const container = document.createElement("div");
      container.className = "hr-proposal";
      renderCard(message, container);
      return container;
    });
    this.element.querySelector(".hr-inspiration")?.replaceChildren(...proposals, renderPointsPanel());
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
