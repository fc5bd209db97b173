// What a consequence does to a creature through the system: statuses, exhaustion and coin.
import { defineWrite, writeProgressOf, type Write } from "../../core/consequences/writes/kind";
import { creatureAt, targetAt, type Creature, type Target } from "../../dnd5e/documents";
import { writeExhaustion } from "../../dnd5e/exhaustion";
import { hasHudEffect, setStatusEffect } from "../../dnd5e/statuses";
import { currentFormOf } from "../../dnd5e/transformation";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { DEADLY_EXHAUSTION, exhaustionOf } from "../creatures/exhaustion";
import { pay, wealthOf, type Purse } from "../currency/coin";

const base = { kind: s.string(), actor: s.string() };

const required = (uuid: string): Target => targetAt(uuid) ?? refuse("undo.gone");

const isOpenTo = ({ actor }: { actor: string }, user: User.Implementation): boolean =>
  targetAt(actor)?.testUserPermission(user, "OWNER") ?? true;

/** The creatures whose statuses a consequence is setting on this client, as against a person setting them. */
export const statusesBeingSet = new WeakSet<Target>();

const statusSchema = s.object({ ...base, id: s.string(), active: s.boolean() });

type StatusWrite = s.Infer<typeof statusSchema>;

export const isStatusWrite = (write: Write): write is StatusWrite => write.kind === "status";

/** An immune creature has the effect without the status, and another module's status may have no fixed effect. */
function isMade({ actor: uuid, id, active }: StatusWrite): boolean {
  const actor = targetAt(uuid);
  return !!actor && (active ? hasHudEffect(actor, id) || actor.statuses.has(id) : !hasHudEffect(actor, id));
}

export const statusWrite = defineWrite<StatusWrite>("status", {
  schema: statusSchema,
  isAllowedFor: isOpenTo,
  async apply({ actor: uuid, id, active }) {
    const actor = required(uuid);
    statusesBeingSet.add(actor);
    try {
      await setStatusEffect(actor, id, active, id === "dead");
    } catch (error) {
      // Another module may be setting the same status at this moment, and Foundry refuses the second write.
      if (actor.statuses.has(id) !== active) throw error;
    } finally {
      statusesBeingSet.delete(actor);
    }
  },
  progress: (write) => (isMade(write) ? "made" : "not made"),
  inverse: (write) => (isMade(write) ? [{ ...write, active: !write.active }] : []),
});

const exhaustionSchema = s.object({ ...base, from: s.integer(), to: s.integer() });

/** Exhaustion goes with a creature from shape to shape. */
const tired = (uuid: string): Creature => currentFormOf(creatureAt(uuid) ?? refuse("undo.gone"));

type ExhaustionWrite = s.Infer<typeof exhaustionSchema>;

export const isExhaustionWrite = (write: Write): write is ExhaustionWrite => write.kind === "exhaustion";

export const exhaustionWrite = defineWrite<ExhaustionWrite>("exhaustion", {
  schema: exhaustionSchema,
  isAllowedFor: isOpenTo,
  apply: ({ actor, from, to }) =>
    writeExhaustion(tired(actor), Math.clamp(exhaustionOf(tired(actor)) + to - from, 0, DEADLY_EXHAUSTION)),
  progress: ({ actor, from, to }) => writeProgressOf(creatureAt(actor) && exhaustionOf(tired(actor)), from, to),
  inverse(write) {
    const from = exhaustionOf(tired(write.actor));
    const to = Math.clamp(from - (write.to - write.from), 0, DEADLY_EXHAUSTION);
    return from === to ? [] : [{ ...write, from, to }];
  },
});

const coinSchema = s.object({ ...base, from: s.record(s.number()), to: s.record(s.number()) });

type CoinWrite = s.Infer<typeof coinSchema>;

export const isCoinWrite = (write: Write): write is CoinWrite => write.kind === "coin";

/** The same coins where the purse has them; otherwise their worth, with change. */
function purseAfter(actor: Target, from: Purse, to: Purse): Purse {
  const { currencies } = CONFIG.DND5E;
  const now = actor.system.currency;
  const next = Object.fromEntries(
    Object.entries(now).map(([coin, count]) => [coin, count + (to[coin] ?? 0) - (from[coin] ?? 0)]),
  );
  const missing = Object.entries(next).filter(([, count]) => count < 0);
  let purse: Purse | null = { ...next, ...Object.fromEntries(missing.map(([coin]) => [coin, 0])) };
  for (const [denomination, count] of missing) purse &&= pay(purse, { denomination, value: -count }, currencies);
  return purse ?? refuse("undo.spent", { name: actor.name });
}

export const coinWrite = defineWrite<CoinWrite>("coin", {
  schema: coinSchema,
  isAllowedFor: isOpenTo,
  apply: ({ actor, from, to }) => required(actor).update({ "system.currency": purseAfter(required(actor), from, to) }),
  progress: ({ actor, from, to }) => writeProgressOf({ ...targetAt(actor)?.system.currency }, from, to),
  inverse(write, strict) {
    const actor = required(write.actor);
    const worth = (purse: Purse): number => wealthOf(purse, CONFIG.DND5E.currencies);
    const isSpent = worth(write.to) > worth(write.from) && worth(actor.system.currency) < worth(write.to);
    if (strict && isSpent) refuse("undo.spent", { name: actor.name });
    return [{ ...write, from: { ...actor.system.currency }, to: purseAfter(actor, write.to, write.from) }];
  },
});
