// Beside the fields: the rule as one sentence, tried on the selected token, and the last times that its trigger came.
import { findRule, ruleName } from "../../core/rules/rule";
import { idOf } from "../../core/settings/own-ids";
import { readConfiguration } from "../../core/settings/storage";
import { selectedCreatures } from "../../dnd5e/creatures";
import { activitiesOf, itemsOf, type Creature, type Item5e } from "../../dnd5e/documents";
import { t } from "../../foundry/text";
import { nameOf } from "../../game/creatures/names";
import { targetedTokens } from "../../game/grid/tokens";
import type { RuleData } from "../../own-rules/format";
import { historyOf } from "../../own-rules/history";
import { tryRule } from "../../own-rules/preview";
import { lackOf } from "../../own-rules/runtime";
import { sentenceOf } from "../../own-rules/sentence";
import { descriptionWarning } from "./description";
import { finished, givesOf, mechanicsOf, type Draft } from "./draft";
import { faultsOf, faultText } from "./errors";

function itemsToTry(draft: Draft, actor: Creature): Item5e[] {
  const isUsable = (item: Item5e): boolean =>
    activitiesOf(item).some(({ type }) => type === "attack" || !draft.when?.endsWith("-attack"));
  return givesOf(draft).includes("item") ? itemsOf(actor).filter(isUsable) : [];
}

function trialView(draft: Draft, itemId: string | undefined, isRunning: boolean): object | undefined {
  const [actor] = selectedCreatures();
  if (!actor) return undefined;
  const [target] = targetedTokens();
  const items = itemsToTry(draft, actor);
  const item = items.find(({ id }) => id === itemId) ?? items[0];
  const { applies, conditions, outcome, effects, obstacle } = tryRule(finished(draft), actor, { target, item });
  const names = { name: nameOf(actor, "me"), target: nameOf(target, "me") };
  const decision = outcome === "no" ? (effects.length ? "otherwise" : "no") : isRunning ? outcome : "ifRunning";
  return {
    effects: obstacle ? [] : effects,
    who: t(target ? "form.trial.against" : "form.trial.alone", names),
    items: items.map(({ id, name }) => ({ value: id, label: name, selected: id === item?.id })),
    conditions: conditions.map(({ text, isMet, found }) => {
      const state = isMet === undefined ? "unknown" : isMet ? "met" : "unmet";
      return { text, state, [state]: true, label: t(`form.trial.${state}`), found: isMet !== undefined && found };
    }),
    verdict: applies ? (obstacle ?? t(`form.trial.${decision}`)) : t("form.trial.notForIt", names),
  };
}

function historyView(id: string): object[] {
  const clock = new Intl.DateTimeFormat(game.i18n.lang, { timeStyle: "short" });
  return historyOf(id).map((coming) => ({
    ...coming,
    time: clock.format(Date.now() - game.time.serverTime + coming.time),
  }));
}

const isSwitchedOff = ({ id = "" }: Draft): boolean => readConfiguration().rules[id]?.on === false;

/** Another of the table's rules that has the same name or does the same. */
function twinOf(draft: Draft): string | undefined {
  const isTwin = (other: Partial<RuleData>): boolean =>
    other.name === draft.name.trim() ||
    (!!draft.when &&
      (other.for ?? "everyone") === (draft.for ?? "everyone") &&
      mechanicsOf(other) === mechanicsOf(draft));
  const twin = readConfiguration().ownRules.find((stored) => idOf(stored) !== draft.id && isTwin(Object(stored)));
  return twin ? ruleName(idOf(twin)) : undefined;
}

function warningsFor(draft: Draft, numbersThen: string[]): string[] {
  const saved = findRule(draft.id ?? "");
  const twin = twinOf(draft);
  return [
    descriptionWarning(draft, numbersThen),
    twin && t("form.twin", { name: twin }),
    saved && ruleName(saved.id) !== draft.name && t("form.replaces", { name: ruleName(saved.id) }),
  ].flatMap((warning) => warning || []);
}

/** A rule can be tried before it has a name or an effect, but not with a wrong value. */
const isComplete = (draft: Draft): boolean => !faultsOf(draft).some(({ isWrongValue }) => isWrongValue);

/** Why the rule would not run at all once it is saved. */
function whyIdle(draft: Draft): string | undefined {
  const lack = isComplete(draft) ? lackOf(draft) : undefined;
  if (lack) return t("form.trial.lacks", { lack });
  return isSwitchedOff(draft) ? t("form.trial.off") : undefined;
}

/** `numbersThen` are the numbers that the rule had when its text was written. */
export function readingView(draft: Draft, itemId: string | undefined, numbersThen: string[]): object {
  const saved = findRule(draft.id ?? "");
  const faults = faultsOf(draft);
  return {
    faults: faults.map(faultText),
    warnings: warningsFor(draft, numbersThen),
    sentence: sentenceOf(finished(draft)) || t("form.textRule"),
    canBeTried: !!draft.when,
    idle: whyIdle(draft),
    trial:
      draft.when &&
      (isComplete(draft) ? trialView(draft, itemId, !whyIdle(draft)) : { verdict: t("form.trial.incomplete") }),
    hasHistory: !!saved && givesOf(draft).includes("event"),
    history: saved && historyView(saved.id),
  };
}
