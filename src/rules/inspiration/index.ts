import type { Creature } from "../../dnd5e/documents";
import type { Topic } from "../../rulebook/rule";
import { pointsOf, type Player } from "../../play/creatures/inspiration";
import { requestDeclaration } from "./declare";
import { requestPledge } from "./pledge";
import { requestAward, requestGift, requestSession } from "./points";
import { rememberedPurchase, requestPurchase } from "./purchase";
import { reroll } from "./reroll";
import { inspiration as inspirationRule } from "./rule";
import { openInspiration } from "./window";

export const inspiration: Topic = {
  id: "inspiration",
  rules: [inspirationRule, rememberedPurchase],
  api: {
    /** A player's points of inspiration. */
    inspirationOf: (player: Player = game.user) => pointsOf(player),
    /** Opens the window for spending points, or for a GM the one for awarding them. */
    openInspiration,
    /** For a GM: gives every player one point of the pool. */
    startSession: () => requestSession(null),
    /** For a GM: gives a player a point. */
    awardInspiration: (player: Player) => requestAward({ player: player.id }),
    /** Gives one of this user's points of the pool to another player. */
    giveInspiration: (player: Player) => requestGift({ from: game.user.id, to: player.id }),
    /** Spends a point of the pool to roll the test on a chat message again. */
    rerollWithInspiration: reroll,
    /** Spends a point of the pool so that a dying character's next death save passes. */
    pledgeInspiration: (actor: Creature) => requestPledge({ actor: actor.uuid }),
    /** Spends this user's one point on advantage for a creature's next check, save or attack. */
    declareInspiration: (actor: Creature) => requestDeclaration({ player: game.user.id, actor: actor.uuid }),
    /** Spends a character's inspiration and coin on the mundane compendium item with this UUID. */
    rememberPurchase: (actor: Creature, item: string) => requestPurchase({ actor: actor.uuid, item }),
  },
};
