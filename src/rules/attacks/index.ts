import { requireOwner } from "../../core/requests";
import type { Topic } from "../../core/rules/rule";
import { refuse } from "../../foundry/notify";
import {
  attacksMade,
  hasReaction,
  restoreReaction,
  setAttacksMade,
  spendReaction,
} from "../../game/combat/turn-record";
import { creatureFrom, tokenFrom } from "../../game/creatures/arguments";
import { flankingAllies } from "../../game/grid/flanking";
import { distanceBetween } from "../../game/grid/measure";
import { elevationDistance } from "./elevation-distance";
import { flanking } from "./flanking";
import { fumbleOpening } from "./fumbles/fumble-opening";
import { strayShot } from "./fumbles/stray-shot";
import { declarePressured, isPressured, pressuring } from "./pressuring";

export const attacks: Topic = {
  id: "attacks",
  rules: [fumbleOpening, strayShot, flanking, pressuring, elevationDistance],
  api: {
    distance: (a: unknown, b: unknown) => distanceBetween(tokenFrom(a), tokenFrom(b)),
    flankingAllies: (attacker: unknown, target: unknown) =>
      flankingAllies(tokenFrom(attacker), tokenFrom(target), { corners: flanking.options.corners }),
    isPressured: (who: unknown) => isPressured(tokenFrom(who)),
    async declarePressured(who: unknown, pressured: unknown = null) {
      const token = tokenFrom(who);
      if (typeof pressured !== "boolean" && pressured !== null) refuse("pressuring.notADeclaration");
      await declarePressured(token, pressured ?? undefined);
    },
    turnRecord: (who: unknown) => ({
      attacks: attacksMade(creatureFrom(who)),
      reaction: hasReaction(creatureFrom(who)),
    }),
    setAttacksMade: async (who: unknown, count: number) => setAttacksMade(creatureFrom(who), count),
    async setReaction(who: unknown, available: unknown) {
      const actor = requireOwner(game.user, creatureFrom(who));
      await (available ? restoreReaction(actor) : spendReaction(actor));
    },
  },
};
