// Every d20 test, before and after it is rolled. Rules give advantage here, always with a reason.
import { addNote, notesFlag, renderNotes, type Note } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import type { AttackDetails } from "../../dnd5e/ammunition";
import { addAboveButtons, modeIn, modeOf, preselect } from "../../dnd5e/d20-dialog";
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
import { isActive } from "../../foundry/neighbours";
import { t } from "../../foundry/text";
import { emitStoppable, type Attempt, type Stoppable } from "./refusals";

export type D20Kind = "attack" | "death" | "concentration" | "save" | "initiative" | "skill" | "tool" | "check";

/** Whether a reason holds for a mode, which the roller can change in the dialog: see `modeOf`. */
type Condition = (mode: string | undefined) => boolean;

export interface D20Test extends Stoppable {
  kind: D20Kind;
  actor: Creature;
  /** For an attack. */
  activity: Activity | undefined;
  config: ProcessConfig;
  dialog: DialogConfig;
  message: MessageConfig;
  /** `reason` completes "Advantage: …". If the roller chooses otherwise in the dialog, the card leaves it out. */
  advantage(reason: string, holds?: Condition): void;
  disadvantage(reason: string, holds?: Condition): void;
  /** Adds a formula to the roll. `reason` completes "+2: …". */
  bonus(formula: string, reason: string, holds?: Condition): void;
  /** Says something else in the dialog and on the card. */
  note(text: string, holds?: Condition): void;
}

/** By the system's hook names, the most specific first. */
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
  /** One or the other. With neither, it is only a note. */
  edge?: AdvantageMode;
  bonus?: string;
  note: Note;
  holds?: Condition;
}

interface RollModifiers {
  claims: RollModifier[];
  /** Whether it was a rule that set each in the roll's configuration. */
  given: Record<AdvantageMode, boolean>;
  /** The mode for which the dialog's default button was chosen. */
  mode: string | undefined;
}

const SIGNS = { advantage: 1, disadvantage: -1 };
const OPPOSITES = { advantage: "disadvantage", disadvantage: "advantage" } as const;

const modifiersByRoll = new WeakMap<MessageConfig | ProcessConfig, RollModifiers>();

const holding = ({ claims }: RollModifiers, mode: string | undefined): RollModifier[] =>
  claims.filter(({ holds }) => holds?.(mode) ?? true);

function hasMode(edge: AdvantageMode, edges: RollModifiers, config: ProcessConfig, mode: string | undefined): boolean {
  const fromElsewhere = config.rolls[0]?.options?.[edge] || (config[edge] && !edges.given[edge]);
  return !!fromElsewhere || holding(edges, mode).some((claim) => claim.edge === edge);
}

const attemptAt = (config: ProcessConfig): Attempt => ({
  config,
  actor: rollerOf(config),
  action: () => [d20KindOf(config), activityOf(config)?.uuid ?? config.tool ?? config.skill ?? config.ability ?? ""],
});

function announce(
  gameEvent: GameEvent<[D20Test]>,
  config: ProcessConfig,
  dialog: DialogConfig,
  message: MessageConfig,
): boolean {
  const actor = rollerOf(config);
  if (!isCreature(actor)) return true;
  const edges: RollModifiers = { claims: [], given: { advantage: false, disadvantage: false }, mode: modeOf(config) };
  modifiersByRoll.set(message, edges);
  modifiersByRoll.set(config, edges);
  const kind = d20KindOf(config);
  const activity = activityOf(config);
  // No spread: this is made for each rule on every roll, and an object that starts with one is slow to make.
  return emitStoppable(gameEvent, attemptAt(config), (rule, { refuse, cancel }) => {
    const give = (edge: AdvantageMode, text: string, holds?: Condition): void => {
      edges.claims.push({ edge, holds, note: { rule, text } });
      if (!config[edge] && (holds?.(modeOf(config)) ?? true)) config[edge] = edges.given[edge] = true;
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
        bonus(bonus, reason, holds) {
          const text = t("d20.bonus", { reason, bonus: signedFormula(bonus, actor.getRollData()) });
          edges.claims.push({ bonus, holds, note: { rule, text } });
        },
        note: (text, holds) =>
          holds ? void edges.claims.push({ holds, note: { rule, text } }) : addNote(message, { rule, text }),
        advantage: (reason, holds) => give("advantage", t("d20.advantage", { reason }), holds),
        disadvantage: (reason, holds) => give("disadvantage", t("d20.disadvantage", { reason }), holds),
      },
    ];
  });
}

function showReasons(dialog: RollDialog, element: HTMLElement): void {
  const { config, message } = dialog;
  const [edges, mode] = [modifiersByRoll.get(message), modeIn(dialog, element)];
  if (edges?.claims.some(({ holds }) => holds) && mode !== edges.mode) {
    edges.mode = mode;
    const has = (edge: AdvantageMode): number => Number(hasMode(edge, edges, config, mode));
    preselect(element, has("advantage") - has("disadvantage"));
  }
  element.querySelector(".hr-reasons")?.remove();
  const notes = [
    ...(edges ? holding(edges, mode).map(({ note }) => note) : []),
    ...(notesFlag.get(message.data) ?? []).filter(({ secret }) => !secret || game.user.isGM),
  ];
  if (!notes.length) return;
  const reasons = renderNotes(notes);
  reasons.classList.add("hr-reasons");
  addAboveButtons(element, reasons);
}

