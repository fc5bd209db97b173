// The one place where rules change a damage or healing roll, in the order of `damageSteps`.
import { addNote } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import type { Activity, Actor5e, Message5e } from "../../dnd5e/documents";
import { cardOf } from "../../dnd5e/roll-cards";
import {
  activityOf,
  rollerOf,
  type DamageRoll,
  type DialogConfig,
  type MessageConfig,
  type ProcessConfig,
  type RollConfig,
} from "../../dnd5e/rolls";
import { formulaOf, numeric, operator, operatorOf, type Term } from "../../foundry/formula";
import { emitStoppable, type Stoppable } from "./refusals";

/** The terms between two signs of a formula. The system gives each such stretch one damage type. */
export interface DamageTerm {
  terms: Term[];
  negative: boolean;
  /** A critical hit adds "maximum" (of the normal dice) and "extra" (dice that only a critical has). */
  origin: "normal" | "maximum" | "extra";
  doubled?: boolean;
}

/** One of the rolls that make up a damage roll, such as a sword's slashing or its fire. */
export interface DamagePart {
  roll: DamageRoll;
  summands: DamageTerm[];
}

export interface DamageAsked extends Stoppable {
  actor: Actor5e | undefined;
  activity: Activity | undefined;
  config: ProcessConfig;
  dialog: DialogConfig;
  message: MessageConfig;
  /** Says on the card what this rule did. */
  note(text: string): void;
}

export interface DamageInProgress extends DamageAsked {
  parts: DamagePart[];
  critical: boolean;
}

export function damageTermsOf(terms: Term[], origin: DamageTerm["origin"] = "normal"): DamageTerm[] {
  const damageTerms: DamageTerm[] = [{ terms: [], negative: false, origin }];
  for (const term of terms) {
    const [last, sign] = [damageTerms.at(-1) as DamageTerm, operatorOf(term)];
    const previous = last.terms.at(-1);
    // A sign straight after * or / belongs to the factor.
    if ((sign !== "+" && sign !== "-") || (previous && operatorOf(previous))) last.terms.push(term);
    else if (previous) damageTerms.push({ terms: [], negative: sign === "-", origin });
    else last.negative = last.negative !== (sign === "-");
  }
  return damageTerms.filter((damageTerm) => damageTerm.terms.length);
}

function termsOf(damageTerms: DamageTerm[]): Term[] {
  const terms = damageTerms.flatMap(({ terms, negative, doubled }) => [
    operator(negative ? "-" : "+"),
    ...terms,
    ...(doubled ? [operator("*"), numeric(2)] : []),
  ]);
  return damageTerms[0]?.negative === false ? terms.slice(1) : [numeric(0), ...terms];
}

/** A damage type written on the terms themselves, as in 1d6[fire]. */
export function flavorOf({ terms }: DamageTerm): string | undefined {
  const { damageTypes, healingTypes } = CONFIG.DND5E;
  return terms
    .map(({ flavor }) => flavor.toLowerCase().trim())
    .find((type) => type in damageTypes || type in healingTypes);
}

export const typeOf = (part: DamagePart, damageTerm: DamageTerm): string =>
  flavorOf(damageTerm) ?? part.roll.options.type ?? "";

export const isDamage = (part: DamagePart, damageTerm: DamageTerm): boolean =>
  !(typeOf(part, damageTerm) in CONFIG.DND5E.healingTypes);

function tell<More extends object>(
  gameEvent: GameEvent<[DamageAsked & More]>,
  [config, dialog, message]: [ProcessConfig, DialogConfig, MessageConfig],
  more: More,
): boolean {
  const actor = rollerOf(config);
  const activity = activityOf(config);
  const action = (): string[] => ["damage", activity?.uuid ?? ""];
  return emitStoppable(gameEvent, { actor, config, action }, (rule, { refuse, cancel }) => [
    {
      actor,
      activity,
      config,
      dialog,
      message,
      refuse,
      cancel,
      note: (text) => addNote(message, { rule, text }),
      ...more,
    },
  ]);
}

/** Differs whenever the part's formula does, and is quicker to make. */
const signatureOf = ({ summands }: DamagePart): string =>
  summands.map(({ terms, negative, doubled }) => `${negative}${formulaOf(terms)}${!!doubled}`).join();

/** Has the rules change rolls that have not fallen yet. Returns whether they go ahead. */
function runSteps(rolls: DamageRoll[], ...configs: [ProcessConfig, DialogConfig, MessageConfig]): boolean {
  if (!rolls.length) return true;
  const parts = rolls.map((roll) => ({ roll, summands: damageTermsOf(roll.terms) }));
  const before = parts.map(signatureOf);
  const critical = rolls.some((roll) => roll.isCritical);
  const steps = Object.values(damageSteps).filter(
    (step) => step.hasListeners && (critical || step !== damageSteps.critical),
  );
  if (!steps.every((step) => tell(step, configs, { parts, critical }))) return false;

  for (const { roll, summands } of parts.filter((part, index) => signatureOf(part) !== before[index])) {
    roll.terms = termsOf(summands);
    roll.resetFormula();
  }
  return true;
}

const actorOf = ({ actor }: Pick<DamageAsked, "actor">): Actor5e | undefined => actor;

/** On the roller's client, before the dialog. */
export const beforeDamage: GameEvent<[damage: DamageAsked]> = new GameEvent(
  new Subscription((on) => on.hook("dnd5e.preRollDamage", (...configs) => tell(beforeDamage, configs, {}))),
  actorOf,
  ({ activity }) => activity?.type ?? "",
);

/** The system is about to make one of the rolls. With a dialog this comes again with each change in it. */
export const damageBuilding: GameEvent<[config: ProcessConfig, roll: RollConfig]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.postBuildDamageRollConfig", (config, roll) => damageBuilding.emit(config, roll)),
  ),
  (config) => rollerOf(config),
);

export interface RolledDamage extends Pick<DamageAsked, "actor" | "activity"> {
  rolls: DamageRoll[];
  /** The card that shows the rolls. Beside another module that may come later, hold their attack too, or never come. */
  card(): Promise<Message5e | undefined>;
}

/** On the roller's client, once the dice have fallen, whether or not they are posted. */
export const damageRolled: GameEvent<[damage: RolledDamage]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.rollDamage", (rolls, { subject: activity } = {}) => {
      const [first] = rolls;
      if (first) damageRolled.emit({ rolls, activity, actor: activity?.actor ?? undefined, card: () => cardOf(first) });
    }),
  ),
  actorOf,
);

const source = new Subscription(
  (on) => on.hook("dnd5e.postDamageRollConfiguration", runSteps),
  ["CONFIG.Dice.DamageRoll.build"],
);
const step = (): GameEvent<[damage: DamageInProgress]> => new GameEvent(source, actorOf);

/** In this order, after the roll's dialog and before the dice fall. */
export const damageSteps = {
  /** Dice are added, or take the place of the roll's own. */
  replace: step(),
  /** Only for a critical hit. */
  critical: step(),
  /** Dice are rerolled, given a floor or maximised. */
  adjust: step(),
  /** Dice become numbers: a potion's maximum, a minion's average. */
  fix: step(),
  /** Whatever dice are left may explode. */
  explode: step(),
};
