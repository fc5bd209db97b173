import { isSame } from "../../core/consequences/writes/kind";
import { findRule, ruleName } from "../../core/rules/rule";
import { idOf } from "../../core/settings/own-ids";
import { readConfiguration } from "../../core/settings/storage";
import { selectedCreatures } from "../../dnd5e/creatures";
import { activitiesOf, type Creature, type Item5e, itemsOf } from "../../dnd5e/documents";
import { t } from "../../foundry/text";
import { nameOf } from "../../game/creatures/names";
import { targetedTokens } from "../../game/grid/tokens";
import { DECLARATION_KINDS } from "../../own-rules/declarations";
import type { RuleData } from "../../own-rules/format";
import { historyOf } from "../../own-rules/history";
import { tryRule } from "../../own-rules/preview";
import { readableDeclarations } from "../../own-rules/reading/declarations";
import { missingDocumentOf } from "../../own-rules/runtime";
import { givenToConditions, givenToEffects } from "../../own-rules/scope";
import { sentenceOf } from "../../own-rules/sentence";
import { descriptionWarning } from "./description";
import { type Draft, mechanicsOf, ruleFromDraft } from "./draft";
import { errorsOf, errorText } from "./errors";

function itemsToTry(draft: Draft, actor: Creature): Item5e[] {
  const isUsable = (item: Item5e): boolean =>
    activitiesOf(item).some(
      ({ type }) =>
        type === "attack" || !givenToEffects(draft).includes("attack") || givenToEffects(draft).includes("damage"),
    );
  return givenToConditions(draft).includes("item") ? itemsOf(actor).filter(isUsable) : [];
}

function trialView(draft: Draft, itemId: string | undefined, isRunning: boolean): object | undefined {
  const [actor] = selectedCreatures();
  if (!actor) return undefined;
  const [target] = targetedTokens();
  const items = itemsToTry(draft, actor);
  const item = items.find(({ id }) => id === itemId) ?? items[0];
  const { applies, conditions, outcome, effects, blockReason } = tryRule(ruleFromDraft(draft), actor, { target, item });
  const names = { name: nameOf(actor, "me"), target: nameOf(target, "me") };
  const decision = outcome === "no" ? (effects.length ? "otherwise" : "no") : isRunning ? outcome : "ifRunning";
  return {
    effects: blockReason ? [] : effects,
    who: t(target ? "form.trial.against" : "form.trial.alone", names),
    items: items.map(({ id, name }) => ({ value: id, label: name, selected: id === item?.id })),
    conditions: conditions.map(({ text, isMet, found }) => {
      const state = isMet === undefined ? "unknown" : isMet ? "met" : "unmet";
      return { text, state, [state]: true, label: t(`form.trial.${state}`), found: isMet !== undefined && found };
    }),
    verdict: applies ? (blockReason ?? t(`form.trial.${decision}`)) : t("form.trial.notForIt", names),
  };
}

function historyView(id: string): object[] {
  const clock = new Intl.DateTimeFormat(game.i18n.lang, { timeStyle: "short" });
  return historyOf(id).map((entry) => ({
    ...entry,
    time: clock.format(Date.now() - game.time.serverTime + entry.time),
  }));
}

const isSwitchedOff = ({ id = "" }: Draft): boolean => readConfiguration().rules[id]?.on === false;

/** Returns the name of another own rule that has the same name or does the same thing. */
function duplicateOf(draft: Draft): string | undefined {
  const isDuplicate = (other: Partial<RuleData>): boolean =>
    other.name === draft.name.trim() ||
    (!!draft.when &&
      (other.for ?? "everyone") === (draft.for ?? "everyone") &&
      mechanicsOf(other) === mechanicsOf(draft));
  const duplicate = readConfiguration().ownRules.find(
    (stored) => idOf(stored) !== draft.id && isDuplicate(Object(stored)),
  );
  return duplicate ? ruleName(idOf(duplicate)) : undefined;
}

/** Returns the names of the counters and statuses that another rule declares differently. */
function changedDeclarations(draft: Draft): string[] {
  const others = readConfiguration()
    .ownRules.filter((stored) => idOf(stored) !== draft.id)
    .map(readableDeclarations);
  return DECLARATION_KINDS.flatMap((kind) => {
    const theirs = others.flatMap((other) => other[kind] ?? []);
    return (draft[kind] ?? [])
      .filter((own) => theirs.some((other) => other.id === own.id && !isSame(other, own)))
      .map(({ name }) => name);
  });
}

function warningsFor(draft: Draft, numbersThen: string[]): string[] {
  const saved = findRule(draft.id ?? "");
  const duplicate = duplicateOf(draft);
  return [
    descriptionWarning(draft, numbersThen),
    duplicate && t("form.twin", { name: duplicate }),
    ...changedDeclarations(draft).map((name) => t("form.declared.shared", { name })),
    saved && ruleName(saved.id) !== draft.name && t("form.replaces", { name: ruleName(saved.id) }),
  ].flatMap((warning) => warning || []);
}

/** A rule can be tried before it has a name or an effect, but not while it has an invalid value. */
const isComplete = (draft: Draft): boolean => !errorsOf(draft).some(({ isWrongValue }) => isWrongValue);

/** Returns the reason why the rule would not run at all once it is saved. */
function whyIdle(draft: Draft): string | undefined {
  const missing = isComplete(draft) ? missingDocumentOf(draft) : undefined;
  if (missing) return t("form.trial.lacks", { lack: missing });
  return isSwitchedOff(draft) ? t("form.trial.off") : undefined;
}

/**
 * Builds the context for the panel with the rule's sentence, its trial and its history. `numbersThen` has the rule's
 * numbers from when its text was written.
 */
export function readingView(draft: Draft, itemId: string | undefined, numbersThen: string[]): object {
  const saved = findRule(draft.id ?? "");
  const errors = errorsOf(draft);
  return {
    faults: errors.map(errorText),
    warnings: warningsFor(draft, numbersThen),
    sentence: sentenceOf(ruleFromDraft(draft)) || t("form.textRule"),
    canBeTried: !!draft.when,
    idle: whyIdle(draft),
    trial:
      draft.when &&
      (isComplete(draft) ? trialView(draft, itemId, !whyIdle(draft)) : { verdict: t("form.trial.incomplete") }),
    hasHistory: !!saved && givenToEffects(draft).includes("event"),
    history: saved && historyView(saved.id),
  };
}
