// Before the module is disabled, the rules stop on every client and the active GM has them give back what they hold.
// A world setting says how far that has come. The configuration is untouched, so the same rules start again later.
import { wrap } from "../dnd5e/wrap";
import { listen } from "../foundry/hooks";
import { gmIds } from "../foundry/messages";
import { MODULE_ID } from "../foundry/module";
import { enablesModule, holdOffReload, isModuleEnabled, isModuleSetting } from "../foundry/module-management";
import { logError, notify, reasonOf, refuse } from "../foundry/notify";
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
    /** The id of the user who is disabling the module. */
    by: s.optional(s.string()),
    /** Why the rules are running again. */
    failure: s.optional(s.string()),
  }),
  { step: "running" },
  { onChange: followProgress },
);

/** False on a client that was loaded with the rules suspended: the module has been enabled again since. */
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
    // What the rules gave back may have set off more of the GM's work.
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

/** Resolves once the rules have given back what they hold, and rejects with the reason if they have not. */
async function askForRelease(): Promise<void> {
  if (!game.users.activeGM) refuse("request.noGM");
  notify("info", t("disabling.releasing"));
  let wake = (): void => undefined;
  const answered = new Promise<void>((resolve) => waiting.add((wake = resolve)));
  const timer = setTimeout(wake, TIMEOUT_MILLISECONDS);
  try {
    await progress.set({ step: "releasing", by: game.user.id });
    await answered;
  } finally {
    clearTimeout(timer);
    waiting.delete(wake);
  }
  const { step, failure } = progress.value;
  if (step !== "released") throw new Error(failure ?? t("disabling.unfinished"));
}

/** The card is still there after the reload, when the notification is gone. */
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
    // It has been ticked again with no reload in between, or the change could not be stored.
    if (isModuleEnabled()) await resumeRules().catch(logError);
  }
}

/** Call before the rules are started. */
export function releaseBeforeDisabling(): void {
  if (progress.value.step !== "running") suspendRules(true);
  listen(["ready", "userConnected"], queueNextStep);
  // A hook cannot make a write wait, and whoever stores this setting reloads as soon as it has been stored.
  wrap<unknown, SetSetting>("game.settings.set", (wrapped, ...args) => {
    const [namespace, key, modules, options] = args;
    if (!isModuleSetting(namespace, key) || !game.ready || !game.user.can("SETTINGS_MODIFY")) return wrapped(...args);
    return holdOffReload(() => saveModules(modules, (value) => wrapped(namespace, key, value, options)));
  });
}
