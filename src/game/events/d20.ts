import { addNote, notesFlag, renderNotes, type Note } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import type { AttackDetails } from "../../dnd5e/ammunition";
import { addAboveButtons, modeOf, selectedModeOf, setDefaultButton } from "../../dnd5e/d20-dialog";
import type { DeathSaveDetails } from "../../dnd5e/death";
import { isCreature, type Activity, type Creature, type Message5e } from "../../dnd5e/documents";
import { cardOf } from "../../dnd5e/roll-cards";
import {
  activityOf,
  rollerOf,
  type D20Roll,
  type DialogConfig,
  type MessageConfig,
  type ProcessConfig,
  type RollConfig,
  type RollDialog,
} from "../../dnd5e/rolls";
import { signedFormula } from "../../foundry/formula";
import { isModuleActive } from "../../foundry/neighbours";
import { t } from "../../foundry/text";
import { markAsCounted, whenCounted } from "./counted-tests";
import { emitStoppable, type Attempt, type Stoppable } from "./refusals";

export type D20Kind = "attack" | "death" | "concentration" | "save" | "initiative" | "skill" | "tool" | "check";

/** Returns true if a modifier applies in a mode that the user can switch in the dialog. See `modeOf`. */
type Condition = (mode: string | undefined) => boolean;

export interface D20Test extends Stoppable {
  kind: D20Kind;
  actor: Creature;
  activity: Activity | undefined;
  config: ProcessConfig;
  dialog: DialogConfig;
  message: MessageConfig;
  /** `reason` completes "Advantage: …". The card leaves it out if the user chooses otherwise in the dialog. */
  advantage(reason: string, applies?: Condition): void;
  disadvantage(reason: string, applies?: Condition): void;
  /** Adds a formula to the roll. `reason` completes "+2: …". */
  bonus(formula: string, reason: string, applies?: Condition): void;
  note(text: string, applies?: Condition): void;
}

/** Maps dnd5e's hook names to kinds, with the most specific first. */
const KINDS: [string, D20Kind][] = [
  ["attack", "attack"],
  ["deathSave", "death"],
  ["concentration", "concentration"],
  ["SavingThrow", "save"],
  ["initiativeDialog", "initiative"],
  ["skill", "skill"],
  ["tool", "tool"],
];

export const d20KindOf = ({ hookNames }: ProcessConfig): D20Kind =>
  KINDS.find(([name]) => hookNames.includes(name))?.[1] ?? "check";

type AdvantageMode = "advantage" | "disadvantage";

interface RollModifier {
  /** A modifier has an advantage mode or a bonus. With neither, it is only a note. */
  advantageMode?: AdvantageMode;
  bonus?: string;
  note: Note;
  applies?: Condition;
}

interface RollModifiers {
  list: RollModifier[];
  /** True for each advantage mode that a rule, and not the caller, set in the roll's configuration. */
  given: Record<AdvantageMode, boolean>;
  /** The advantage mode that the dialog's default button stands for. */
  suggested?: number;
}

const SIGNS = { advantage: 1, disadvantage: -1 };
const OPPOSITES = { advantage: "disadvantage", disadvantage: "advantage" } as const;

const modifiersByRoll = new WeakMap<MessageConfig | ProcessConfig, RollModifiers>();

const activeModifiers = ({ list }: RollModifiers, mode: string | undefined): RollModifier[] =>
  list.filter(({ applies }) => applies?.(mode) ?? true);

function hasMode(
  chosenMode: AdvantageMode,
  modifiers: RollModifiers,
  config: ProcessConfig,
  mode: string | undefined,
): boolean {
  const fromElsewhere = config.rolls[0]?.options?.[chosenMode] || (config[chosenMode] && !modifiers.given[chosenMode]);
  return !!fromElsewhere || activeModifiers(modifiers, mode).some((modifier) => modifier.advantageMode === chosenMode);
}

const attemptAt = (config: ProcessConfig): Attempt => ({
  config,
  actor: rollerOf(config),
  action: () => [d20KindOf(config), activityOf(config)?.uuid ?? config.tool ?? config.skill ?? config.ability ?? ""],
});

