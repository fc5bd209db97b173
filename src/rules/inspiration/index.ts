import type { Topic } from "../../core/rules/rule";
import type { Creature } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import { creatureFrom, userFrom } from "../../game/creatures/arguments";
import { pointsOf, type PlayerUser } from "../../game/creatures/inspiration";
import { requestDeclaration } from "./declare";
import { openInspiration } from "./panel";
import { requestPledge } from "./pledge";
import { requestAward, requestGift, requestSession } from "./points";
import { requestPurchase } from "./purchase/buying";
import { rememberedPurchase } from "./purchase/rule";
import { reroll } from "./reroll";
import { inspiration as inspirationRule } from "./rule";

const idOf = (user: PlayerUser): string => userFrom(user).id ?? "";

export const inspiration: Topic = {
  id: "inspiration",
  rules: [inspirationRule, rememberedPurchase],
  api: {
    /** A player's points of inspiration. */
    inspirationOf: (player: PlayerUser = game.user) => pointsOf(userFrom(player)),
    /** Opens the window for spending points, or for a GM the one for awarding them. */
    openInspiration,
    /** For a GM: gives every player the pool's points for a new session. */
    startSession: () => requestSession(null),
    /** For a GM: gives a player a point. */
    awardInspiration: async (player: PlayerUser) => requestAward({ player: idOf(player) }),
    /** Gives one of this user's points of the pool to another player. */
    giveInspiration: async (player: PlayerUser) => requestGift({ from: idOf(game.user), to: idOf(player) }),
    /** Spends a point of the pool to roll the test on a chat message again. */
    rerollWithInspiration: reroll,
    /** Spends a point of the pool so that a dying character's next death save passes. */
    pledgeInspiration: async (actor: Creature) => requestPledge({ actor: creatureFrom(actor).uuid }),
    /** Spends this user's point on advantage for a creature's next check, save or attack. */
    declareInspiration: async (actor: Creature) =>
      requestDeclaration({ player: idOf(game.user), actor: creatureFrom(actor).uuid }),
    /** Spends a character's inspiration and coin on the mundane compendium item with this UUID. */
    async rememberPurchase(actor: Creature, item: string) {
      const { uuid } = creatureFrom(actor);
      if (typeof item !== "string") refuse("remembered-purchase.notListed");
      await requestPurchase({ actor: uuid, item });
    },
  },
};
