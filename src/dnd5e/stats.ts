// Lets rules change a creature's numbers after dnd5e has prepared them. Stored data never changes.
import { effectChanges } from "../foundry/effect-changes";
import { read } from "../foundry/lookup";
import type { Changes } from "../foundry/module";
import type { Target } from "./documents";
import { storedHitPoints } from "./preparation";
import { wrap } from "./wrap";

declare module "./documents" {
  interface SystemConfig {
    movementTypes: Record<string, object>;
  }
  interface SystemApi {
    utils: { simplifyBonus(formula: unknown, rollData?: object): number };
  }
}

export const STATS = ["hit-points", "armor-class", "speed", "attunement", "spell-dc"] as const;
export const STAT_CHANGES = ["add", "set", "multiply"] as const;

export type Stat = (typeof STATS)[number];

export interface StatChange {
  stat: Stat;
  how: (typeof STAT_CHANGES)[number];
  amount: number;
}

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];

/** Foundry applies the changes of Active Effects in this order. */
const ORDER = ["multiply", "add", "set"];

const pending = new WeakMap<Target, StatChange[]>();
const baseSpeeds = new WeakMap<Target, { speeds: Record<string, unknown>; rollData?: object; factor: number }>();
const ownMaximums = new WeakMap<Target, number>();

const changed = (old: number, { how, amount }: StatChange): number =>
  Math.max(0, { add: old + amount, set: amount, multiply: old * amount }[how]);

/** dnd5e derives much from an ability score, so only an Active Effect changes one early enough. Returns its data. */
export function abilityScoreChange(actor: Target, change: StatChange): Changes {
  const path = `system.abilities.${change.stat}.value`;
  const old = Number(read(actor, path));
  const score = Math.floor(changed(old, change));
  return change.how === "set" ? effectChanges({ [path]: score }, "override") : effectChanges({ [path]: score - old });
}

function changeAt(data: unknown, key: string, change: StatChange): void {
  const old = read(data, key);
  if (typeof old === "number") foundry.utils.setProperty(Object(data), key, Math.floor(changed(old, change)));
}

function changeHitPoints(actor: Target, change: StatChange): void {
  const { hp } = actor.system.attributes;
  // An actor whose hit points were never filled in is left alone.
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

/** Records each creature's speeds before dnd5e subtracts exhaustion and encumbrance. Call this once, at `init`. */
export function watchBaseSpeeds(isNeeded: () => boolean): void {
  const path = "dnd5e.dataModels.actor.AttributesFields.prepareMovement";
  wrap<{ parent: Target }, (rollData?: object) => void>(path, function (wrapped, rollData) {
    if (isNeeded()) baseSpeeds.set(this.parent, { speeds: { ...speedsOf(this.parent) }, rollData, factor: 1 });
    wrapped(rollData);
  });
}

/** dnd5e 6 stores the speeds one level deeper. */
function speedsOf(actor: Target): Record<string, number> {
  const movement = read(actor, "system.attributes.movement");
  return Object(read(movement, "speeds") ?? movement);
}

/**
 * This works like an Active Effect: a factor multiplies the base speed, a speed of 0 stays 0, and a halved speed gains
 * only half of a bonus.
 */
function changeSpeeds(actor: Target, { how, amount }: StatChange): void {
  const base = baseSpeeds.get(actor);
  if (!base || actor.hasConditionEffect("noMovement")) return;
  const share = actor.hasConditionEffect("halfMovement") ? 0.5 : 1;
  const speeds = speedsOf(actor);
  const types = Object.keys(CONFIG.DND5E.movementTypes).filter((type) => speeds[type]);
  for (const type of types) {
    const old = speeds[type] ?? 0;
    const multiplied = (): number =>
      amount && old + dnd5e.utils.simplifyBonus(base.speeds[type], base.rollData) * base.factor * (amount - 1) * share;
    const speed = how === "multiply" ? multiplied() : amount * share + (how === "add" ? old : 0);
    speeds[type] = Number(Math.max(0, speed).toFixed(2));
  }
  if (how === "multiply") base.factor *= amount;
  const max = Math.max(0, ...types.map((type) => speeds[type] ?? 0));
  Object.assign(Object(read(actor, "system.attributes.movement")), { speed: speeds.walk, max });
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

/**
 * Call this while the actor is being prepared. Changes are collected first, so that the rules' order does not matter.
 */
export function addStatChange(actor: Target, change: StatChange): void {
  pending.set(actor, [...(pending.get(actor) ?? []), change]);
}

/** If two changes set the same number, the lower one wins. */
export function applyStatChanges(actor: Target): void {
  ownMaximums.set(actor, actor.system.attributes.hp.effectiveMax);
  const changes = pending.get(actor) ?? [];
  pending.delete(actor);
  changes.sort((a, b) => ORDER.indexOf(a.how) - ORDER.indexOf(b.how) || b.amount - a.amount);
  for (const change of changes) CHANGERS[change.stat](actor, change);
}

export const ownMaximumOf = (actor: Target): number | undefined => ownMaximums.get(actor);
