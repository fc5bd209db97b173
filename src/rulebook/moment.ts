import { listen, type Listener } from "../foundry/hooks";
import { attempt } from "./faults";
import { orderOf, type RuleId } from "./rule";

export type Hook = <Args extends unknown[]>(...args: Parameters<typeof listen<Args>>) => void;

/** The hooks behind one or more moments. They are attached only while some rule listens. */
export class Source {
  #users = 0;
  readonly #stops: (() => void)[] = [];

  /** `needs` are paths from the global scope; a rule that listens here stands down if one is missing. */
  constructor(
    readonly attach: (hook: Hook) => void,
    readonly needs: string[] = [],
  ) {}

  /** Returns the function that lets go. */
  hold(): () => void {
    if (this.#users++ === 0) this.attach((...args) => this.#stops.push(listen(...args)));
    return () => {
      if (--this.#users === 0) this.#stops.splice(0).forEach((stop) => stop());
    };
  }
}

/** Something that happens at the table. Rules hear it in the order of the rulebook, whenever they were switched on. */
export class Moment<Args extends unknown[]> {
  #listeners: { rule: RuleId; listener: Listener<Args> }[] = [];

  constructor(readonly source?: Source) {}

  get heard(): boolean {
    return this.#listeners.length > 0;
  }

  /** Returns the function that stops listening. Rules use `on` instead. */
  listen(rule: RuleId, listener: Listener<Args>): () => void {
    const entry = { rule, listener };
    this.#listeners = [...this.#listeners, entry].sort((a, b) => orderOf(a.rule) - orderOf(b.rule));
    const release = this.source?.hold();
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== entry);
      release?.();
    };
  }

  /** Tells each rule without waiting. Returns false, and tells no more, once one returns false. */
  emit(...args: Args): boolean {
    return this.emitEach(() => args);
  }

  /** Like `emit`, with arguments made for each rule, so that what it adds can carry its name. */
  emitEach(argsFor: (rule: RuleId) => Args): boolean {
    return this.#listeners.every(({ rule, listener }) => attempt(rule, () => listener(...argsFor(rule))) !== false);
  }

  /** Like `emit`, but waits for each rule before telling the next. */
  async run(...args: Args): Promise<boolean> {
    for (const { rule, listener } of this.#listeners) {
      if ((await attempt(rule, () => listener(...args))) === false) return false;
    }
    return true;
  }
}
