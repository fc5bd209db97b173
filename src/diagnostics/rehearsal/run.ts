import { enqueue, requireGM } from "../../core/requests";
import { describeOverlap, whyBlocked } from "../../core/rules/overlap-text";
import { overlapsOf } from "../../core/rules/overlaps";
import { ruleName, setTopic } from "../../core/rules/rule";
import { blockedRules, hasTemporaryRules, pendingSwitches, withTemporaryRules } from "../../core/rules/runner";
import { identifierFrom } from "../../dnd5e/spell-lists";
import { reasonOf, refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { versions } from "../../foundry/versions";
import { hasBegun } from "../../game/combat/combats";
import { gmTookOver } from "../../game/events/world";
import { declare } from "../../own-rules/declarations";
import type { RuleData } from "../../own-rules/format";
import { compile } from "../../own-rules/runtime";
import { RULE_STEPS } from "../steps";
import { SCRATCH_RULE } from "../steps/own-rules";
import { withoutManualDice } from "../without-manual-dice";
import { assumptions, turnEvents } from "./assumptions";
import { buildScenery, keepView, whisperMessages, type Scenery } from "./scenery";
import { removeScratch, scratchFlag } from "./scratch";
import { playStep, reportOf, withTimeLimit, type StepReport } from "./stage";
import type { RehearsalStep } from "./step";

export interface Report {
  versions: string;
  steps: StepReport[];
  text: string;
}

type UseRules = (rules: RehearsalStep["rules"]) => void;

const STEPS = [turnEvents, assumptions, ...RULE_STEPS];
const LABEL_WIDTH = 7;

const SCRATCH_TOPIC = "rehearsal";

export function requireReady(): void {
  requireGM(game.user);
  if (hasTemporaryRules()) refuse("rehearsal.underWay");
  if (!game.user.isActiveGM) refuse("rehearsal.otherGM", { name: game.users.activeGM?.name });
  const combats = game.combats.filter((combat) => !scratchFlag.get(combat));
  const startedCombat = combats.find(hasBegun);
  if (startedCombat?.scene) refuse("rehearsal.fightOn", { scene: startedCombat.scene.name });
  // A combat without a scene would take over the tracker on the scratch scene too.
  if (combats.some(({ scene }) => !scene)) refuse("rehearsal.encounter");
}

function setScratchRules(rules: RuleData[]): void {
  declare(SCRATCH_TOPIC, rules);
  setTopic({ id: SCRATCH_TOPIC, rules: rules.map((rule) => compile(rule)) });
}

async function lineWithOwnRule(step: RehearsalStep, scenery: Scenery, use: UseRules): Promise<StepReport> {
  const isHero = { k: "self.carries", o: "has", v: identifierFrom(t("rehearsal.cast.sword")) };
  setScratchRules([{ ...step.ownRule, id: SCRATCH_RULE, name: stepName(step.id), if: [isHero] }]);
  try {
    return await lineFor({ ...step, rules: { [SCRATCH_RULE]: {} } }, scenery, use);
  } finally {
    use({});
    setScratchRules([]);
  }
}

function lineFor(step: RehearsalStep, scenery: Scenery, use: UseRules): Promise<StepReport> | StepReport {
  use(step.rules);
  const rules = Object.keys(step.rules);
  const overlap = rules.flatMap(overlapsOf).find(({ blocksRules }) => blocksRules || step.needsWholeJob);
  if (overlap) return reportOf(step.id, "skipped", describeOverlap(overlap));
  const absent = rules.find((id) => blockedRules.has(id));
  return absent ? reportOf(step.id, "failed", `${ruleName(absent)}: ${whyBlocked(absent)}`) : playStep(step, scenery);
}

const failed = (id: string, error: unknown): StepReport => reportOf(id, "failed", reasonOf(error));

async function clearAway(restoreView: () => Promise<void>): Promise<StepReport> {
  try {
    await withTimeLimit(restoreView()).finally(() => withTimeLimit(enqueue(() => removeScratch(game.user.id))));
    return reportOf("clearing", "passed", t("rehearsal.steps.clearing.seen"));
  } catch (error) {
    return reportOf("clearing", "failed", t("rehearsal.failures.notCleared", { reason: reasonOf(error) }));
  }
}

async function playAll(use: UseRules, add: (line: StepReport) => void): Promise<void> {
  // Work that is already running belongs to the real game, and must finish first.
  await withTimeLimit(pendingSwitches().then(() => enqueue(() => undefined)));
  use({});
  const restoreView = keepView();
  const stopWhispering = whisperMessages();
  try {
    const scenery = await withTimeLimit(buildScenery());
    add(reportOf("scenery", "passed", t("rehearsal.steps.scenery.seen")));
    for (const step of STEPS) add(await (step.ownRule ? lineWithOwnRule : lineFor)(step, scenery, use));
  } catch (error) {
    add(failed("scenery", error));
  }
  add(await clearAway(restoreView));
  stopWhispering();
}

export const stepName = (id: string): string => t(`rehearsal.steps.${id}.name`);

/** Plays every step on a scratch scene. `onLine` is called with each result as soon as it is known. */
export async function runRehearsal(onLine?: (line: StepReport) => void): Promise<Report> {
  requireReady();
  const steps: StepReport[] = [];
  const add = (line: StepReport): void => {
    steps.push(line);
    onLine?.(line);
  };
  await withTemporaryRules((use) => withoutManualDice(() => playAll(use, add)));
  // This handles anything that players have left for the GM in the meantime.
  await gmTookOver.run();
  const label = ({ outcome }: StepReport): string => t(`rehearsal.outcomes.${outcome}`).padEnd(LABEL_WIDTH);
  const lines = steps.map((line) => `${label(line)} ${stepName(line.id)}: ${line.text}`);
  return { versions: versions(), steps, text: [versions(), ...lines].join("\n") };
}