function emitBeforeD20(
  event: GameEvent<[D20Test]>,
  config: ProcessConfig,
  dialog: DialogConfig,
  message: MessageConfig,
): boolean {
  const actor = rollerOf(config);
  if (!isCreature(actor)) return true;
  const modifiers: RollModifiers = { list: [], given: { advantage: false, disadvantage: false } };
  modifiersByRoll.set(message, modifiers);
  modifiersByRoll.set(config, modifiers);
  const kind = d20KindOf(config);
  const activity = activityOf(config);
  // This avoids object spread, which is measurably slower in code that runs for each rule on every roll.
  return emitStoppable(event, attemptAt(config), (rule, { refuse, cancel }) => {
    const give = (chosenMode: AdvantageMode, text: string, applies?: Condition): void => {
      modifiers.list.push({ advantageMode: chosenMode, applies, note: { rule, text } });
      if (!config[chosenMode] && (applies?.(modeOf(config)) ?? true))
        config[chosenMode] = modifiers.given[chosenMode] = true;
    };
    return [
      {
        refuse,
        cancel,
        kind,
        actor,
        activity,
        config,
        dialog,
        message,
        bonus(bonus, reason, applies) {
          const text = t("d20.bonus", { reason, bonus: signedFormula(bonus, actor) });
          modifiers.list.push({ bonus, applies, note: { rule, text } });
        },
        note: (text, applies) =>
          applies ? void modifiers.list.push({ applies, note: { rule, text } }) : addNote(message, { rule, text }),
        advantage: (reason, applies) => give("advantage", t("d20.advantage", { reason }), applies),
        disadvantage: (reason, applies) => give("disadvantage", t("d20.disadvantage", { reason }), applies),
      },
    ];
  });
}

function showReasons(dialog: RollDialog, element: HTMLElement): void {
  const { config, message } = dialog;
  const [modifiers, mode] = [modifiersByRoll.get(message), selectedModeOf(dialog, element)];
  if (modifiers?.list.some(({ applies }) => applies)) {
    const has = (chosenMode: AdvantageMode): number => Number(hasMode(chosenMode, modifiers, config, mode));
    const suggested = has("advantage") - has("disadvantage");
    if (suggested !== (modifiers.suggested ?? suggested)) setDefaultButton(element, suggested);
    modifiers.suggested = suggested;
  }
  element.querySelector(".hr-reasons")?.remove();
  const notes = [
    ...(modifiers ? activeModifiers(modifiers, mode).map(({ note }) => note) : []),
    ...(notesFlag.get(message.data) ?? []).filter(({ secret }) => !secret || game.user.isGM),
  ];
  if (!notes.length) return;
  const reasons = renderNotes(notes);
  reasons.classList.add("hr-reasons");
  addAboveButtons(element, reasons);
}

/** dnd5e builds the roll again after each change in its dialog. */
function addBonuses(config: ProcessConfig, roll: RollConfig, index: number): void {
  const modifiers = index ? undefined : modifiersByRoll.get(config);
  const list = modifiers ? activeModifiers(modifiers, modeOf(config, roll)) : [];
  const bonuses = list.flatMap(({ bonus }) => bonus ?? []);
  if (bonuses.length) roll.parts = [...(roll.parts ?? []), ...bonuses];
}

/** Adds a note to the card for each modifier that really applied to the roll. */
function addModifierNotes(
  [roll]: D20Roll[],
  config: ProcessConfig,
  dialog: DialogConfig,
  message: MessageConfig,
): void {
  const modifiers = modifiersByRoll.get(message);
  if (!roll || !modifiers) return;
  const { advantageMode: chosenMode = 0 } = roll.options;
  const mode = modeOf(config, roll);
  for (const { advantageMode, note } of activeModifiers(modifiers, mode)) {
    if (!advantageMode) {
      addNote(message, note);
      continue;
    }
    // Without a dialog, only a held key can have made it a normal roll.
    const opposed = dialog.configure === false || hasMode(OPPOSITES[advantageMode], modifiers, config, mode);
    if (chosenMode === SIGNS[advantageMode]) addNote(message, note);
    else if (!chosenMode && opposed) addNote(message, { ...note, text: t("d20.cancelled", { note: note.text }) });
  }
}

const PIPELINE = ["CONFIG.Dice.D20Roll.buildConfigure"];

const emitted = new WeakSet<ProcessConfig>();

function emitOnce(config: ProcessConfig, dialog: DialogConfig, message: MessageConfig): boolean {
  if (emitted.has(config)) return true;
  emitted.add(config);
  return emitBeforeD20(beforeD20, config, dialog, message);
}

/** Emitted on the rolling client before the dialog of any d20 test. */
export const beforeD20: GameEvent<[test: D20Test]> = new GameEvent(
  new Subscription((on) => {
    // Automated Conditions 5e decides advantage in these earlier hooks, so the rules must run before it.
    const earlier = ["dnd5e.preRollAttack", "dnd5e.preRollAbilityCheck", "dnd5e.preRollSavingThrow"] as const;
    if (isModuleActive("automated-conditions-5e")) on.hook([...earlier], emitOnce, { first: true });
    on.hook("dnd5e.preRollD20Test", emitOnce);
    on.hook("dnd5e.postBuildD20TestRollConfig", addBonuses);
    on.hook("dnd5e.postD20TestRollConfiguration", addModifierNotes);
    on.hook("renderRollConfigurationDialog", (dialog: RollDialog, element) => showReasons(dialog, element));
  }, PIPELINE),
  ({ actor }) => actor,
  ({ kind }) => kind,
);

