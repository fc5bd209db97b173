// Fires a rule before a d20 test, once for each mode that its dialog can switch to.
import { notesFlag, withNotes } from "../../core/cards/notes";
import type { On } from "../../core/rules/rule";
import { modeOf } from "../../dnd5e/d20-dialog";
import type { Actor5e } from "../../dnd5e/documents";
import { raiseMinimum, rollerOf, type D20Roll, type MessageConfig, type ProcessConfig } from "../../dnd5e/rolls";
import { showFailure, type Refusal } from "../../foundry/notify";
import { t } from "../../foundry/text";
import {
  beforeD20,
  d20Chosen,
  d20Confirmed,
  d20KindOf,
  d20Rolled,
  type D20Kind,
  type D20Test,
} from "../../game/events/d20";
import { initiativePosting, initiativeRolled } from "../../game/events/initiative";
import type { Stoppable } from "../../game/events/refusals";
import { addDialogOption, dialogOptions, isTicked, type DialogOption } from "../../game/rolls/dialog-options";
import { storeReports } from "../reports";
import { givenToEffects } from "../scope";
import { effectsText, labelWithCost } from "../sentence";
import type { Occasion, TriggerContext } from "../vocabulary";
import { Callbacks } from "./callbacks";
import { modesOf, type Mode } from "./modes";
import { postingCallbacks } from "./posting";
import { baseOccasion } from "./test-occasions";

/** What a rule does to a test if it is rolled in this mode. */
interface ModeResult extends Mode {
  minimum?: number;
  refusal?: Parameters<Stoppable["refuse"]>;
  whenChosen: (() => void)[];
  /** For an optional rule, this returns a refusal if its cost cannot be paid on top of the other rules'. */
  reserveCost?(): Refusal | undefined;
}

/** This runs for each rule on every roll, so it avoids object spread, which is measurably slower. */
function occasionFor(test: D20Test, result: ModeResult, whenDone?: Occasion["whenDone"]): Occasion {
  const { config, costKey, isChosen } = result;
  const note = (text: string): void => test.note(text, isChosen);
  return Object.assign<Occasion, Partial<Occasion>>(baseOccasion(test), {
    costKey,
    whenDone,
    note,
    test: { kind: test.kind, config },
    refuse: (...refusal) => !!(result.refusal ??= refusal),
    whenChosen: isChosen && ((work) => void result.whenChosen.push(work)),
    roll: {
      add: (formula, reason) => test.bonus(formula, reason, isChosen),
      advantage: (reason) => test.advantage(reason, isChosen),
      disadvantage: (reason) => test.disadvantage(reason, isChosen),
      minimum(face, reason) {
        result.minimum = Math.max(result.minimum ?? 0, face);
        note(t("own.done.minimum", { face, reason }));
      },
    },
  });
}

/** Runs the work for the chosen mode, and returns true if the test is refused. */
function choose(result: ModeResult | undefined, { refuse }: Stoppable): boolean {
  for (const work of result?.whenChosen ?? []) work();
  return !!result?.refusal && refuse(...result.refusal);
}

/** Returns the label and the hint of an optional rule's checkbox. */
export const optionFor = ({ rule, clause, label }: TriggerContext): DialogOption => ({
  rule: rule.id,
  label: labelWithCost(clause, label),
  hint: effectsText(clause.then, givenToEffects(clause)).capitalize(),
});

/** Adds an optional rule's checkbox. Returns the modes in which the rule can happen, which count while it is ticked. */
function offerIn(test: D20Test, modes: ModeResult[], context: TriggerContext): ModeResult[] {
  const { rule, isMet, blockReasonFor } = context;
  const offered = modes.filter((mode) => {
    const occasion = { ...occasionFor(test, mode), costKey: undefined };
    return isMet(occasion) && !blockReasonFor(occasion);
  });
  const isOffered = (selected: string | undefined): boolean =>
    offered.some(({ isChosen }) => isChosen?.(selected) ?? true);
  if (offered.length) addDialogOption(test.config, { ...optionFor(context), isOffered });
  return offered.map((mode) => ({
    ...mode,
    // The cost is only reserved once the dialog is confirmed with the box ticked.
    costKey: {},
    reserveCost: () => blockReasonFor(occasionFor(test, mode)),
    isChosen: (selected) => isTicked(test.config, rule.id) && (mode.isChosen?.(selected) ?? true),
  }));
}

