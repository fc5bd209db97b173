// How rules hear what happens, and how shared code asks them something without knowing any by name.
import type { Actor5e } from "../dnd5e/documents";
import { sourceOfHook } from "../dnd5e/hooks";
import { listen, type Listener } from "../foundry/hooks";
import { MODULE_ID } from "../foundry/module";
import { runGuarded } from "./rules/errors";
import { findRule, orderOf, type Rule, type RuleId } from "./rules/rule";

/** How shared work listens: to hooks, and to other moments, which it hears after every rule has. */
export interface SharedListener {
  <Args extends unknown[]>(gameEvent: GameEvent<Args>, listener: NoInfer<Listener<Args>>): void;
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
    const on = <Args extends unknown[]>(gameEvent: GameEvent<Args>, listener: Listener<Args>): void => {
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
  /** Set if it may hear of some creatures only. */
  limitedBy?: Rule;
  listener: Listener<Args>;
}

/** Something that happens at the table. Rules hear it in their order, whenever they were switched on. */
export class GameEvent<Args extends unknown[]> {
  #entries: Entry<Args>[] = [];

  /** `subject` is the creature that it is about, by which a rule's `appliesTo` goes. */
  constructor(
    readonly subscription?: Subscription,
    readonly subject?: NoInfer<Subject<Args>>,
  ) {}

  get hasListeners(): boolean {
    return this.#entries.length > 0;
  }

  /** Returns the function that stops listening. Rules use `on` instead. */
  listen(id: RuleId, listener: Listener<Args>, isShared = false): () => void {
    const rule = isShared ? undefined : findRule(id);
    const order = isShared ? Number.MAX_SAFE_INTEGER : orderOf(id);
    const isLimited = this.subject && rule?.spec.appliesTo && !rule.spec.checksAudienceItself;
    const entry = { id, order, listener, limitedBy: isLimited ? rule : undefined };
    this.#entries = [...this.#entries, entry].sort((a, b) => a.order - b.order);
    const release = this.subscription?.retain(id);
    return () => {
      this.#entries = this.#entries.filter((other) => other !== entry);
      release?.();
    };
  }

  #tell({ id, limitedBy, listener }: Entry<Args>, args: Args): unknown {
    const isLimited = limitedBy && limitedBy.options.appliesTo !== "everyone";
    return isLimited && !limitedBy.appliesTo(this.subject?.(...args)) ? undefined : runGuarded(id, listener, ...args);
  }

  /** Tells each rule, without waiting for any. */
  emit(...args: Args): void {
    this.emitEach(() => args);
  }

  /** Like `emit`, with arguments made for each rule, so that what it adds can carry its name. */
  emitEach(argsFor: (rule: RuleId) => Args, isOver?: () => boolean): void {
    for (const entry of this.#entries) if (!isOver?.()) this.#tell(entry, argsFor(entry.id));
  }

  /** Like `emit`, but waits for each rule before telling the next. */
  async run(...args: Args): Promise<void> {
    for (const entry of this.#entries) await this.#tell(entry, args);
  }

  /** What each listener gives, one at a time. For `Query`. */
  *results(...args: Args): Generator<unknown> {
    for (const entry of this.#entries) yield this.#tell(entry, args);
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
    for (const answer of this.event.results(...args)) if (answer !== undefined) return answer as Answer;
    return undefined;
  }
}
