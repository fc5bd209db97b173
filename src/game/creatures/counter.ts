// A counter is a number that a rule keeps on a creature for one period, such as a turn or the casting of a spell.
import { Consequence } from "../../core/consequences/consequence";
import { enqueue } from "../../core/requests";
import type { Actor5e } from "../../dnd5e/documents";
import { originalOf } from "../../dnd5e/transformation";
import type { Changes } from "../../foundry/module";

export interface Count<Period> {
  count: number;
  period: Period;
}

interface CounterSpec<Period> {
  read(actor: Actor5e): Count<Period> | undefined;
  changes(count: Count<Period>): Changes;
  /** Once a period is over, its count reads as 0. By default it lasts until another count is stored. */
  isOver?(period: Period, actor: Actor5e): boolean;
}

export class Counter<Period> {
  readonly #spec: CounterSpec<Period>;
  readonly #unsaved = new WeakMap<Actor5e, Count<Period>>();

  constructor(spec: CounterSpec<Period>) {
    this.#spec = spec;
  }

  current(actor: Actor5e): Count<Period> | undefined {
    const count = this.#unsaved.get(originalOf(actor)) ?? this.#spec.read(actor);
    return count && !this.#spec.isOver?.(count.period, actor) ? count : undefined;
  }

  get(actor: Actor5e): number {
    return this.current(actor)?.count ?? 0;
  }

  /** Returns the update data for a count, to add to an update that dnd5e is about to make. */
  changes(count: number, period: Period): Changes {
    return this.#spec.changes({ count, period });
  }

  /**
   * Stores a count, together with whatever `plan` adds to the same consequence. This client reads the new count at
   * once, because dnd5e may roll again before the write is saved.
   */
  async set(actor: Actor5e, next: Count<Period>, plan?: () => Promise<Consequence>): Promise<void> {
    const key = originalOf(actor);
    this.#unsaved.set(key, next);
    try {
      const consequence = (await plan?.()) ?? new Consequence(undefined);
      await enqueue(() => consequence.update(actor, this.#spec.changes(next)).commit());
    } finally {
      if (this.#unsaved.get(key) === next) this.#unsaved.delete(key);
    }
  }
}
