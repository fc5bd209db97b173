// Facts about the creature, its target, and who is around them.
import { party } from "../../dnd5e/creatures";
import { abilityLabel } from "../../dnd5e/d20-tests";
import { isCreature, itemsOf, type Actor5e, type Creature } from "../../dnd5e/documents";
import { usesLeft, wornArmor } from "../../dnd5e/gear";
import { identifiersOf } from "../../dnd5e/inventory";
import { identifierFrom } from "../../dnd5e/spell-lists";
import { creatureTypeOf } from "../../dnd5e/stat-block";
import { ABILITIES } from "../../dnd5e/stats";
import { senseRangeOf, sizeOf } from "../../dnd5e/traits";
import type { Labels } from "../../foundry/fields";
import { LIGHT_LEVELS, lightAt } from "../../foundry/light";
import { read } from "../../foundry/lookup";
import { t } from "../../foundry/text";
import { inCombat } from "../../game/combat/combats";
import { isOwnTurn } from "../../game/combat/turn-record";
import { exhaustionOf } from "../../game/creatures/exhaustion";
import { inspirationOf } from "../../game/creatures/inspiration";
import { flankingAllies } from "../../game/grid/flanking";
import { distanceBetween, feetAbove, isWalledOff } from "../../game/grid/measure";
import { feetPerUnitOf } from "../../game/grid/scale";
import { tokenOf, type Token5e } from "../../game/grid/tokens";
import { labelsFromStrings, labelsOf, statuses } from "../choices";
import { SIDES_NEARBY, tokensNearby } from "../nearby";
import type { Fact, FactValue, Occasion } from "../vocabulary";

type OfCreature = Omit<Fact, "read"> & {
  /** Players must not learn this of one of the GM's creatures. */
  isPrivate?: boolean;
  read(actor: Creature, token: () => Token5e | undefined): FactValue | undefined;
};

const statistic = (id: string, read: (actor: Creature) => number | undefined): OfCreature => ({
  id,
  read,
  type: "number",
  isPrivate: true,
});

const carriedBy = (actor: Creature): string[] =>
  itemsOf(actor).flatMap((item) => (usesLeft(item) > 0 ? identifiersOf(item) : []));

const ofItemType = (id: string, itemType: string): OfCreature => ({
  id,
  type: "list",
  normalize: identifierFrom,
  read: (actor) =>
    itemsOf(actor)
      .filter(({ type }) => type === itemType)
      .flatMap(identifiersOf),
});

/** A monster's species is in its type's tags, such as "goblinoid" or "elf". */
function speciesOf(actor: Creature): string[] {
  const tags = actor.system.details.type?.subtype?.split(/[,;]/) ?? [];
  const names = [
    ...itemsOf(actor)
      .filter(({ type }) => type === "race")
      .flatMap(identifiersOf),
    ...tags.map((tag) => identifierFrom(tag.trim())),
  ];
  // A wood elf is an elf too.
  return [...new Set([...names, ...names.flatMap((name) => name.split("-"))])].filter(Boolean);
}

function visionOf(actor: Creature, token: Token5e | undefined): number {
  const sight = token ? (token.sight.range ?? 0) * feetPerUnitOf(token.parent) : 0;
  return Math.max(sight, senseRangeOf(actor, "darkvision"));
}

const senses = (): Labels => labelsOf(Object(read(CONFIG.DND5E, "senses")));

const OF_EITHER: OfCreature[] = [
  { id: "statuses", type: "list", choices: statuses, read: (actor) => [...actor.statuses] },
  statistic("hitPoints", ({ system: { attributes } }) =>
    attributes.hp.effectiveMax ? (100 * attributes.hp.value) / attributes.hp.effectiveMax : undefined,
  ),
  statistic("currentHitPoints", ({ system }) => system.attributes.hp.value),
  statistic("maxHitPoints", ({ system }) => system.attributes.hp.effectiveMax),
  statistic("armorClass", ({ system }) => system.attributes.ac.value),
  statistic("hitDice", ({ system }) => system.attributes.hd.value),
  statistic("maxHitDice", ({ system }) => system.attributes.hd.max),
  statistic("level", ({ system: { details } }) => details.cr ?? details.level),
  { id: "size", type: "number", read: sizeOf },
  {
    id: "type",
    type: "choice",
    choices: () => labelsOf(Object(read(CONFIG.DND5E, "creatureTypes"))),
    read: creatureTypeOf,
  },
  ofItemType("classes", "class"),
  { id: "species", type: "list", normalize: identifierFrom, read: speciesOf },
  ...ABILITIES.map((id) => statistic(id, ({ system }) => system.abilities[id]?.value)),
  { id: "carries", type: "list", namesItem: true, normalize: identifierFrom, read: carriedBy },
  {
    id: "armor",
    type: "choice",
    choices: labelsFromStrings("armor", ["none", "light", "medium", "heavy"]),
    read: (actor) => wornArmor(actor)[0]?.system.type?.value ?? "none",
  },
  {
    id: "shield",
    type: "boolean",
    read: (actor) => itemsOf(actor).some(({ system }) => system.equipped && system.type?.value === "shield"),
  },
  {
    id: "senses",
    type: "list",
    choices: senses,
    read: (actor) => Object.keys(senses()).filter((id) => senseRangeOf(actor, id)),
  },
  { id: "exhaustion", type: "number", read: exhaustionOf },
  // The actor is not prepared again when the facts that need an event change, so the trigger "always" cannot use them.
  { id: "vision", needs: ["event"], type: "number", read: (actor, token) => visionOf(actor, token()) },
  {
    id: "light",
    needs: ["event"],
    type: "choice",
    choices: labelsFromStrings("light", LIGHT_LEVELS),
    read: (_actor, token) => [token() ?? []].flat().map((each) => lightAt(each, each.parent))[0],
  },
];

