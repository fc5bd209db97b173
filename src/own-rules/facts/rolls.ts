import { notesFlag } from "../../core/cards/notes";
import { allRules, ruleName } from "../../core/rules/rule";
import { armorClassOf, attackHits } from "../../dnd5e/attacks";
import { consumableType, restoresHitPoints } from "../../dnd5e/consumables";
import { abilityUsedFor, isProficientIn } from "../../dnd5e/d20-tests";
import { activitiesOf, isTarget } from "../../dnd5e/documents";
import { identifierOf } from "../../dnd5e/inventory";
import { dcShiftOf, forcedOutcomeOf } from "../../dnd5e/roll-results";
import { discardedFaceOf, naturalOf } from "../../dnd5e/rolls";
import { identifierFrom } from "../../dnd5e/spell-lists";
import { isFrom2024, spellLevelOf } from "../../dnd5e/spell-use";
import { read } from "../../foundry/lookup";
import { HEALING_SOURCES } from "../../game/combat/hit-point-changes";
import { damageTypes, labelsFromStrings, labelsOf } from "../choices";
import type { Fact, Occasion } from "../vocabulary";

const ITEM_TYPES = ["weapon", "spell", "feat", "consumable", "equipment", "tool", "potion", "scroll"];

/** Returns what a roll must reach, before any rule shifts it: the defender's AC for an attack, and otherwise its DC. */
function goalOf({ result, attack, test, target, defender: given }: Occasion): number | null | undefined {
  const defender = given ?? target?.actor;
  if ((attack || test?.kind === "attack") && isTarget(defender)) return armorClassOf(defender);
  const roll = attack ?? result;
  return typeof roll?.options.target === "number" ? roll.options.target - dcShiftOf(roll) : undefined;
}

function margin(occasion: Occasion): number | undefined {
  const [roll, goal] = [occasion.attack ?? occasion.result, goalOf(occasion)];
  return roll && typeof goal === "number" ? roll.total - goal - dcShiftOf(roll) : undefined;
}

/** Without an AC or a DC, the result is only known if the die or a rule has decided it. */
function passed(occasion: Occasion): boolean | undefined {
  const { result, test } = occasion;
  if (!result) return undefined;
  const [forced, goal] = [forcedOutcomeOf(result), goalOf(occasion)];
  const isAttack = test?.kind === "attack";
  if (isAttack && goal !== undefined) return attackHits(result, goal);
  if (forced) return forced !== "failure";
  if (isAttack && (result.isCritical || result.isFumble)) return result.isCritical;
  return goal === undefined ? undefined : (margin(occasion) ?? 0) >= 0;
}

const attackType = ({ activity, result, test }: Occasion): string | undefined =>
  activity &&
  (activity.type === "attack" ? activity.getActionType(result?.options.attackMode ?? test?.config.attackMode) : "");

const attackIs = (id: string, pattern: RegExp): Fact => ({
  id,
  needs: ["attack"],
  type: "boolean",
  read: (occasion) => (occasion.activity ? pattern.test(attackType(occasion) ?? "") : undefined),
});

export const ROLL_FACTS: Fact[] = [
  { id: "roll.natural", needs: ["result"], type: "number", read: ({ result }) => result && naturalOf(result) },
  { id: "roll.otherDie", needs: ["result"], type: "number", read: ({ result }) => result && discardedFaceOf(result) },
  { id: "roll.total", needs: ["result"], type: "number", read: ({ result }) => result?.total },
  { id: "roll.critical", needs: ["result"], type: "boolean", read: ({ result }) => result?.isCritical },
  { id: "roll.margin", needs: ["margin"], type: "number", isPerTarget: true, isSecret: () => true, read: margin },
  { id: "roll.passed", needs: ["result", "test"], type: "boolean", read: passed },
  {
    id: "roll.kind",
    needs: ["test"],
    type: "choice",
    choices: labelsFromStrings("tests", ["attack", "check", "save", "death"]),
    read: ({ test }) =>
      test && ({ skill: "check", tool: "check", initiative: "check", concentration: "save" }[test.kind] ?? test.kind),
  },
  {
    id: "roll.proficient",
    needs: ["test"],
    type: "boolean",
    read: ({ actor, test, item }) => test && isProficientIn(actor, test, item),
  },
  {
    id: "roll.ability",
    needs: ["test"],
    type: "choice",
    choices: () => labelsOf(CONFIG.DND5E.abilities),
    read: ({ actor, test, activity }) => test && abilityUsedFor(actor, test, activity),
  },
  {
    id: "roll.skill",
    needs: ["test"],
    type: "choice",
    choices: () => labelsOf(CONFIG.DND5E.skills),
    read: ({ test }) => test && (test.config.skill ?? ""),
  },
  attackIs("attack.melee", /^m/),
  attackIs("attack.ranged", /^r/),
  attackIs("attack.spell", /sak$/),
  {
    id: "attack.rules",
    needs: ["attack", "damage"],
    type: "list",
    suggestions: () => Object.fromEntries(allRules().map(({ id }) => [id, ruleName(id)])),
    read: ({ attackCard }) => (notesFlag.get(attackCard) ?? []).map(({ rule }) => rule),
  },
  { id: "damage.types", needs: ["damage"], type: "list", choices: damageTypes, read: ({ damage }) => damage?.types },
  { id: "damage.amount", needs: ["amount"], type: "number", read: ({ damage }) => damage?.amount },
  { id: "healing.amount", needs: ["healing"], type: "number", read: ({ healing }) => healing?.amount },
  {
    id: "healing.source",
    needs: ["healing"],
    type: "choice",
    choices: labelsFromStrings("sources", HEALING_SOURCES),
    read: ({ healing }) => healing?.source,
  },
  { id: "damage.critical", needs: ["damage"], type: "boolean", read: ({ damage }) => damage?.isCritical },
  {
    id: "item.identifier",
    needs: ["item"],
    type: "text",
    namesItem: true,
    normalize: identifierFrom,
    read: ({ item }) => item && identifierOf(item),
  },
  {
    id: "item.name",
    needs: ["item"],
    type: "text",
    namesItem: true,
    normalize: identifierFrom,
    read: ({ item }) => item && identifierFrom(item.name),
  },
  {
    id: "item.type",
    needs: ["item"],
    type: "list",
    choices: labelsFromStrings("itemTypes", ITEM_TYPES),
    read: ({ item }) => item && [item.type, consumableType(item) ?? ""].filter((type) => ITEM_TYPES.includes(type)),
  },
  {
    id: "item.heals",
    needs: ["item"],
    type: "boolean",
    read: ({ item }) => item && activitiesOf(item).some(restoresHitPoints),
  },
  {
    id: "item.properties",
    needs: ["item"],
    type: "list",
    choices: () => labelsOf(Object(read(CONFIG.DND5E, "itemProperties"))),
    read: ({ item }) => item && [...(item.system.properties ?? [])],
  },
  { id: "item.level", needs: ["item"], type: "number", read: ({ item }) => item && spellLevelOf(item) },
  { id: "item.from2024", needs: ["item"], type: "boolean", read: ({ item }) => item && isFrom2024(item) },
  {
    id: "item.cost",
    needs: ["use"],
    type: "choice",
    choices: labelsFromStrings("costs", ["action", "bonus", "reaction"]),
    read: ({ activity }) => activity?.activation.type,
  },
];
