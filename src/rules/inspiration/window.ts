// A player's window for their points, and the GM's panel for everyone's, which is also on the desk.
import { party, targetedCreatures } from "../../dnd5e/creatures";
import type { Creature } from "../../dnd5e/documents";
import { bindActions, dataOf, valueOf, type Actions } from "../../foundry/actions";
import { players } from "../../foundry/players";
import { template, templatePath } from "../../foundry/templates";
import { stringKey } from "../../foundry/text";
import { HouseWindow } from "../../foundry/window";
import { pointsOf, type Player } from "../../play/creatures/inspiration";
import { declaredFlag, inspirerOf, requestDeclaration, requestUndeclaring, shownName } from "./declare";
import { isPool, mostPoints, playerWith, requestAward, requestGift, requestPoints, requestSession } from "./points";
import { requestAnswer, requestWish, waitingWishes } from "./wishes";

const panelTemplate = template("inspiration/panel");

function viewOf(player: Player): object {
  const points = pointsOf(player);
  const pips = Array.from({ length: mostPoints() }, (_pip, index) => index < points);
  return { id: player.id, name: player.name, points, pips, full: points >= mostPoints() };
}

const panelView = (): object => ({ pool: isPool(), players: players().map(viewOf), wishes: waitingWishes() });

const panelActions: Actions = {
  session: () => requestSession(null),
  award: (control) => requestAward({ player: dataOf(control, "player") }),
  take(control) {
    const player = playerWith(dataOf(control, "player"));
    return requestPoints({ player: player.id, points: Math.max(0, pointsOf(player) - 1) });
  },
  grant: (control) => requestAnswer({ message: dataOf(control, "wish"), granted: true }),
  decline: (control) => requestAnswer({ message: dataOf(control, "wish"), granted: false }),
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

  /** What has been typed, by field, since the window is drawn again whenever anyone's points change. */
  #drafts: Record<string, string> = {};

  protected view(): object {
    const creatures = candidates().map((actor) => ({
      uuid: actor.uuid,
      name: shownName(actor),
      img: actor.img,
      inspirer: inspirerOf(actor),
      mine: declaredFlag.get(actor)?.player === game.user.id,
    }));
    const others = players().filter((player) => !player.isSelf);
    return { ...viewOf(game.user), isGM: game.user.isGM, pool: isPool(), others: others.map(viewOf), creatures };
  }

  protected override drawn(): void {
    if (game.user.isGM) this.element.querySelector(".hr-inspiration")?.replaceChildren(drawPanel());
    for (const field of this.element.querySelectorAll<HTMLInputElement>("[data-draft]")) {
      const name = dataOf(field, "draft");
      field.value = this.#drafts[name] ?? "";
      field.oninput = () => (this.#drafts[name] = field.value);
    }
  }

  async #wish(field: string, nominee?: string): Promise<void> {
    await requestWish({ nominee, text: valueOf(this.element.querySelector(`[data-draft="${field}"]`)) });
    this.#drafts[field] = "";
    await this.render();
  }

  protected override controls(): Actions {
    return {
      give: (control) => requestGift({ from: game.user.id, to: dataOf(control, "player") }),
      nominate: (control) => this.#wish("reason", dataOf(control, "player")),
      favour: () => this.#wish("favour"),
      declare: (control) => requestDeclaration({ player: game.user.id, actor: dataOf(control, "actor") }),
      undeclare: (control) => requestUndeclaring({ actor: dataOf(control, "actor") }),
    };
  }
}

export const openInspiration = (): Promise<void> => new InspirationWindow().open();
