// Each rule adds its conditions to a rest's plan. This shows the plans, checks them and applies them.
import { Subscription } from "../../../core/events";
import type { On } from "../../../core/rules/rule";
import { isGroup, type Creature, type Message5e } from "../../../dnd5e/documents";
import { limitRecoveredUses } from "../../../dnd5e/rest-recovery";
import {
  hitPointsRegained,
  isRestRequest,
  restoreHitPoints,
  type RestConfig,
  type RestResult,
} from "../../../dnd5e/rests";
import { showFailure } from "../../../foundry/notify";
import { beforeCreate } from "../../../game/events/documents";
import type { Stoppable } from "../../../game/events/refusals";
import { restDialogRendered } from "../../../game/events/renders";
import { restSteps, type Rest } from "../../../game/events/rests";
import { endOfRest } from "../../../game/rests/rest-clock";
import { answersToKeep, giveAnswer, groupAnswersFlag, lastAnswersFlag, PARTY } from "./answers";
import { showPlans } from "./dialog";
import { plansFor, restPlanned, textOfLine, type Plan, type Planner } from "./plan";
import { closeRefusalsOf, postRefusal } from "./refusal";

const accepted = new WeakMap<RestConfig, Plan>();

/** The group rest whose request card is about to be posted. */
let requesting: RestConfig | undefined;

function check({ actor, config, cancel }: Rest & Stoppable): void {
  const plans = plansFor(actor, config);
  const going = plans.filter(({ refused }) => !refused);
  const [first] = going;
  if (!plans.length) return;
  closeRefusalsOf(actor).catch(showFailure);
  if (!first) {
    postRefusal(plans, actor, config);
    return cancel();
  }

  const waitFirst = (config.waitFirst ?? 0) + Math.max(...going.map(({ wait }) => wait));
  if (!isGroup(actor)) {
    accepted.set(Object.assign(config, first.config, { waitFirst }), first);
    return;
  }
  Object.assign(config, { waitFirst, duration: first.config.duration });
  const shares = going.some(({ sleeper, takes }) => takes.some((holder) => holder !== sleeper));
  if (shares && config.autoRest) config.stores = new Map();
  const forAll = plans.flatMap(({ asked }) => asked).filter(({ question }) => question.party);
  for (const { question, answer } of forAll) giveAnswer(config, PARTY, question.id, answer);
  requesting = config.autoRest || !plans.some(({ asked }) => asked.length) ? undefined : config;
  const answers = answersToKeep(actor, forAll);
  if (answers) lastAnswersFlag.set(actor, answers).catch(showFailure);
}

function passAnswersOn(message: Message5e): void {
  if (!requesting || !isRestRequest(message)) return;
  message.updateSource({ [groupAnswersFlag.path]: requesting.houseAnswers ?? {} });
  requesting = undefined;
}

/** Several rules can change a share, so it is applied once they have all planned. */
function applyShares(sleeper: Creature, config: RestConfig, result: RestResult): void {
  const { hitPointShare, featureShare } = config;
  if (hitPointShare !== undefined && !sleeper.statuses.has("dead"))
    restoreHitPoints(sleeper, result, hitPointsRegained(sleeper, config, hitPointShare));
  if (featureShare !== undefined) limitRecoveredUses(sleeper, result, featureShare);
}

function applyPlan({ actor, config, note }: Rest, result: RestResult): void {
  const plan = accepted.get(config);
  if (!plan) return;
  for (const line of plan.lines) note(textOfLine(line, plan), line.rule);
  applyShares(plan.sleeper, config, result);
  for (const edit of plan.changes) edit(result, endOfRest(actor, config));
  // The answers for the party are stored on the group.
  const withGroup = config.autoRest || config.request;
  const answers = answersToKeep(
    actor,
    plan.asked.filter(({ question }) => !(question.party && withGroup)),
  );
  if (answers) result.updateData[lastAnswersFlag.path] = answers;
}

const followUp = ({ config }: Rest): unknown =>
  Promise.all(accepted.get(config)?.callbacks.map((work) => work()) ?? []);

const keepConditions = new Subscription((on) => {
  on(restDialogRendered, showPlans);
  on(restSteps.confirmed, check);
  on(beforeCreate("ChatMessage").only("other"), passAnswersOn);
  on(restSteps.worked, applyPlan);
  on(restSteps.completed, followUp);
});

/** Calls `plan` for every creature's rest while the rule is on. */
export function planRests(on: On, plan: (planner: Planner) => void): void {
  on(restPlanned, plan);
  on.retain(keepConditions);
}
