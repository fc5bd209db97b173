// Rules change a damage or healing roll here, in the order of `damageSteps`.
import { addNote } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import type { Activity, Actor5e, Message5e } from "../../dnd5e/documents";
import { cardOf } from "../../dnd5e/roll-cards";
import {
  activityOf,
  type DamageRoll,
  type DialogConfig,
  type MessageConfig,
  type ProcessConfig,
  rollerOf,
} from "../../dnd5e/rolls";
import { formulaOf, numericTerm, operatorTerm, operatorOf, type Term } from "../../foundry/formula";
import { hookEvent } from "./hooks";
import { emitStoppable, type Stoppable } from "./refusals";

/** The terms between two plus or minus signs of a formula. dnd5e gives each such group one damage type. */
export interface TermGroup {
  terms: Term[];
  negative: boolean;
  /** A critical hit can add the "maximum" of the normal dice, and "extra" dice. */
  origin: "normal" | "maximum" | "extra";
  doubled?: boolean;
}

/** One of the rolls in a damage roll, such as a sword's slashing damage or its fire damage. */
export interface DamagePart {
  roll: DamageRoll;
  groups: TermGroup[];
}

export interface PendingDamage extends Stoppable {
  actor: Actor5e | undefined;
  activity: Activity | undefined;
  config: ProcessConfig;
  dialog: DialogConfig;
  message: MessageConfig;
  note(text: string): void;
}

export interface DamageInProgress extends PendingDamage {
  parts: DamagePart[];
  critical: boolean;
}

export function termGroupsOf(terms: Term[], origin: TermGroup["origin"] = "normal"): TermGroup[] {
  const groups: TermGroup[] = [{ terms: [], negative: false, origin }];
  for (const term of terms) {
    const [last, sign] = [groups.at(-1) as TermGroup, operatorOf(term)];
    const previous = last.terms.at(-1);
    // A sign right after * or / belongs to the factor.
    if ((sign !== "+" && sign !== "-") || (previous && operatorOf(previous))) last.terms.push(term);
    else if (previous) groups.push({ terms: [], negative: sign === "-", origin });
    else last.negative = last.negative !== (sign === "-");
  }
  return groups.filter((group) => group.terms.length);
}

function termsOf(groups: TermGroup[]): Term[] {
  const terms = groups.flatMap(({ terms, negative, doubled }) => [
    operatorTerm(negative ? "-" : "+"),
    ...terms,
    ...(doubled ? [operatorTerm("*"), numericTerm(2)] : []),
  ]);
  return groups[0]?.negative === false ? terms.slice(1) : [numericTerm(0), ...terms];
}

/** Returns a damage type that is written on the terms themselves, as in 1d6[fire]. */
export function flavorOf({ terms }: TermGroup): string | undefined {
  const { damageTypes, healingTypes } = CONFIG.DND5E;
  return terms
    .map(({ flavor }) => flavor.toLowerCase().trim())
    .find((type) => type in damageTypes || type in healingTypes);
}

export const typeOf = (part: DamagePart, group: TermGroup): string => flavorOf(group) ?? part.roll.options.type ?? "";

export const isDamage = (part: DamagePart, group: TermGroup): boolean =>
  !(typeOf(part, group) in CONFIG.DND5E.healingTypes);

function emitDamageEvent<More extends object>(
  event: GameEvent<[PendingDamage & More]>,
  [config, dialog, message]: [ProcessConfig, DialogConfig, MessageConfig],
  more: More,
): boolean {
  const actor = rollerOf(config);
  const activity = activityOf(config);
  const action = (): string[] => ["damage", activity?.uuid ?? ""];
  return emitStoppable(event, { actor, config, action }, (rule, { refuse, cancel }) => [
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

/** This changes whenever the part's formula does, and is faster to build. */
const signatureOf = ({ groups }: DamagePart): string =>
  groups.map(({ terms, negative, doubled }) => `${negative}${formulaOf(terms)}${!!doubled}`).join();

/** Lets the rules change rolls that are not evaluated yet. Returns false if a rule stopped them. */
function runSteps(rolls: DamageRoll[], ...configs: [ProcessConfig, DialogConfig, MessageConfig]): boolean {
  if (!rolls.length) return true;
  const parts = rolls.map((roll) => ({ roll, groups: termGroupsOf(roll.terms) }));
  const before = parts.map(signatureOf);
  const critical = rolls.some((roll) => roll.isCritical);
  const steps = Object.values(damageSteps).filter(
    (step) => step.hasListeners && (critical || step !== damageSteps.critical),
  );
  if (!steps.every((step) => emitDamageEvent(step, configs, { parts, critical }))) return false;

  for (const { roll, groups } of parts.filter((part, index) => signatureOf(part) !== before[index])) {
    roll.terms = termsOf(groups);
    roll.resetFormula();
  }
  return true;
}

const actorOf = ({ actor }: Pick<PendingDamage, "actor">): Actor5e | undefined => actor;

/** Emitted on the rolling client before the damage dialog. */
export const beforeDamage: GameEvent<[damage: PendingDamage]> = new GameEvent(
  new Subscription((on) => on.hook("dnd5e.preRollDamage", (...configs) => emitDamageEvent(beforeDamage, configs, {}))),
  actorOf,
  ({ activity }) => activity?.type ?? "",
);

/** Emitted before dnd5e builds one of the rolls, and again after each change in the dialog. */
export const damageBuilding = hookEvent("dnd5e.postBuildDamageRollConfig", (config) => rollerOf(config));

export interface RolledDamage extends Pick<PendingDamage, "actor" | "activity"> {
  rolls: DamageRoll[];
  /** Resolves to the rolls' card. See `RolledD20.card`. */
  card(): Promise<Message5e | undefined>;
}

/** Emitted on the rolling client after the dice are rolled, even if they are not posted. */
export const damageRolled: GameEvent<[damage: RolledDamage]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.rollDamage", (rolls, { subject: activity } = {}) => {
      const [first] = rolls;
      if (first) damageRolled.emit({ rolls, activity, actor: activity?.actor ?? undefined, card: () => cardOf(first) });
    }),
  ),
  actorOf,
);

const subscription = new Subscription(
  (on) => on.hook("dnd5e.postDamageRollConfiguration", runSteps),
  ["CONFIG.Dice.DamageRoll.build"],
);
const step = (): GameEvent<[damage: DamageInProgress]> => new GameEvent(subscription, actorOf);

/** These are emitted in this order, after the dialog and before the dice are rolled. */
export const damageSteps = {
  /** Dice are added, or replace the roll's own. */
  replace: step(),
  /** This is only emitted for a critical hit. */
  critical: step(),
  /** Dice are rerolled, given a minimum or maximized. */
  adjust: step(),
  /** Dice are replaced with numbers, such as a potion's maximum or a minion's average. */
  fix: step(),
  /** The remaining dice may explode. */
  explode: step(),
};
