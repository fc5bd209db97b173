import { creatureAt, type Creature } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import type { Topic } from "../../rulebook/rule";
import { requireOwner } from "../../play/requests/request";
import { distanceBetween, tokenAt, tokenOf, type Token5e } from "../../play/space";
import {
  attacksMade,
  hasReaction,
  restoreReaction,
  setAttacksMade,
  spendReaction,
} from "../../play/combat/turn-record";
import { elevationDistance } from "./elevation-distance";
import { flanking, flankingAllies } from "./flanking";
import { fumbleOpening } from "./fumbles/fumble-opening";
import { strayShot } from "./fumbles/stray-shot";
import { declarePressured, isPressured, pressuring } from "./pressuring";

/** A token, its document or its actor. */
type Who = { uuid?: string; document?: { uuid?: string } } | undefined;

const uuidOf = (who: Who): string | undefined => who?.document?.uuid ?? who?.uuid;
const creature = (who: Who): Creature => creatureAt(uuidOf(who)) ?? refuse("request.gone");
const token = (who: Who): Token5e => tokenAt(uuidOf(who)) ?? tokenOf(creature(who)) ?? refuse("space.noToken");

export const attacks: Topic = {
  id: "attacks",
  rules: [fumbleOpening, strayShot, flanking, pressuring, elevationDistance],
  api: {
    /** The distance between two tokens in feet, as the rules measure it. */
    distance: (a: Who, b: Who) => distanceBetween(token(a), token(b)),
    /** The token documents of the allies with whom an attacker flanks a target. */
    flankingAllies: (attacker: Who, target: Who) => flankingAllies(token(attacker), token(target)),
    /** Whether a token is pressured, by the count or by the GM's word. */
    isPressured: (who: Who) => isPressured(token(who)),
    /** For a GM: declares a token pressured (true) or not (false), or goes back to the count (null). */
    declarePressured: async (who: Who, pressured: boolean | null) => declarePressured(token(who), pressured),
    /** A creature's attacks in the current turn, and whether it has its reaction: `{ attacks, reaction }`. */
    turnRecord: (who: Who) => ({ attacks: attacksMade(creature(who)), reaction: hasReaction(creature(who)) }),
    /** For a GM: corrects how many attacks a creature has made in the current turn. */
    setAttacksMade: async (who: Who, count: number) => setAttacksMade(creature(who), count),
    /** For its owner: gives a creature its reaction back (true) or spends it (false). */
    setReaction: async (who: Who, available: boolean) =>
      (available ? restoreReaction : spendReaction)(requireOwner(game.user, creature(who))),
  },
};
