// The kinds of write that go through dnd5e: statuses, exhaustion and currency.
import { defineWrite, type Write, writeProgressOf } from "../../core/consequences/writes/kind";
import { type Creature, creatureAt, type Target, targetAt } from "../../dnd5e/documents";
import { writeExhaustion } from "../../dnd5e/exhaustion";
import { hasHudEffect, setStatusEffect } from "../../dnd5e/statuses";
import { currentFormAt } from "../../dnd5e/transformation";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { DEADLY_EXHAUSTION, exhaustionOf } from "../creatures/exhaustion";
import { pay, type Purse, wealthOf } from "../currency/coin";

const base = { kind: s.string(), actor: s.string() };

const requireTarget = (uuid: string): Target => targetAt(uuid) ?? refuse("undo.gone");

const isOwnedBy = ({ actor }: { actor: string }, user: User.Implementation): boolean =>
  targetAt(actor)?.testUserPermission(user, "OWNER") ?? true;

/** The actors whose statuses a consequence is setting on this client. Hooks use it to ignore those changes. */
export const statusesBeingSet = new WeakSet<Target>();

const statusSchema = s.object({ ...base, id: s.string(), active: s.boolean() });

type StatusWrite = s.Infer<typeof statusSchema>;

export const isStatusWrite = (write: Write): write is StatusWrite => write.kind === "status";

/** An immune creature has the effect but not the status. Another module's status may have no fixed effect id. */
function isApplied({ actor: uuid, id, active }: StatusWrite): boolean {
  const actor = targetAt(uuid);
  return !!actor && (active ? hasHudEffect(actor, id) || actor.statuses.has(id) : !hasHudEffect(actor, id));
}

export const statusWrite = defineWrite<StatusWrite>("status", {
  schema: statusSchema,
  isAllowedFor: isOwnedBy,
  async apply({ actor: uuid, id, active }) {
    const actor = requireTarget(uuid);
    statusesBeingSet.add(actor);
    try {
      await setStatusEffect(actor, id, active, id === "dead");
    } catch (error) {
      // Another module may be setting the same status at the same time, and Foundry rejects the second write.
      if (actor.statuses.has(id) !== active) throw error;
    } finally {
      statusesBeingSet.delete(actor);
    }
  },
  progress: (write) => (isApplied(write) ? "applied" : "not applied"),
  inverse: (write) => (isApplied(write) ? [{ ...write, active: !write.active }] : []),
});

const exhaustionSchema = s.object({ ...base, from: s.integer(), to: s.integer() });

/** Exhaustion stays with a creature when it transforms. */
const requireForm = (uuid: string): Creature => currentFormAt(uuid) ?? refuse("undo.gone");

type ExhaustionWrite = s.Infer<typeof exhaustionSchema>;

export const isExhaustionWrite = (write: Write): write is ExhaustionWrite => write.kind === "exhaustion";

export const exhaustionWrite = defineWrite<ExhaustionWrite>("exhaustion", {
  schema: exhaustionSchema,
  isAllowedFor: isOwnedBy,
  apply: ({ actor, from, to }) =>
    writeExhaustion(requireForm(actor), Math.clamp(exhaustionOf(requireForm(actor)) + to - from, 0, DEADLY_EXHAUSTION)),
  progress: ({ actor, from, to }) => writeProgressOf(creatureAt(actor) && exhaustionOf(requireForm(actor)), from, to),
  inverse(write) {
    const from = exhaustionOf(requireForm(write.actor));
    const to = Math.clamp(from - (write.to - write.from), 0, DEADLY_EXHAUSTION);
    return from === to ? [] : [{ ...write, from, to }];
  },
});

const coinSchema = s.object({ ...base, from: s.record(s.number()), to: s.record(s.number()) });

type CoinWrite = s.Infer<typeof coinSchema>;

export const isCoinWrite = (write: Write): write is CoinWrite => write.kind === "coin";

/** Applies the difference in the same coins if the actor has them, and otherwise pays their value with change. */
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
  isAllowedFor: isOwnedBy,
  apply: ({ actor, from, to }) =>
    requireTarget(actor).update({ "system.currency": purseAfter(requireTarget(actor), from, to) }),
  progress: ({ actor, from, to }) => writeProgressOf({ ...targetAt(actor)?.system.currency }, from, to),
  inverse(write, strict) {
    const actor = requireTarget(write.actor);
    const worth = (purse: Purse): number => wealthOf(purse, CONFIG.DND5E.currencies);
    const isSpent = worth(write.to) > worth(write.from) && worth(actor.system.currency) < worth(write.to);
    if (strict && isSpent) refuse("undo.spent", { name: actor.name });
    return [{ ...write, from: { ...actor.system.currency }, to: purseAfter(actor, write.to, write.from) }];
  },
});