const OF_SELF: OfCreature[] = [
  { id: "inspiration", needs: ["event"], type: "number", read: inspirationOf },
  { id: "inFight", needs: ["event"], type: "boolean", read: inCombat },
  { id: "ownTurn", needs: ["event"], type: "boolean", read: isOwnTurn },
];

export const targetCreatureOf = ({
  target,
  targetActor = target?.actor ?? undefined,
}: Pick<Occasion, "target"> & { targetActor?: Actor5e }): Creature | undefined =>
  isCreature(targetActor) ? targetActor : undefined;

/** The item of a text rule may not belong to any actor. */
const ofSelf = (fact: OfCreature): Fact => ({
  ...fact,
  id: `self.${fact.id}`,
  isSecret: ({ actor }) => !!fact.isPrivate && !actor.hasPlayerOwner,
  read: ({ actor }) => actor && fact.read(actor, () => tokenOf(actor)),
});

const ofTarget = (fact: OfCreature): Fact => ({
  ...fact,
  id: `target.${fact.id}`,
  needs: ["target"],
  isSecret: (occasion) => !!fact.isPrivate && targetCreatureOf(occasion)?.hasPlayerOwner === false,
  read(occasion) {
    const actor = targetCreatureOf(occasion);
    return actor && fact.read(actor, () => occasion.target);
  },
});

/** A fact that both the creature and its target have shares one string. */
function bothOf(fact: OfCreature): [self: Fact, target: Fact] {
  const nameFor = (who: string) => (): string => {
    const textData = { who: t(`own.who.${who}`), ability: abilityLabel(fact.id) };
    return ABILITIES.includes(fact.id)
      ? t("own.facts.either.score", textData)
      : t(`own.facts.either.${fact.id}`, textData);
  };
  return [
    { ...ofSelf(fact), name: nameFor("self") },
    { ...ofTarget(fact), name: nameFor("target") },
  ];
}

function ofPlaces(id: string, type: Fact["type"], measure: (own: Token5e, target: Token5e) => FactValue): Fact {
  const measured = ({ actor, target }: Occasion): FactValue | undefined => {
    const own = target && tokenOf(actor);
    return own && own.parent === target.parent ? measure(own, target) : undefined;
  };
  return { id, type, needs: ["target"], read: measured };
}

export const CREATURE_FACTS: Fact[] = [
  ...OF_EITHER.map((fact) => bothOf(fact)[0]),
  ...OF_SELF.map(ofSelf),
  { id: "target.chosen", needs: ["target"], type: "boolean", read: ({ target }) => !!target },
  ofPlaces("target.distance", "number", distanceBetween),
  ofPlaces("target.feetBelow", "number", feetAbove),
  ofPlaces("target.flanked", "boolean", (own, target) => flankingAllies(own, target).length > 0),
  ofPlaces("target.outOfEarshot", "boolean", (own, target) => isWalledOff(own, target, "sound")),
  ...OF_EITHER.map((fact) => bothOf(fact)[1]),
  ...SIDES_NEARBY.map((side): Fact => ({
    id: `near.${side}`,
    needs: ["event"],
    type: "number",
    read: (occasion, rule) => tokensNearby(side, { target: occasion.targets?.[0], ...occasion }, rule)?.length,
  })),
  {
    id: "party.carries",
    needs: ["event"],
    type: "list",
    namesItem: true,
    normalize: identifierFrom,
    read: () => party().flatMap(carriedBy),
  },
];
