import { armorClassOf, attackHits } from "../../dnd5e/attacks";
import { consumableType, restoresHitPoints } from "../../dnd5e/consumables";
import { activitiesOf, isTarget } from "../../dnd5e/documents";
import { naturalOf } from "../../dnd5e/rolls";
import { identifierFrom } from "../../dnd5e/spell-lists";
import { isFrom2024, spellLevelOf } from "../../dnd5e/spell-use";
import { abilityUsedFor, isProficientIn } from "../../dnd5e/d20-tests";
import { damageTypes, labelsOf, labelsFromStrings } from "../choices";
import type { Fact, Occasion } from "../vocabulary";

const ITEM_TYPES = ["weapon", "spell", "feat", "consumable", "equipment", "tool", "potion", "scroll"];

/**
 * An attack is compared with its target's AC, and any other test with its DC. Without either, the result is unknown.
 */
function passed({ result, test, target }: Occasion): boolean | undefined {
  if (!result) return undefined;
  const defender = isTarget(target?.actor) ? target.actor : undefined;
  if (test?.kind === "attack") {
    if (result.isCritical || result.isFumble) return result.isCritical;
    const ac = defender ? armorClassOf(defender) : result.options.target;
    return ac === undefined ? undefined : attackHits(result, ac);
  }
  return result.options.target === undefined ? undefined : result.total >= result.options.target;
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
  { id: "roll.total", needs: ["result"], type: "number", read: ({ result }) => result?.total },
  { id: "roll.critical", needs: ["result"], type: "boolean", read: ({ result }) => result?.isCritical },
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
  { id: "damage.types", needs: ["damage"], type: "list", choices: damageTypes, read: ({ damage }) => damage?.types },
  { id: "damage.critical", needs: ["damage"], type: "boolean", read: ({ damage }) => damage?.isCritical },
  {
    id: "item.identifier",
    needs: ["item"],
    type: "text",
    namesItem: true,
    normalize: identifierFrom,
    read: ({ item }) => item?.identifier,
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