/** Emitted right after the dialog, so that a rule can refuse a test because of what was chosen there. */
export const d20Chosen: GameEvent<[test: Stoppable & { roll: D20Roll; config: ProcessConfig }]> = new GameEvent(
  new Subscription((on) => {
    const ask = ([roll]: D20Roll[], config: ProcessConfig): boolean =>
      !roll ||
      emitStoppable(d20Chosen, attemptAt(config), (_rule, { refuse, cancel }) => [{ refuse, cancel, roll, config }]);
    on.hook("dnd5e.postD20TestRollConfiguration", ask, { first: true });
  }, PIPELINE),
  ({ config }) => rollerOf(config),
);

/** Emitted after the dialog is confirmed and before the die is rolled. */
export const d20Confirmed: GameEvent<[roll: D20Roll, config: ProcessConfig, message: MessageConfig]> = new GameEvent(
  new Subscription(
    (on) =>
      on.hook("dnd5e.postD20TestRollConfiguration", ([roll], config, _dialog, message) => {
        if (roll) d20Confirmed.emit(roll, config, message);
      }),
    PIPELINE,
  ),
  (_roll, config) => rollerOf(config),
  (_roll, config) => d20KindOf(config),
);

export interface RolledD20 extends Pick<D20Test, "kind" | "actor" | "activity" | "config" | "message"> {
  roll: D20Roll;
  /** Only set for an attack. Its ammunition is consumed after this event. */
  attack?: AttackDetails;
  /**
   * Resolves to the roll's card, once the test has been counted. With a module that merges cards, the card may come
   * later, have other rolls, or never come.
   */
  card(): Promise<Message5e | undefined>;
}

const configsByRoll = new WeakMap<Roll, Pick<D20Test, "config" | "message">>();

function emitRolled([roll]: D20Roll[], details?: object): void {
  const configs = roll && configsByRoll.get(roll);
  const actor = configs && rollerOf(configs.config);
  if (!roll || !configs || !isCreature(actor)) return;
  const kind = d20KindOf(configs.config);
  const attack = kind === "attack" ? details : undefined;
  const counted = whenCounted(roll, kind === "death", configs.message);
  d20Rolled.emit({
    config: configs.config,
    message: configs.message,
    kind,
    actor,
    roll,
    attack,
    activity: activityOf(configs.config),
    card: () => Promise.resolve(counted).then(() => cardOf(roll)),
  });
}

/**
 * Emitted on the rolling client after the die is rolled, even if the roll is not posted. Initiative has other events.
 */
export const d20Rolled: GameEvent<[rolled: RolledD20]> = new GameEvent(
  new Subscription((on) => {
    on(d20Confirmed, (roll, config, message) => configsByRoll.set(roll, { config, message }));
    const tests = [
      "dnd5e.rollAbilityCheck",
      "dnd5e.rollSavingThrow",
      "dnd5e.rollSkill",
      "dnd5e.rollToolCheck",
    ] as const;
    on.hook(["dnd5e.rollAttack", ...tests], emitRolled);
    on.hook("dnd5e.postRollDeathSave", markAsCounted);
  }),
  ({ actor }) => actor,
  ({ kind }) => kind,
);

function emitCounting([roll]: D20Roll[], details: DeathSaveDetails): boolean {
  if (!roll) return true;
  const attempt = { actor: details.subject };
  const continues = emitStoppable(deathSaveCounting, attempt, (_rule, stoppable) => [{ ...stoppable, roll, details }]);
  // The rule that stopped dnd5e has queued its own count.
  if (!continues) markAsCounted([roll]);
  return continues;
}

/** Emitted when dnd5e is about to count a rolled death save. `cancel` stops the count and its card. */
export const deathSaveCounting: GameEvent<[save: Stoppable & { roll: D20Roll; details: DeathSaveDetails }]> =
  new GameEvent(
    new Subscription((on) => on.hook("dnd5e.rollDeathSave", emitCounting)),
    ({ details }) => details.subject,
  );

/** Emitted on the rolling client after a rule has rerolled a posted test or changed its result. After a change, `old` is a copy of the card as it was. */
export const d20Rerolled = new GameEvent<[old: Message5e, replacement: Message5e]>();