/** The system builds the roll afresh with each change in its dialog. */
function addBonuses(config: ProcessConfig, roll: RollConfig, index: number): void {
  const edges = index ? undefined : modifiersByRoll.get(config);
  const claims = edges ? holding(edges, modeOf(config, roll)) : [];
  const bonuses = claims.flatMap(({ bonus }) => bonus ?? []);
  if (bonuses.length) roll.parts = [...(roll.parts ?? []), ...bonuses];
}

/** The card keeps the reasons that shaped the roll as it is made. */
function keepReasons([roll]: D20Roll[], config: ProcessConfig, dialog: DialogConfig, message: MessageConfig): void {
  const edges = modifiersByRoll.get(message);
  if (!roll || !edges) return;
  const { advantageMode = 0 } = roll.options;
  const mode = modeOf(config, roll);
  for (const { edge, note } of holding(edges, mode)) {
    if (!edge) {
      addNote(message, note);
      continue;
    }
    // With no dialog to choose in, only a held key can have made it a normal roll.
    const opposed = dialog.configure === false || hasMode(OPPOSITES[edge], edges, config, mode);
    if (advantageMode === SIGNS[edge]) addNote(message, note);
    else if (!advantageMode && opposed) addNote(message, { ...note, text: t("d20.cancelled", { note: note.text }) });
  }
}

const PIPELINE = ["CONFIG.Dice.D20Roll.buildConfigure"];

const announced = new WeakSet<ProcessConfig>();

function announceOnce(config: ProcessConfig, dialog: DialogConfig, message: MessageConfig): boolean {
  if (announced.has(config)) return true;
  announced.add(config);
  return announce(beforeD20, config, dialog, message);
}

/** On the roller's client, before the dialog. */
export const beforeD20: GameEvent<[test: D20Test]> = new GameEvent(
  new Subscription((on) => {
    // Automated Conditions 5e settles advantage in these earlier hooks, from what it finds there.
    const earlier = ["dnd5e.preRollAttack", "dnd5e.preRollAbilityCheck", "dnd5e.preRollSavingThrow"] as const;
    if (isActive("automated-conditions-5e")) on.hook([...earlier], announceOnce, { first: true });
    on.hook("dnd5e.preRollD20Test", announceOnce);
    on.hook("dnd5e.postBuildD20TestRollConfig", addBonuses);
    on.hook("dnd5e.postD20TestRollConfiguration", keepReasons);
    on.hook("renderRollConfigurationDialog", (dialog: RollDialog, element) => showReasons(dialog, element));
  }, PIPELINE),
  ({ actor }) => actor,
  ({ kind }) => kind,
);

/** On the roller's client, straight after the dialog: for refusing a test because of what was chosen there. */
export const d20Chosen: GameEvent<[test: Stoppable & { roll: D20Roll; config: ProcessConfig }]> = new GameEvent(
  new Subscription((on) => {
    const ask = ([roll]: D20Roll[], config: ProcessConfig): boolean =>
      !roll ||
      emitStoppable(d20Chosen, attemptAt(config), (_rule, { refuse, cancel }) => [{ refuse, cancel, roll, config }]);
    on.hook("dnd5e.postD20TestRollConfiguration", ask, { first: true });
  }, PIPELINE),
  ({ config }) => rollerOf(config),
);

/** On the roller's client, once the dialog has been confirmed and before the die falls. */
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
  /** For an attack. Ammunition is spent after this moment. */
  attack?: AttackDetails;
  /** The card that shows the roll. Beside another module that may come later, hold other rolls too, or never come. */
  card(): Promise<Message5e | undefined>;
}

const configsByRoll = new WeakMap<Roll, Pick<D20Test, "config" | "message">>();

function tellRolled([roll]: D20Roll[], details?: object): void {
  const configs = roll && configsByRoll.get(roll);
  const actor = configs && rollerOf(configs.config);
  if (!roll || !configs || !isCreature(actor)) return;
  const kind = d20KindOf(configs.config);
  const attack = kind === "attack" ? details : undefined;
  d20Rolled.emit({
    config: configs.config,
    message: configs.message,
    kind,
    actor,
    roll,
    attack,
    activity: activityOf(configs.config),
    card: () => cardOf(roll),
  });
}

/** On the roller's client, once the die has fallen, whether or not the roll is posted. Not for initiative. */
export const d20Rolled: GameEvent<[rolled: RolledD20]> = new GameEvent(
  new Subscription((on) => {
    on(d20Confirmed, (roll, config, message) => configsByRoll.set(roll, { config, message }));
    const tests = [
      "dnd5e.rollAbilityCheck",
      "dnd5e.rollSavingThrow",
      "dnd5e.rollSkill",
      "dnd5e.rollToolCheck",
    ] as const;
    on.hook(["dnd5e.rollAttack", ...tests], tellRolled);
  }),
  ({ actor }) => actor,
  ({ kind }) => kind,
);

/** A death save has been rolled, and the system is about to count it. `cancel` stops its count and its card. */
export const deathSaveCounting: GameEvent<[save: Stoppable & { roll: D20Roll; details: DeathSaveDetails }]> =
  new GameEvent(
    new Subscription((on) =>
      on.hook("dnd5e.rollDeathSave", ([roll], details) =>
        roll
          ? emitStoppable(deathSaveCounting, { actor: details.subject }, (_rule, stoppable) => [
              { ...stoppable, roll, details },
            ])
          : true,
      ),
    ),
    ({ details }) => details.subject,
  );

/** On the roller's client, when a rule has rolled a posted test again. The new message stands in for the old. */
export const d20Rerolled = new GameEvent<[old: Message5e, replacement: Message5e]>();
