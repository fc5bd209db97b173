// How rules hear what happens, and how shared code asks them something without knowing any by name.
import type { Actor5e } from "../dnd5e/documents";
import { sourceOfHook } from "../dnd5e/hooks";
import { listen, type Listener } from "../foundry/hooks";
import { MODULE_ID } from "../foundry/module";
import { runGuarded } from "./rules/errors";
import { findRule, orderOf, type Rule, type RuleId } from "./rules/rule";

/** How shared work listens: to hooks, and to other moments, which it hears after every rule has. */
export interface SharedListener {
  <Args extends unknown[]>(gameEvent: Listenable<Args>, listener: NoInfer<Listener<Args>>): void;
  hook: typeof listen;
  retain(source: Subscription): void;
}

/** Work that runs while any rule needs it, and once however many do: the hooks behind a moment, or a shared record. */
export class Subscription {
  readonly #holders: RuleId[] = [];
  readonly #stops: (() => void)[] = [];
  readonly #attachments: ((on: SharedListener) => void)[] = [];
  readonly #needs: Set<string>;

  /** `needs` are paths from the global scope; a rule that holds this stands down if one is missing. */
  constructor(attach?: (on: SharedListener) => void, needs: string[] = []) {
    this.#needs = new Set(needs);
    if (attach) this.add(attach);
  }

  /** Adds more work. Call at the top level of a file. */
  add(attach: (on: SharedListener) => void): void {
    this.#attachments.push(attach);
  }

  /** Complete once it is held. */
  get needs(): string[] {
    return [...this.#needs];
  }

  get isActive(): boolean {
    return this.#holders.length > 0;
  }

  /** Returns the function that lets go. Rules use `on.retain`. */
  retain(rule: RuleId): () => void {
    if (this.#holders.push(rule) === 1) this.#attachments.forEach((attach) => attach(this.#listens()));
    return () => {
      this.#holders.splice(this.#holders.indexOf(rule), 1);
      if (!this.isActive) this.#stops.splice(0).forEach((stop) => stop());
    };
  }

  #listens(): SharedListener {
    const holder = (): RuleId => this.#holders[0] ?? MODULE_ID;
    const keep = (stop: () => void, needs: (string | undefined)[] = []): (() => void) => {
      for (const need of needs) if (need) this.#needs.add(need);
      this.#stops.push(stop);
      return stop;
    };
    const guarded =
      <Args extends unknown[]>(listener: Listener<Args>): Listener<Args> =>
      (...args) =>
        runGuarded(holder(), () => listener(...args));
    const hook: typeof listen = (names, listener, options) =>
      keep(listen(names, guarded(listener), options), [names].flat().map(sourceOfHook));
    const on = <Args extends unknown[]>(gameEvent: Listenable<Args>, listener: Listener<Args>): void => {
      keep(gameEvent.listen(holder(), listener, true), gameEvent.subscription?.needs);
    };
    return Object.assign(on, {
      hook,
      retain: (source: Subscription) => void keep(source.retain(holder()), source.needs),
    });
  }
}

type Subject<Args extends unknown[]> = (...args: Args) => Actor5e | null | undefined;

interface Entry<Args extends unknown[]> {
  id: RuleId;
  order: number;
  /** Set if the rule applies to some creatures only. */
  limitedBy?: Rule;
  selectors?: string[];
  listener: Listener<Args>;
}

/** An event, or some of its kinds. */
export interface Listenable<Args extends unknown[]> {
  subscription?: Subscription;
  /** Returns the function that stops listening. A rule uses `on` instead. */
  listen(id: RuleId, listener: Listener<Args>, isShared?: boolean): () => void;
}

/** Something that happens in the game. Rules' listeners are called by their `order`, whenever they were switched on. */
export class GameEvent<Args extends unknown[]> implements Listenable<Args> {
  #entries: Entry<Args>[] = [];
  readonly #bySelector = new Map<string, Entry<Args>[]>();

  /**
   * `subject` gives the creature that the event is about, for a rule's `appliesTo`. `selectorOf` gives its kind, such
   * as the kind of a roll, for `only`.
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
    // A rule is started again when its options change.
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

  /** The same event, for a listener that is called only for these kinds. */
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

  /** Calls each listener, without waiting for any. */
  emit(...args: Args): void {
    for (const entry of this.#entriesFor(args)) this.#call(entry, args);
  }

  /** Like `emit`, with arguments made for each rule, so that what it adds can carry its name. */
  emitEach(argsFor: (rule: RuleId) => Args, isOver?: () => boolean): void {
    const entries = this.selectorOf && this.hasListeners ? this.#entriesFor(argsFor(MODULE_ID)) : this.#entries;
    for (const entry of entries) if (!isOver?.()) this.#call(entry, argsFor(entry.id));
  }

  /** Like `emit`, but waits for each listener before it calls the next. */
  async run(...args: Args): Promise<void> {
    for (const entry of this.#entriesFor(args)) await this.#call(entry, args);
  }

  /** The first result of a listener that is not undefined. */
  firstResult(...args: Args): unknown {
    for (const entry of this.#entriesFor(args)) {
      const result = this.#call(entry, args);
      if (result !== undefined) return result;
    }
    return undefined;
  }
}

/** A question that shared code asks and rules answer with `on.answer`, such as "may it take a bonus action?". */
export class Query<Args extends unknown[], Answer> {
  readonly event: GameEvent<Args>;

  constructor(subject?: NoInfer<Subject<Args>>) {
    this.event = new GameEvent<Args>(undefined, subject);
  }

  /** The answer of the first rule that has one. */
  ask(...args: Args): Answer | undefined {
    return this.event.firstResult(...args) as Answer | undefined;
  }
}
