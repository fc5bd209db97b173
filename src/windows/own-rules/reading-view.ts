// Beside the fields: the rule as one sentence, tried on the selected token, and the last times that its trigger came.
import { historyOf } from "../../data-rules/history";
import { sentenceOf } from "../../data-rules/sentence";
import { tryRule } from "../../data-rules/trial";
import { selectedCreatures } from "../../dnd5e/creatures";
import { activitiesOf, itemsOf, type Creature, type Item5e } from "../../dnd5e/documents";
import { t } from "../../foundry/text";
import { nameOf } from "../../play/creatures/names";
import { targetedTokens } from "../../play/space";
import { findRule, ruleName } from "../../rulebook/rule";
import { finished, givesOf, type Draft } from "./draft";
import { faultsOf } from "./editor-view";

function itemsToTry(draft: Draft, actor: Creature): Item5e[] {
  const isUsable = (item: Item5e): boolean =>
    activitiesOf(item).some(({ type }) => type === "attack" || !draft.when?.endsWith("-attack"));
  return givesOf(draft).includes("item") ? itemsOf(actor).filter(isUsable) : [];
}

function trialView(draft: Draft, itemId: string | undefined): object | undefined {
  const [actor] = selectedCreatures();
  if (!actor) return undefined;
  const [target] = targetedTokens();
  const items = itemsToTry(draft, actor);
  const item = items.find(({ id }) => id === itemId) ?? items[0];
  const { applies, conditions, outcome, effects } = tryRule(finished(draft), actor, { target, item });
  const names = { name: nameOf(actor, "me"), target: nameOf(target, "me") };
  const verdict = outcome === "no" && effects.length ? "otherwise" : outcome;
  return {
    effects,
    who: t(target ? "form.trial.against" : "form.trial.alone", names),
    items: items.map(({ id, name }) => ({ value: id, label: name, selected: id === item?.id })),
    conditions: conditions.map(({ text, isMet, found }) => {
      const state = isMet === undefined ? "unknown" : isMet ? "met" : "unmet";
      return { text, state, [state]: true, label: t(`form.trial.${state}`), found: isMet !== undefined && found };
    }),
    verdict: applies ? t(`form.trial.${verdict}`) : t("form.trial.notForIt", names),
  };
}

function historyView(id: string): object[] {
  const clock = new Intl.DateTimeFormat(game.i18n.lang, { timeStyle: "short" });
  return historyOf(id).map((coming) => ({
    ...coming,
    time: clock.format(Date.now() - game.time.serverTime + coming.time),
  }));
}

export function readingView(draft: Draft, itemId: string | undefined): object {
  const saved = findRule(draft.id ?? "");
  return {
    faults: faultsOf(draft),
    sentence: sentenceOf(finished(draft)) || t("form.textRule"),
    replaces: saved && ruleName(saved.id) !== draft.name && t("form.replaces", { name: ruleName(saved.id) }),
    canBeTried: !!draft.when,
    trial: draft.when && trialView(draft, itemId),
    hasHistory: !!saved && givesOf(draft).includes("event"),
    history: saved && historyView(saved.id),
  };
}
