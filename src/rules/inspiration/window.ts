// A player's window for their points, and the GM's panel for everyone's, which is also on the desk.
import { party, targetedCreatures } from "../../dnd5e/creatures";
import type { Creature } from "../../dnd5e/documents";
import { bindActions, dataOf, valueOf, type Actions } from "../../foundry/actions";
import { players } from "../../foundry/players";
import { template, templatePath } from "../../foundry/templates";
import { stringKey } from "../../foundry/text";
import { HouseWindow } from "../../foundry/window";
import { clearOnceSent } from "../../foundry/unsent";
import { drawCard } from "../../play/cards/card";
import { pointsOf, type Player } from "../../play/creatures/inspiration";
import { nameOf } from "../../play/creatures/names";
import { declaredOn, inspirerOf, requestDeclaration, requestUndeclaring } from "./declare";
import { isPool, mostPoints, options } from "./options";
import { playerWith, requestAward, requestGift, requestPoints, requestSession } from "./points";
import { proposalCard, requestProposal } from "./proposals";

const panelTemplate = template("inspiration/panel");

function viewOf(player: Player): object {
  const points = pointsOf(player);
  const pips = Array.from({ length: mostPoints() }, (_pip, index) => index < points);
  return { id: player.id, name: player.name, points, pips, full: points >= mostPoints() };
}

const panelView = (): object => ({ pool: isPool(), players: players().map(viewOf) });

const panelActions: Actions = {
  session: () => requestSession(null),
  award: (control) => requestAward({ player: dataOf(control, "player") }),
  take(control) {
    const player = playerWith(dataOf(control, "player"));
    return requestPoints({ player: player.id ?? "", points: Math.max(0, pointsOf(player) - 1) });
  },
};

export const drawPanel = (): HTMLElement => bindActions(panelTemplate(panelView()), panelActions);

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
    return { ...viewOf(game.user), ...table, creatures, isGM: game.user.isGM, others: others.map(viewOf) };
  }

  protected override drawn(): void {
    if (!game.user.isGM) return;
    const proposals = proposalCard.waiting().map((message) => {
      const holder = document.createElement("div");
      holder.className = "hr-proposal";
      drawCard(message, holder);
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

export const openInspiration = (): Promise<void> => new InspirationWindow().open();
