// Playing one step: what it may wait for, how long it may take, and tidying up after it.
import { enqueue } from "../../core/requests";
import { listen } from "../../foundry/hooks";
import { MODULE_ID } from "../../foundry/module";
import { divertMissingPlaces } from "../../foundry/mount-points";
import { reasonOf } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { buildCombat, type Scenery } from "./scenery";
import { fail, type RehearsalStep, type Stage } from "./step";

declare module "../../foundry/hooks" {
  interface HookMap {
    error: [location: string, error: unknown];
  }
}

export interface Line {
  id: string;
  /** False only for the outcome "failed". */
  ok: boolean;
  outcome: "passed" | "differs" | "skipped" | "failed";
  text: string;
}

const GLANCE_MILLISECONDS = 50;
const MOST_GLANCES = 100;
const QUIET_MILLISECONDS = 250;
const LONGEST_MILLISECONDS = 60_000;

export const lineOf = (id: string, outcome: Line["outcome"], text: string): Line => ({
  id,
  ok: outcome !== "failed",
  outcome,
  text,
});

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Fails if `work` hangs. */
export async function inTime<Result>(work: Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(t("rehearsal.failures.hung"))), LONGEST_MILLISECONDS);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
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
    on: (gameEvent, listener) => afterwards(gameEvent.listen(MODULE_ID, listener, true)),
    async fight() {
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
      for (let glances = 0; glances < MOST_GLANCES && !isOver(); glances++) {
        const found = find();
        if (found) return found;
        await pause(GLANCE_MILLISECONDS);
      }
      fail(key, data?.());
    },
  };
}

export const playStep = ({ id, play }: RehearsalStep, scenery: Scenery): Promise<Line> =>
  runStep(id, (undos, isOver) => play(stageFor(scenery, undos, isOver)));

/** A step fails if it throws, if a place for a control is missing, or if any error is reported while it runs. */
export async function runStep(
  id: string,
  run: (undos: (() => unknown)[], isOver: () => boolean) => ReturnType<RehearsalStep["play"]>,
): Promise<Line> {
  const faults = new Set<string>();
  const note = (error: unknown): void => void faults.add(reasonOf(error));
  const undos: (() => unknown)[] = [
    listen("error", (_location, error) => note(error)),
    divertMissingPlaces(({ name }) => faults.add(t("rehearsal.failures.noPlace", { place: name }))),
  ];
  let isOver = false;
  const result = await inTime<Awaited<ReturnType<RehearsalStep["play"]>>>(run(undos, () => isOver)).catch(note);
  isOver = true;
  for (const undo of undos.reverse()) await inTime(Promise.resolve().then(undo)).catch(note);

  const { differences = [], seen = {}, text } = result ?? {};
  if (faults.size) return lineOf(id, "failed", [...faults].join(" "));
  if (differences.length) return lineOf(id, "differs", differences.join(" "));
  return lineOf(id, "passed", text ?? t(`rehearsal.steps.${id}.seen`, seen));
}
