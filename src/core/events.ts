// Events tell rules what happens in the game. Queries let shared code ask the rules without importing any.
import type { Actor5e } from "../dnd5e/documents";
import { sourceOfHook } from "../dnd5e/hooks";
import { listen, type Listener } from "../foundry/hooks";
import { MODULE_ID } from "../foundry/module";
import { runGuarded } from "./rules/errors";
import { findRule, orderOf, type Rule, type RuleId } from "./rules/rule";

/** Shared code listens to hooks and events through this. Its listeners are called after all of the rules'. */
export interface SharedListener {
  <Args extends unknown[]>(event: Listenable<Args>, listener: NoInfer<Listener<Args>>): void;
  hook: typeof listen;
  retain(subscription: Subscription): void;
}

/** A set of listeners that is attached once while at least one rule needs it, such as the hooks behind an event. */
export class Subscription {
  readonly #rules: RuleId[] = [];
  readonly #stops: (() => void)[] = [];
  readonly #attachments: ((on: SharedListener) => void)[] = [];
  readonly #needs: Set<string>;

  /** `needs` are paths from the global scope. A rule that retains this is blocked if one of them is missing. */
  constructor(attach?: (on: SharedListener) => void, needs: string[] = []) {
    this.#needs = new Set(needs);
    if (attach) this.add(attach);
  }

  add(attach: (on: SharedListener) => void): void {
    this.#attachments.push(attach);
  }

  get needs(): string[] {
    return [...this.#needs];
  }

  get isActive(): boolean {
    return this.#rules.length > 0;
  }

  /** Returns a function that releases it. A rule calls `on.retain` instead. */
  retain(rule: RuleId): () => void {
    if (this.#rules.push(rule) === 1) this.#attachments.forEach((attach) => attach(this.#createListener()));
    return () => {
      this.#rules.splice(this.#rules.indexOf(rule), 1);
      if (!this.isActive) this.#stops.splice(0).forEach((stop) => stop());
    };
  }

  #createListener(): SharedListener {
    const ruleId = (): RuleId => this.#rules[0] ?? MODULE_ID;
    const track = (stop: () => void, needs: (string | undefined)[] = []): (() => void) => {
      for (const need of needs) if (need) this.#needs.add(need);
      this.#stops.push(stop);
      return stop;
    };
    const guarded =
      <Args extends unknown[]>(listener: Listener<Args>): Listener<Args> =>
      (...args) =>
        runGuarded(ruleId(), listener, ...args);
    const hook: typeof listen = (names, listener, options) =>
      track(listen(names, guarded(listener), options), [names].flat().map(sourceOfHook));
    const on = <Args extends unknown[]>(event: Listenable<Args>, listener: Listener<Args>): void => {
      track(event.listen(ruleId(), listener, true), event.subscription?.needs);
    };
    return Object.assign(on, {
      hook,
      retain: (subscription: Subscription) => void track(subscription.retain(ruleId()), subscription.needs),
    });
  }
}

type Subject<Args extends unknown[]> = (...args: Args) => Actor5e | null | undefined;

interface Entry<Args extends unknown[]> {
  id: RuleId;
  order: number;
  /** Set if the rule only applies to some creatures. */
  limitedBy?: Rule;
  selectors?: string[];
  listener: Listener<Args>;
}

/** An event, or the result of its `only` method. */
export interface Listenable<Args extends unknown[]> {
  subscription?: Subscription;
  /** Returns a function that removes the listener. A rule calls `on` instead. */
  listen(id: RuleId, listener: Listener<Args>, isShared?: boolean): () => void;
}

/** Listeners are called in the `order` of their rules, no matter when the rules were switched on. */
export class GameEvent<Args extends unknown[]> implements Listenable<Args> {
  #entries: Entry<Args>[] = [];
  readonly #bySelector = new Map<string, Entry<Args>[]>();

  /**
   * `subject` returns the actor that the event is about, for a rule's `appliesTo` option. `selectorOf` returns its
   * kind, such as the kind of a roll, for `only`.
   */
  constructor(
    readonly subscription?: Subscription,
    readonly subject?: NoInfer<Subject<Args>>,
    readonly selectorOf?: NoInfer<(...args: Args) => string>,
  ) {}

  get hasListeners(): boolean {
    return this.#entries.length > 0;
  }

  listen(id: RuleId, listener: Listener<Args>, isShared = false, selectors?: string[]): () => void {
    const rule = isShared ? undefined : findRule(id);
    const order = isShared ? Number.MAX_SAFE_INTEGER : orderOf(id);
    // This does not go stale, because a rule is restarted when its options change.
    const isLimited = this.subject && (rule?.options.appliesTo ?? "everyone") !== "everyone";
    const limitedBy = isLimited && !rule?.spec.checksAudienceItself ? rule : undefined;
    const entry = { id, order, listener, limitedBy, selectors };
    this.#setEntries([...this.#entries, entry].sort((a, b) => a.order - b.order));
    const release = this.subscription?.retain(id);
    return () => {
      this.#setEntries(this.#entries.filter((other) => other !== entry));
      release?.();
    };
  }

  /** Returns the same event, limited to these kinds. */
  only(...selectors: string[]): Listenable<Args> {
    const { subscription } = this;
    return { subscription, listen: (id, listener, isShared) => this.listen(id, listener, isShared, selectors) };
  }

  #setEntries(entries: Entry<Args>[]): void {
    this.#entries = entries;
    this.#bySelector.clear();
  }

  #entriesFor(args: Args): Entry<Args>[] {
    const selector = this.selectorOf?.(...args);
    if (selector === undefined) return this.#entries;
    let entries = this.#bySelector.get(selector);
    if (!entries) {
      entries = this.#entries.filter(({ selectors }) => selectors?.includes(selector) ?? true);
      this.#bySelector.set(selector, entries);
    }
    return entries;
  }

  #call({ id, limitedBy, listener }: Entry<Args>, args: Args): unknown {
    return limitedBy && !limitedBy.appliesTo(this.subject?.(...args)) ? undefined : runGuarded(id, listener, ...args);
  }

  emit(...args: Args): void {
    for (const entry of this.#entriesFor(args)) this.#call(entry, args);
  }

  /**
   * Works like `emit`, but builds the arguments for each rule, so that what a listener adds can carry its rule's id.
   */
  emitEach(argsFor: (rule: RuleId) => Args, isOver?: () => boolean): void {
    const entries = this.selectorOf && this.hasListeners ? this.#entriesFor(argsFor(MODULE_ID)) : this.#entries;
    for (const entry of entries) if (!isOver?.()) this.#call(entry, argsFor(entry.id));
  }

  async run(...args: Args): Promise<void> {
    for (const entry of this.#entriesFor(args)) await this.#call(entry, args);
  }

  firstResult(...args: Args): unknown {
    for (const entry of this.#entriesFor(args)) {
      const result = this.#call(entry, args);
      if (result !== undefined) return result;
    }
    return undefined;
  }
}

/** A question that shared code asks and rules answer with `on.answer`. The first answer is used. */
export class Query<Args extends unknown[], Answer> {
  readonly event: GameEvent<Args>;

  constructor(subject?: NoInfer<Subject<Args>>) {
    this.event = new GameEvent<Args>(undefined, subject);
  }

  ask(...args: Args): Answer | undefined {
    return this.event.firstResult(...args) as Answer | undefined;
  }
}
