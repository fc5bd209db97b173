import { linkRuleNames } from "../../../core/cards/notes";
import { GameEvent } from "../../../core/events";
import { ruleName } from "../../../core/rules/rule";
import { isGroup } from "../../../dnd5e/documents";
import { restDialogParts, checkedMembers, type RestDialog } from "../../../dnd5e/rests";
import { bindActions, dataOf, isChecked, valueOf } from "../../../foundry/actions";
import { markAsAdded } from "../../../foundry/rerender";
import { template } from "../../../foundry/templates";
import { nameOf } from "../../../game/creatures/names";
import { isLongRest } from "../../../game/events/rests";
import { giveAnswer, answerKeyOf, MAX_ANSWER_LENGTH, mayAnswer } from "./answers";
import { gainsOf } from "./gains";
import { blockReasonsIn, HOUR, isBlockReason, plansFor, restPlanned, textOfLine, type Plan } from "./plan";
import { restBrieflyInstead } from "./refusal";

const planTemplate = template("rests/plan");

/** The dialog is widened, so that a party's plans fit next to dnd5e's fields. */
const PARTY_WIDTH = 760;

/** Emitted when the dialog shows its plans, after it is rendered and after each answer. */
export const plansShown = new GameEvent<[dialog: RestDialog, element: HTMLElement, plans: Plan[]]>();

const watched = new WeakSet<HTMLElement>();

function questionsOf({ asked, sleeper, config }: Plan, party: boolean): { id: string }[] {
  return asked
    .filter(({ question }) => !!question.party === party && (game.user.isGM || !question.gmOnly))
    .map(({ question, answer }) => ({
      ...question,
      answer,
      holder: answerKeyOf(question, sleeper),
      locked: !mayAnswer(question, config),
      isSwitch: typeof answer === "boolean",
    }));
}

const linesOf = (plan: Plan): { text: string }[] =>
  (plan.refused ? blockReasonsIn(plan) : plan.lines).map((line) => ({
    ...line,
    name: ruleName(line.rule),
    text: textOfLine(line, plan),
    bad: line.kind === "loss" || (isBlockReason(line) && plan.refused),
  }));

function viewOf({ actor, config }: RestDialog, plans: Plan[]): object {
  const lines = plans.map(linesOf);
  const holdsForAll = ({ text }: { text: string }): boolean =>
    plans.length > 1 && lines.every((own) => own.some((line) => line.text === text));
  const partyQuestions = new Map(plans.flatMap((plan) => questionsOf(plan, true)).map((view) => [view.id, view]));
  const refused = plans.every((plan) => plan.refused);
  return {
    refused,
    mayRestBriefly: refused && isLongRest(config),
    maxLength: MAX_ANSWER_LENGTH,
    hoursFirst: Math.ceil(Math.max(...plans.map(({ wait }) => wait)) / HOUR),
    blocks: [
      { questions: [...partyQuestions.values()], lines: lines[0]?.filter(holdsForAll) },
      ...plans.map((plan, index) => ({
        uuid: plan.sleeper.uuid,
        name: isGroup(actor) && nameOf(plan.sleeper, "me"),
        refused: plan.refused,
        gains: gainsOf(plan),
        questions: questionsOf(plan, false),
        lines: lines[index]?.filter((line) => !holdsForAll(line)),
      })),
    ],
  };
}

export function showPlans(dialog: RestDialog, element: HTMLElement): void {
  const { actor, config } = dialog;
  const { body, hint } = restDialogParts(element);
  const shown = element.querySelector(".hr-rest-plan");
  const scrolled = shown?.scrollTop ?? 0;
  shown?.remove();
  if (!body || !restPlanned.hasListeners) return;
  if (!watched.has(body)) body.addEventListener("change", () => showPlans(dialog, element));
  watched.add(body);

  const plans = plansFor(actor, config, checkedMembers(element));
  if (plans.some((plan) => plan.config.hidesSystemHint)) hint?.remove();
  plansShown.emit(dialog, element, plans);
  if (!plans.some(({ asked, lines }) => asked.length || lines.length)) return;
  const panel = bindActions(linkRuleNames(planTemplate(viewOf(dialog, plans))), {
    answer(control) {
      const holder = dataOf(control, "holder");
      const id = dataOf(control, "question");
      giveAnswer(config, holder, id, control.matches('[type="checkbox"]') ? isChecked(control) : valueOf(control));
      // A text field changes on blur, often by a click on a button, which must not move out from under the pointer.
      if (control.matches('[type="text"]')) return;
      showPlans(dialog, element);
      element.querySelector<HTMLElement>(`[data-holder="${holder}"][data-question="${id}"]`)?.focus();
    },
    async restBriefly() {
      await dialog.close();
      restBrieflyInstead(actor, config.request);
    },
  });
  body.append(markAsAdded(panel));
  panel.scrollTop = scrolled;
  if (isGroup(actor) && dialog.position.width !== PARTY_WIDTH) dialog.setPosition({ width: PARTY_WIDTH });
}
