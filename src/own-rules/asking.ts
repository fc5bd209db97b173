// Asks a user for a rule's choice: a number, one of a list, or one of the creature's features.
import { ruleName } from "../core/rules/rule";
import { type Creature, type Item5e, itemOf, itemsOf } from "../dnd5e/documents";
import { read } from "../foundry/lookup";
import { refuse } from "../foundry/notify";
import { template } from "../foundry/templates";
import { t } from "../foundry/text";
import { hasSpentUses } from "../game/actions/item-uses";
import { nameOf } from "../game/creatures/names";
import { rangeOfChoice, type RuleChoice } from "./format";
import type { Occasion } from "./vocabulary";

const choiceTemplate = template("own-rules/choice");

/** Returns the features that have uses to restore. */
const spentFeaturesOf = (actor: Creature): Item5e[] =>
  itemsOf(actor).filter((item) => item.type === "feat" && hasSpentUses(item));

/** Returns the part of an occasion that a chosen number gives. It refuses a number that the choice does not accept. */
export function chosenNumber(choice: RuleChoice, value: number | undefined): Pick<Occasion, "choice"> {
  if (choice.type === "feature") return {};
  const [min, max] = rangeOfChoice(choice);
  if (value === undefined || !Number.isInteger(value) || value < min || value > max)
    refuse("own.choice.outOfRange", { min, max });
  return { choice: { value, name: choice.options?.[value - 1] } };
}

/** Resolves to undefined if the user closes the dialog. */
export async function askForChoice(
  rule: string,
  choice: RuleChoice | undefined,
  actor: Creature,
): Promise<Pick<Occasion, "choice" | "item"> | undefined> {
  if (!choice) return {};
  const [min, max] = rangeOfChoice(choice);
  const options =
    choice.type === "feature"
      ? spentFeaturesOf(actor).map(({ id, name }) => ({ value: id, label: name }))
      : choice.options?.map((label, index) => ({ label, value: index + 1 }));
  if (options && !options.length) refuse("own.choice.noFeature", { name: nameOf(actor, "me") });
  const content = choiceTemplate({
    min,
    max,
    options,
    label: choice.label || t(`own.choice.${choice.type}`),
  }).outerHTML;
  const entered: unknown = await foundry.applications.api.DialogV2.input({
    content,
    window: { title: ruleName(rule) },
    ok: { label: t("own.choice.confirm") },
  });
  if (!entered) return undefined;
  const text = String(read(entered, "choice") ?? "");
  return choice.type === "feature" ? { item: itemOf(actor, text) } : chosenNumber(choice, Number(text || NaN));
}
