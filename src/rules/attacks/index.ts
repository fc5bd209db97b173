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

// Each function takes a token, its document or its actor.
export const attacks: Topic = {
  id: "attacks",
  rules: [fumbleOpening, strayShot, flanking, pressuring, elevationDistance],
  api: {
    /** The distance between two tokens in feet, as the rules measure it. */
    distance: (a: unknown, b: unknown) => distanceBetween(tokenFrom(a), tokenFrom(b)),
    /** The token documents of the allies with whom an attacker flanks a target. */
    flankingAllies: (attacker: unknown, target: unknown) =>
      flankingAllies(tokenFrom(attacker), tokenFrom(target), { corners: flanking.options.corners }),
    /** Whether a token is pressured, by the count or by the GM's word. */
    isPressured: (who: unknown) => isPressured(tokenFrom(who)),
    /** For a GM: declares a token pressured (true) or not (false), or goes back to the count (null). */
    async declarePressured(who: unknown, pressured: unknown = null) {
      const token = tokenFrom(who);
      if (typeof pressured !== "boolean" && pressured !== null) refuse("pressuring.notADeclaration");
      await declarePressured(token, pressured ?? undefined);
    },
    /** A creature's attacks in the current turn, and whether it has its reaction: `{ attacks, reaction }`. */
    turnRecord: (who: unknown) => ({
      attacks: attacksMade(creatureFrom(who)),
      reaction: hasReaction(creatureFrom(who)),
    }),
    /** For a GM: corrects how many attacks a creature has made in the current turn. */
    setAttacksMade: async (who: unknown, count: number) => setAttacksMade(creatureFrom(who), count),
    /** For its owner: gives a creature its reaction back (true) or spends it (false). */
    async setReaction(who: unknown, available: unknown) {
      const actor = requireOwner(game.user, creatureFrom(who));
      await (available ? restoreReaction(actor) : spendReaction(actor));
    },
  },
};