/** The initiative dialog only builds the roll. Foundry evaluates it, and posts a message of its own. */
function finishInitiative(
  on: On,
  rule: string,
  callbacks: Callbacks,
): (actor: Actor5e, result: object, message: MessageConfig) => void {
  const confirmed = new WeakMap<Actor5e, { result: object; message: MessageConfig }>();
  on(beforeD20.only("initiative"), ({ actor }) => void confirmed.delete(actor));
  on(initiativePosting, ({ actor, message: card }) => {
    const { result, message } = confirmed.get(actor) ?? {};
    if (!result) return;
    card.updateSource(withNotes(card, notesFlag.get(message?.data)?.filter((note) => note.rule === rule) ?? []));
    storeReports(card, callbacks.reportsFor(result));
  });
  on(initiativeRolled, ({ actor, message }) => {
    const { result = {} } = confirmed.get(actor) ?? {};
    confirmed.delete(actor);
    return callbacks.run(result, async () => message);
  });
  return (actor, result, message) => void confirmed.set(actor, { result, message });
}

/** `subjectsOf` turns the roller's occasion into those of the creatures that the rule is about. */
export function listenBefore(
  on: On,
  context: TriggerContext,
  kinds: D20Kind[],
  { hasCheckbox = false, subjectsOf = (occasion: Occasion) => [occasion] } = {},
): void {
  const { rule, fire, dependsOn } = context;
  const resultsByRoll = new WeakMap<ProcessConfig, ModeResult[]>();
  const callbacks = new Callbacks();

  const confirmInitiative = kinds.includes("initiative") ? finishInitiative(on, rule.id, callbacks) : undefined;
  const chosen = (config: ProcessConfig, roll: D20Roll): ModeResult | undefined =>
    resultsByRoll.get(config)?.find(({ isChosen }) => isChosen?.(modeOf(config, roll)) ?? true);
  on.retain(postingCallbacks);
  if (hasCheckbox) on.retain(dialogOptions);
  on(beforeD20.only(...kinds), (test) => {
    const modes = modesOf(test, dependsOn("roll.ability")).map((mode): ModeResult =>
      Object.assign(mode, { whenChosen: [] }),
    );
    const all = hasCheckbox ? offerIn(test, modes, context) : modes;
    resultsByRoll.set(test.config, all);
    // This is not awaited, because everything asynchronous happens after the die is rolled.
    for (const result of all)
      for (const occasion of subjectsOf(occasionFor(test, result, callbacks.for(result)))) void fire(occasion);
    // If every mode is refused, the test is stopped before its dialog opens.
    if (!hasCheckbox && all.every(({ refusal }) => refusal) && !choose(all[0], test))
      for (const result of all) result.whenChosen = [];
  });
  on(d20Chosen, (test) => {
    const result = chosen(test.config, test.roll);
    const blockReason = result?.reserveCost?.();
    if (!blockReason) return void choose(result, test);
    showFailure(blockReason);
    test.cancel();
  });
  on(d20Confirmed.only(...kinds), (roll, config, message) => {
    const [result, actor] = [chosen(config, roll), rollerOf(config)];
    if (!result) return;
    if (result.minimum) raiseMinimum(roll, result.minimum);
    if (actor && d20KindOf(config) === "initiative") confirmInitiative?.(actor, result, message);
    else callbacks.storeOn(result, message);
  });
  on(d20Rolled.only(...kinds), ({ config, roll, card }) => {
    const result = chosen(config, roll);
    if (result) callbacks.run(result, card);
  });
}
