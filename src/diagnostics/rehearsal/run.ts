// The rehearsal: every step in turn on a scratch scene, with a line for each.
import { enqueue, requireGM } from "../../core/requests";
import { describeOverlap, overlapsOf } from "../../core/rules/overlaps";
import { ruleName } from "../../core/rules/rule";
import { blockedRules, hasTemporaryRules, pendingSwitches, withTemporaryRules } from "../../core/rules/runner";
import { withoutManualDice } from "../../foundry/manual-dice";
import { reasonOf, refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { versions } from "../../foundry/versions";
import { hasBegun } from "../../game/combat/combats";
import { gmTookOver } from "../../game/events/world";
import { RULE_STEPS } from "../steps";
import { assumptions, turnEvents } from "./assumptions";
import { buildScenery, keepView, whisperMessages, type Scenery } from "./scenery";
import { removeScratch, scratchFlag } from "./scratch";
import { inTime, lineOf, playStep, type Line } from "./stage";
import type { RehearsalStep } from "./step";

export interface Report {
  versions: string;
  steps: Line[];
  /** All of it as plain text. */
  text: string;
}

type UseRules = (rules: RehearsalStep["rules"]) => void;

const STEPS = [turnEvents, assumptions, ...RULE_STEPS];
const LABEL_WIDTH = 7;

export function requireReady(): void {
  requireGM(game.user);
  if (hasTemporaryRules()) refuse("rehearsal.underWay");
  if (!game.user.isActiveGM) refuse("rehearsal.otherGM", { name: game.users.activeGM?.name });
  const combats = game.combats.filter((combat) => !scratchFlag.get(combat));
  const fight = combats.find(hasBegun);
  if (fight?.scene) refuse("rehearsal.fightOn", { scene: fight.scene.name });
  // It would take the tracker on the scratch scene too.
  if (combats.some(({ scene }) => !scene)) refuse("rehearsal.encounter");
}

function lineFor(step: RehearsalStep, scenery: Scenery, use: UseRules): Promise<Line> | Line {
  use(step.rules);
  const rules = Object.keys(step.rules);
  const overlap = rules.flatMap(overlapsOf).find(({ standsDown }) => standsDown || step.needsWholeJob);
  if (overlap) return lineOf(step.id, "skipped", describeOverlap(overlap));
  const absent = rules.find((id) => blockedRules.has(id));
  return absent
    ? lineOf(step.id, "failed", `${ruleName(absent)}: ${blockedRules.get(absent)}`)
    : playStep(step, scenery);
}

const failed = (id: string, error: unknown): Line => lineOf(id, "failed", reasonOf(error));

async function clearAway(restoreView: () => Promise<void>): Promise<Line> {
  try {
    await inTime(restoreView()).finally(() => inTime(enqueue(() => removeScratch(game.user.id))));
    return lineOf("clearing", "passed", t("rehearsal.steps.clearing.seen"));
  } catch (error) {
    return lineOf("clearing", "failed", t("rehearsal.failures.notCleared", { reason: reasonOf(error) }));
  }
}

async function playAll(use: UseRules, add: (line: Line) => void): Promise<void> {
  // What is under way belongs to the table.
  await inTime(pendingSwitches().then(() => enqueue(() => undefined)));
  use({});
  const restoreView = keepView();
  const stopWhispering = whisperMessages();
  try {
    const scenery = await inTime(buildScenery());
    add(lineOf("scenery", "passed", t("rehearsal.steps.scenery.seen")));
    for (const step of STEPS) add(await lineFor(step, scenery, use));
  } catch (error) {
    add(failed("scenery", error));
  }
  add(await clearAway(restoreView));
  stopWhispering();
}

export const stepName = (id: string): string => t(`rehearsal.steps.${id}.name`);

/** `heard` is given each line as it is known. */
export async function runRehearsal(heard?: (line: Line) => void): Promise<Report> {
  requireReady();
  const steps: Line[] = [];
  const add = (line: Line): void => {
    steps.push(line);
    heard?.(line);
  };
  await withTemporaryRules((use) => withoutManualDice(() => playAll(use, add)));
  // What players have left for the GM meanwhile.
  await gmTookOver.run();
  const label = ({ outcome }: Line): string => t(`rehearsal.outcomes.${outcome}`).padEnd(LABEL_WIDTH);
  const lines = steps.map((line) => `${label(line)} ${stepName(line.id)}: ${line.text}`);
  return { versions: versions(), steps, text: [versions(), ...lines].join("\n") };
}
