// Before the module is disabled, the rules stop on every client and the active GM runs their `onDisable`. A world
// setting tracks the progress. The configuration is kept, so the same rules start if the module is enabled again.
import { wrap } from "../dnd5e/wrap";
import { listen } from "../foundry/hooks";
import { gmIds } from "../foundry/messages";
import { MODULE_ID } from "../foundry/module";
import { enablesModule, holdOffReload, isModuleEnabled, isModuleSetting } from "../foundry/module-management";
import { logError, notify, reasonOf, refuse } from "../foundry/notify";
import { withTimeout } from "../foundry/promises";
import * as s from "../foundry/schema";
import { WorldSetting } from "../foundry/settings";
import { t } from "../foundry/text";
import { announce } from "./cards/announcement";
import { enqueue } from "./requests";
import { releaseSuspendedRules, suspendRules, whenRulesRestored } from "./rules/runner";

type SetSetting = (namespace: string, key: string, value: unknown, options?: object) => Promise<unknown>;

const TIMEOUT_MILLISECONDS = 120_000;

const progress = new WorldSetting(
  "disabling",
  s.object({
    step: s.oneOf("running", "releasing", "released"),
    by: s.optional(s.string()),
    /** The error that made the rules start again. */
    failure: s.optional(s.string()),
  }),
  { step: "running" },
  { onChange: followProgress },
);

/** False on a client that loaded while the rules were suspended, which means that the module was enabled again. */
let hasSeenChange = false;

const waiting = new Set<() => void>();
const gmWork = new foundry.utils.Semaphore(1);

async function resumeRules(failure?: string): Promise<void> {
  if (progress.value.step !== "running") await progress.set({ step: "running", failure });
}

async function release(): Promise<void> {
  try {
    await whenRulesRestored();
    await releaseSuspendedRules();
    // The rules' `onDisable` may have queued more work.
    await enqueue(() => undefined);
    if (progress.value.step === "releasing") await progress.set({ ...progress.value, step: "released" });
  } catch (error) {
    await resumeRules(reasonOf(error));
  }
}

async function takeNextStep(): Promise<void> {
  const { step, by } = progress.value;
  if (step === "running" || !game.user.isActiveGM) return;
  const isAwaited = hasSeenChange && !!game.users.get(by ?? "")?.active;
  if (isAwaited && step === "releasing") await release();
  else if (!isAwaited && (!hasSeenChange || isModuleEnabled())) await resumeRules();
}

function queueNextStep(): void {
  gmWork.add(takeNextStep).catch(logError);
}

function followProgress(): void {
  const { step } = progress.value;
  hasSeenChange = true;
  suspendRules(step !== "running");
  if (step !== "releasing") waiting.forEach((wake) => wake());
  if (game.ready) queueNextStep();
}

async function askForRelease(): Promise<void> {
  if (!game.users.activeGM) refuse("request.noGM");
  notify("info", t("disabling.releasing"));
  let wake = (): void => undefined;
  const answered = new Promise<void>((resolve) => waiting.add((wake = resolve)));
  try {
    await progress.set({ step: "releasing", by: game.user.id });
    await withTimeout(answered, TIMEOUT_MILLISECONDS);
  } finally {
    waiting.delete(wake);
  }
  const { step, failure } = progress.value;
  if (step !== "released") throw new Error(failure ?? t("disabling.unfinished"));
}

/** The error is also whispered to the GMs, because the notification disappears with the reload. */
async function stayEnabled(error: unknown): Promise<void> {
  const text = t("disabling.failed", { reason: reasonOf(error) });
  notify("error", text);
  await resumeRules().catch(logError);
  await announce("", text, { whisper: gmIds() }).catch(logError);
}

async function saveModules(modules: unknown, store: (modules: unknown) => Promise<unknown>): Promise<unknown> {
  if (!enablesModule(modules) && progress.value.step !== "released") {
    try {
      await askForRelease();
    } catch (error) {
      await stayEnabled(error);
      return store({ ...Object(modules), [MODULE_ID]: true });
    }
  }
  try {
    return await store(modules);
  } finally {
    // The module was enabled again without a reload, or the setting could not be saved.
    if (isModuleEnabled()) await resumeRules().catch(logError);
  }
}

/** Call this before the rules are started. */
export function releaseBeforeDisabling(): void {
  if (progress.value.step !== "running") suspendRules(true);
  listen(["ready", "userConnected"], queueNextStep);
  // A hook cannot delay the write, and Foundry reloads as soon as this setting is saved.
  wrap<unknown, SetSetting>("game.settings.set", (wrapped, ...args) => {
    const [namespace, key, modules, options] = args;
    if (!isModuleSetting(namespace, key) || !game.ready || !game.user.can("SETTINGS_MODIFY")) return wrapped(...args);
    return holdOffReload(() => saveModules(modules, (value) => wrapped(namespace, key, value, options)));
  });
}
