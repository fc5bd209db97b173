// The numbers on a creature that a rule can change once the system has worked them out. Nothing stored changes.
import { read } from "../foundry/lookup";
import type { Creature } from "./documents";
import { storedHitPoints } from "./preparation";

export const STATS = ["hit-points", "armor-class", "speed", "attunement", "spell-dc"] as const;
export const STAT_CHANGES = ["add", "set", "multiply"] as const;

export type Stat = (typeof STATS)[number];
export type StatChange = (typeof STAT_CHANGES)[number];

type Change = (old: number) => number;

const SPEEDS = ["walk", "burrow", "climb", "fly", "swim", "speed"];

function changeAt(holder: unknown, key: string, change: Change): void {
  const old = read(holder, key);
  if (typeof old === "number") foundry.utils.setProperty(Object(holder), key, Math.max(0, Math.floor(change(old))));
}

function changeHitPoints(actor: Creature, change: Change): void {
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

/** A way of moving that the creature lacks is not given to it. dnd5e 6 keeps its speeds one level down. */
function changeSpeeds(actor: Creature, change: Change): void {
  const movement = read(actor, "system.attributes.movement");
  const speeds = read(movement, "speeds") ?? movement;
  for (const key of SPEEDS) {
    const holder = key === "speed" ? movement : speeds;
    if (key === "walk" || read(holder, key)) changeAt(holder, key, change);
  }
}

const CHANGERS: Record<Stat, (actor: Creature, change: Change) => void> = {
  "hit-points": changeHitPoints,
  "armor-class": ({ system }, change) => changeAt(system.attributes, "ac.value", change),
  speed: changeSpeeds,
  attunement: ({ system }, change) => changeAt(system.attributes, "attunement.max", change),
  "spell-dc"({ system }, change) {
    for (const ability of Object.values(system.abilities)) changeAt(ability, "dc", change);
    changeAt(system.attributes, "spell.dc", change);
  },
};

export function changeStat(actor: Creature, stat: Stat, how: StatChange, amount: number): void {
  CHANGERS[stat](actor, (old) => ({ add: old + amount, set: amount, multiply: old * amount })[how]);
}
