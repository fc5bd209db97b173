// The numbers on a creature that a rule can change once the system has worked them out. Nothing stored changes.
import { read } from "../foundry/lookup";
import type { Target } from "./documents";
import { storedHitPoints } from "./preparation";

export const STATS = ["hit-points", "armor-class", "speed", "attunement", "spell-dc"] as const;
export const STAT_CHANGES = ["add", "set", "multiply"] as const;

export type Stat = (typeof STATS)[number];

export interface StatChange {
  stat: Stat;
  how: (typeof STAT_CHANGES)[number];
  amount: number;
}

/** The order in which Foundry applies the changes of Active Effects. */
const ORDER = ["multiply", "add", "set"];

const SPEEDS = ["walk", "burrow", "climb", "fly", "swim", "speed", "max"];

const pending = new WeakMap<Target, StatChange[]>();
const ownMaximums = new WeakMap<Target, number>();

const changed = (old: number, { how, amount }: StatChange): number =>
  Math.max(0, { add: old + amount, set: amount, multiply: old * amount }[how]);

function changeAt(holder: unknown, key: string, change: StatChange, round = Math.floor): void {
  const old = read(holder, key);
  if (typeof old === "number") foundry.utils.setProperty(Object(holder), key, round(changed(old, change)));
}

function changeHitPoints(actor: Target, change: StatChange): void {
  const { hp } = actor.system.attributes;
  // A sheet that nobody has filled in stays so.
  if (!hp.max) return;
  const before = hp.max;
  changeAt(hp, "max", change);
  const effectiveMax = Math.max(0, hp.effectiveMax + hp.max - before);
  const value = Math.min(storedHitPoints(actor).value, effectiveMax);
  Object.assign(hp, {
    effectiveMax,
    value,
    damage: effectiveMax - value,
    pct: effectiveMax && (100 * value) / effectiveMax,
  });
}

/** As with the system's own bonus, a speed of 0 stays 0 and a halved speed gains half. Speeds may be fractions of a metre. */
function changeSpeeds(actor: Target, change: StatChange): void {
  if (actor.hasConditionEffect("noMovement")) return;
  const isHalved = change.how !== "multiply" && actor.hasConditionEffect("halfMovement");
  const amount = isHalved ? change.amount / 2 : change.amount;
  const movement = read(actor, "system.attributes.movement");
  for (const key of SPEEDS) {
    // dnd5e 6 keeps each way of moving one level down.
    const holder = ["speed", "max"].includes(key) ? movement : (read(movement, "speeds") ?? movement);
    if (read(holder, key)) changeAt(holder, key, { ...change, amount }, (speed) => Number(speed.toFixed(2)));
  }
}

const CHANGERS: Record<Stat, (actor: Target, change: StatChange) => void> = {
  "hit-points": changeHitPoints,
  "armor-class": ({ system }, change) => changeAt(system, "attributes.ac.value", change),
  speed: changeSpeeds,
  attunement: ({ system }, change) => changeAt(system, "attributes.attunement.max", change),
  "spell-dc"({ system }, change) {
    for (const ability of Object.values(Object(read(system, "abilities")))) changeAt(ability, "dc", change);
    changeAt(system, "attributes.spell.dc", change);
  },
};

/** Call while the actor is being prepared. The changes are collected, so that the order of the rules does not matter. */
export function addStatChange(actor: Target, change: StatChange): void {
  pending.set(actor, [...(pending.get(actor) ?? []), change]);
}

/** Of two changes that set the same number, the lower holds. */
export function applyStatChanges(actor: Target): void {
  ownMaximums.set(actor, actor.system.attributes.hp.effectiveMax);
  const changes = pending.get(actor) ?? [];
  pending.delete(actor);
  changes.sort((a, b) => ORDER.indexOf(a.how) - ORDER.indexOf(b.how) || b.amount - a.amount);
  for (const change of changes) CHANGERS[change.stat](actor, change);
}

/** The actor's hit point maximum before any of these changes. */
export const ownMaximumOf = (actor: Target): number | undefined => ownMaximums.get(actor);
