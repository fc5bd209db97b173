// Runs one step with a time limit, and cleans up after it.
import { enqueue } from "../../core/requests";
import { listen } from "../../foundry/hooks";
import { MODULE_ID } from "../../foundry/module";
import { mountPointName } from "../../foundry/mount-point-names";
import { captureMissingMountPoints } from "../../foundry/mount-points";
import { reasonOf } from "../../foundry/notify";
import { withTimeout } from "../../foundry/promises";
import { t } from "../../foundry/text";
import { buildCombat, type Scenery } from "./scenery";
import { fail, type RehearsalStep, type Stage } from "./step";

declare module "../../foundry/hooks" {
  interface HookMap {
    error: [location: string, error: unknown];
  }
}

export interface StepReport {
  id: string;
  ok: boolean;
  outcome: "passed" | "differs" | "skipped" | "failed";
  text: string;
}

const POLL_MILLISECONDS = 50;
const MAX_POLLS = 100;
const QUIET_MILLISECONDS = 250;
const LONGEST_MILLISECONDS = 60_000;

export const reportOf = (id: string, outcome: StepReport["outcome"], text: string): StepReport => ({
  id,
  ok: outcome !== "failed",
  outcome,
  text,
});

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Rejects if `work` hangs. */
export async function withTimeLimit<Result>(work: Promise<Result>): Promise<Result> {
  return ((await withTimeout(Promise.all([work]), LONGEST_MILLISECONDS)) ?? fail("hung"))[0];
}

async function quiet(): Promise<void> {
  await pause(QUIET_MILLISECONDS);
  await enqueue(() => undefined);
}

function stageFor(scenery: Scenery, undos: (() => unknown)[], isOver: () => boolean): Stage {
  const afterwards = (undo: () => unknown): void => void (isOver() ? undo() : undos.push(undo));
  return {
    ...scenery,
    afterwards,
    quiet,
    on: (event, listener) => afterwards(event.listen(MODULE_ID, listener, true)),
    async createCombat() {
      const combat = await buildCombat(scenery);
      afterwards(() => enqueue(() => combat.combat.delete()));
      return combat;
    },
    async open(window) {
      afterwards(() => window.close());
      await window.render({ force: true });
      return window.element;
    },
    async until(find, key, data) {
      for (let polls = 0; polls < MAX_POLLS && !isOver(); polls++) {
        const found = find();
        if (found) return found;
        await pause(POLL_MILLISECONDS);
      }
      fail(key, data?.());
    },
  };
}

export const playStep = ({ id, play }: RehearsalStep, scenery: Scenery): Promise<StepReport> =>
  runStep(id, (undos, isOver) => play(stageFor(scenery, undos, isOver)));

/** A step fails if it throws, if a mount point is missing, or if any error is reported while it runs. */
export async function runStep(
  id: string,
  run: (undos: (() => unknown)[], isOver: () => boolean) => ReturnType<RehearsalStep["play"]>,
): Promise<StepReport> {
  const errors = new Set<string>();
  const note = (error: unknown): void => void errors.add(reasonOf(error));
  const undos: (() => unknown)[] = [
    listen("error", (_location, error) => note(error)),
    captureMissingMountPoints(({ id }) => errors.add(t("rehearsal.failures.noPlace", { place: mountPointName(id) }))),
  ];
  let isOver = false;
  const result = await withTimeLimit<Awaited<ReturnType<RehearsalStep["play"]>>>(run(undos, () => isOver)).catch(note);
  isOver = true;
  for (const undo of undos.reverse()) await withTimeLimit(Promise.resolve().then(undo)).catch(note);

  const { differences = [], seen = {}, text } = result ?? {};
  if (errors.size) return reportOf(id, "failed", [...errors].join(" "));
  if (differences.length) return reportOf(id, "differs", differences.join(" "));
  return reportOf(id, "passed", text ?? t(`rehearsal.steps.${id}.seen`, seen));
}
