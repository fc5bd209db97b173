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
import { inspirationRule } from "./rule";

const idOf = (user: PlayerUser): string => userFrom(user).id ?? "";

export const inspiration: Topic = {
  id: "inspiration",
  rules: [inspirationRule, rememberedPurchase],
  api: {
    inspirationOf: (player: PlayerUser = game.user) => pointsOf(userFrom(player)),
    openInspiration,
    startSession: () => requestSession(null),
    awardInspiration: async (player: PlayerUser) => requestAward({ player: idOf(player) }),
    giveInspiration: async (player: PlayerUser) => requestGift({ from: idOf(game.user), to: idOf(player) }),
    rerollWithInspiration: reroll,
    pledgeInspiration: async (actor: Creature) => requestPledge({ actor: creatureFrom(actor).uuid }),
    declareInspiration: async (actor: Creature) =>
      requestDeclaration({ player: idOf(game.user), actor: creatureFrom(actor).uuid }),
    async rememberPurchase(actor: Creature, item: string) {
      const { uuid } = creatureFrom(actor);
      if (typeof item !== "string") refuse("remembered-purchase.notListed");
      await requestPurchase({ actor: uuid, item });
    },
  },
};
