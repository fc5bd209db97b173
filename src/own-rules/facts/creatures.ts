import { itemsOf, type Creature } from "../../dnd5e/documents";
import { usesLeft } from "../../dnd5e/gear";
import { identifiersOf } from "../../dnd5e/inventory";
import { identifierFrom } from "../../dnd5e/spell-lists";
import { creatureTypeOf } from "../../dnd5e/stat-block";
import { read } from "../../foundry/lookup";
import { inCombat } from "../../game/combat/combats";
import { isOwnTurn } from "../../game/combat/turn-record";
import { exhaustionOf } from "../../game/creatures/exhaustion";
import { inspirationOf } from "../../game/creatures/inspiration";
import { flankingAllies } from "../../game/grid/flanking";
import { distanceBetween, feetAbove, isWalledOff } from "../../game/grid/measure";
import { creatureOf, tokenOf, type Token5e } from "../../game/grid/tokens";
import { labelsOf, statuses } from "../choices";
import { SPANS, timesSoFar } from "../counts";
import type { Fact, FactValue, Occasion } from "../vocabulary";

type OfCreature = Omit<Fact, "read"> & { read(actor: Creature): FactValue | undefined };

const OF_EITHER: OfCreature[] = [
  { id: "statuses", type: "list", choices: statuses, read: (actor) => [...actor.statuses] },
  {
    id: "hitPoints",
    type: "number",
    read: ({ system: { attributes } }) =>
      attributes.hp.effectiveMax ? (100 * attributes.hp.value) / attributes.hp.effectiveMax : undefined,
  },
  {
    id: "type",
    type: "choice",
    choices: () => labelsOf(Object(read(CONFIG.DND5E, "creatureTypes"))),
    read: creatureTypeOf,
  },
  {
    id: "carries",
    type: "list",
    namesItem: true,
    normalize: identifierFrom,
    read: (actor) => itemsOf(actor).flatMap((item) => (usesLeft(item) > 0 ? identifiersOf(item) : [])),
  },
];

const OF_SELF: OfCreature[] = [
  { id: "level", type: "number", read: ({ system: { details } }) => details.cr ?? details.level },
  { id: "exhaustion", type: "number", read: exhaustionOf },
  // The actor is not prepared again when these facts change, so the trigger "always" cannot use them.
  { id: "inspiration", needs: ["event"], type: "number", read: inspirationOf },
  { id: "inFight", needs: ["event"], type: "boolean", read: inCombat },
  { id: "ownTurn", needs: ["event"], type: "boolean", read: isOwnTurn },
];

/** The item of a text rule may not belong to any actor. */
const ofSelf = (fact: OfCreature): Fact => ({
  ...fact,
  id: `self.${fact.id}`,
  read: ({ actor }) => actor && fact.read(actor),
});

const ofTarget = (fact: OfCreature): Fact => ({
  ...fact,
  id: `target.${fact.id}`,
  needs: ["target"],
  read({ target }) {
    const actor = creatureOf(target);
    return actor && fact.read(actor);
  },
});

function ofPlaces(id: string, type: Fact["type"], measure: (own: Token5e, target: Token5e) => FactValue): Fact {
  const measured = ({ actor, target }: Occasion): FactValue | undefined => {
    const own = target && tokenOf(actor);
    return own && own.parent === target.parent ? measure(own, target) : undefined;
  };
  return { id, type, needs: ["target"], read: measured };
}

export const CREATURE_FACTS: Fact[] = [
  ...[...OF_EITHER, ...OF_SELF].map(ofSelf),
  { id: "target.chosen", needs: ["target"], type: "boolean", read: ({ target }) => !!target },
  ...OF_EITHER.map(ofTarget),
  ofPlaces("target.distance", "number", distanceBetween),
  ofPlaces("target.feetBelow", "number", feetAbove),
  ofPlaces("target.flanked", "boolean", (own, target) => flankingAllies(own, target).length > 0),
  ofPlaces("target.outOfEarshot", "boolean", (own, target) => isWalledOff(own, target, "sound")),
  {
    id: "gained.statuses",
    needs: ["status"],
    type: "list",
    choices: statuses,
    read: ({ statuses: gained }) => gained && [...gained],
  },
  {
    id: "rested.type",
    needs: ["rest"],
    type: "text",
    normalize: (typed) => identifierFrom(typed).replace(/-rest$/, ""),
    read: ({ rest }) => rest,
  },
  ...SPANS.map((span): Fact => ({
    id: `times.${span}`,
    needs: ["event"],
    type: "number",
    isCount: true,
    read: ({ actor }, rule) => timesSoFar(actor, rule, span),
  })),
];
