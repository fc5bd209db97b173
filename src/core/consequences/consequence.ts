// A consequence is how a rule changes the world. It is planned as a list of writes, stored on its chat card, and then
// applied. With that record it can be undone, and finished or reverted if its client disconnects halfway.
import type { Message5e } from "../../dnd5e/documents";
import type { Flag } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import { logError, refuse } from "../../foundry/notify";
import { withRetry } from "../../foundry/promises";
import type { Card, PostOptions } from "../cards/card";
import { requireNotTimedOut } from "../requests";
import type { RuleId } from "../rules/rule";
import { applyAll, consequenceFlag, type ConsequenceRecord, updateRecord, writesOn } from "./record";
import { type CreatableType, type Deletable, existenceWrite, messagesPostedBy } from "./writes/existence";
import { isSame, type Write, writeKindOf } from "./writes/kind";
import {
  addressOfTarget,
  countOf,
  isValuesWrite,
  storedAt,
  type StoredDocument,
  type ValueChange,
  valuesWrite,
  type ValuesWrite,
  type WriteTarget,
} from "./writes/values";

export interface Cause {
  /** Tells a rule's consequences apart in `undoBlockReason` and `undone`. */
  name?: string;
  /** The user who caused it. A player can undo their own consequences. */
  by?: User.Implementation;
  /** It is the result of a roll, so only a GM can undo it. */
  rolled?: boolean;
  /** The id of the step that led to it, such as a fall. Undoing that step undoes this first. See `UndoExtension.steps`. */
  follows?: string;
  /** It can only be undone together with the step that it follows. */
  isPart?: boolean;
}

interface WriteOptions {
  /** If the value has changed since, Undo skips it. Without this, Undo refuses. */
  isMinor?: boolean;
  /** Options for the document's update. */
  options?: Changes;
  storedWith?: string[];
}

/** Plan and commit a consequence inside a request or `enqueue`. Nothing changes until `commit` is called. */
export class Consequence {
  readonly #writes: Write[] = [];
  /** The writes that other code has applied already. */
  readonly #applied = new Set<Write>();
  readonly #callbacks: (() => unknown)[] = [];
  #newCard: Changes | undefined;
  #oldCard: Message5e | undefined;
  #sharesUndo = false;
  #expectsCard = false;
  #expectsFollowUp = false;

  constructor(
    readonly rule: RuleId | undefined,
    readonly cause: Cause = {},
  ) {}

  #plannedFor(target: WriteTarget): ValuesWrite[] {
    return this.#writes
      .filter(isValuesWrite)
      .filter((write) => write.holder === addressOfTarget(target) && !this.#applied.has(write));
  }

  #planned(target: WriteTarget, path: string): ValueChange | undefined {
    return this.#plannedFor(target)
      .flatMap(({ values }) => values)
      .find((value) => value.path === path);
  }

  /** Returns the value that a path will have once the writes planned so far are applied. */
  valueAt(target: WriteTarget, path: string): unknown {
    const planned = this.#planned(target, path);
    return planned ? planned.to : storedAt(target, path);
  }

  #change(target: WriteTarget, change: Omit<ValueChange, "from">, { options, storedWith = [] }: WriteOptions): void {
    const planned = this.#planned(target, change.path);
    if (planned) return void Object.assign(planned, change);
    const value = foundry.utils.deepClone({ ...change, from: storedAt(target, change.path) });
    if (isSame(value.from, value.to)) return;
    const joins = (write: ValuesWrite): boolean =>
      write.values.some(({ path }) => storedWith.includes(path)) ||
      (write === this.#writes.at(-1) && isSame(write.options, options));
    const joined = this.#plannedFor(target).find(joins);
    if (joined) joined.values.push(value);
    else this.write(valuesWrite({ holder: addressOfTarget(target), values: [value], options }));
  }

  /** Replaces the values at these dotted paths. Undefined deletes one. In a setting, the path "" is the whole value. */
  update(target: WriteTarget, changes: Changes, { isMinor, ...writeOptions }: WriteOptions = {}): this {
    for (const [path, to] of Object.entries(changes)) this.#change(target, { path, to, isMinor }, writeOptions);
    return this;
  }

  setFlag<Value>(
    document: StoredDocument,
    flag: Flag<Value>,
    value: NoInfer<Value> | undefined,
    writeOptions?: WriteOptions,
  ): this {
    return this.update(document, { [flag.path]: flag.encode(value) }, writeOptions);
  }

  /** Adds to a number. Undo subtracts the same amount, so later changes to the number are kept. */
  add(
    target: WriteTarget,
    path: string,
    amount: number,
    { min = 0, max, ...writeOptions }: WriteOptions & { min?: number; max?: number } = {},
  ): this {
    const to = Math.clamp(countOf(this.valueAt(target, path)) + amount, min, max ?? Infinity);
    this.#change(target, { path, to, range: { min, max } }, writeOptions);
    return this;
  }

  /** Records changes that other code has stored already, such as dnd5e's damage, so that Undo reverts them too. */
  recordExisting(target: WriteTarget, values: ValueChange[]): this {
    const write = valuesWrite({
      holder: addressOfTarget(target),
      values: values.filter(({ from, to }) => !isSame(from, to)),
    });
    this.#applied.add(write);
    return this.write(write);
  }

  /** Returns the id that the document will have. */
  create(type: CreatableType, data: Changes, parent?: { uuid: string | null }): string {
    const id = typeof data._id === "string" ? data._id : foundry.utils.randomID();
    this.write(existenceWrite({ type, id, data, parent: parent?.uuid ?? undefined, exists: true }));
    return id;
  }

  /** With `isMinor`, Undo continues even if the document's parent no longer exists. */
  delete(document: Deletable, { isMinor }: WriteOptions = {}): this {
    const type = document.documentName as CreatableType;
    const parent = document.parent?.uuid ?? undefined;
    return this.write(
      existenceWrite({ type, parent, isMinor, id: document.id ?? "", data: { ...document.toObject() }, exists: false }),
    );
  }

  write(write: Write): this {
    this.#writes.push(write);
    return this;
  }

  cancel(write: Write): this {
    this.#writes.splice(this.#writes.indexOf(write), 1);
    return this;
  }

  /** Declares that `postMainCard` will be called later. */
  expectCard(): this {
    this.#expectsCard = true;
    return this;
  }

  /** Works like `postCard`, but this card gets the Undo button even if another card was planned before it. */
  postMainCard<Data>(card: Card<Data>, data: NoInfer<Data>, options: PostOptions): string {
    if (this.#newCard) this.create("ChatMessage", this.#newCard);
    this.#newCard = undefined;
    return this.postCard(card, data, options);
  }

  /** Plans the card that reports the consequence and has its Undo button. Returns the id that the card will have. */
  postCard<Data>(card: Card<Data>, data: NoInfer<Data>, options: PostOptions): string {
    return this.postMessage(card.messageData(data, options));
  }

  /** Works like `postCard`, for a message that is not one of the module's cards, such as a roll. */
  postMessage(message: Changes): string {
    if (this.#newCard) return this.create("ChatMessage", message);
    const _id = foundry.utils.randomID();
    this.#newCard = { ...message, _id };
    return _id;
  }

  /** Plans a further card, such as a roll request. Undo deletes it. */
  postFollowUp<Data>(card: Card<Data>, data: NoInfer<Data>, options: PostOptions): string {
    return this.create("ChatMessage", card.messageData(data, options));
  }

  updateCard<Data>(card: Card<Data>, message: Message5e, data: NoInfer<Data>, writeOptions?: WriteOptions): this {
    return this.update(message, card.changes(data), writeOptions);
  }

  /** Stores the record on an existing card, unless the consequence posts a new one. */
  attachUndoTo(card: Message5e): this {
    this.#oldCard = card;
    return this;
  }

  /** Works like `attachUndoTo`, but keeps the card's earlier record, so that one Undo reverts both consequences. */
  shareUndoWith(card: Message5e): this {
    this.#sharesUndo = true;
    return this.attachUndoTo(card);
  }

  /** Runs a callback after the commit. It is not recorded, so it must be harmless if it never runs. */
  afterCommit(work: () => unknown): this {
    this.#callbacks.push(work);
    return this;
  }

  get hasNewCard(): boolean {
    return !!this.#newCard;
  }

  /** True if a new card or a shared one reports the consequence. */
  get hasCard(): boolean {
    return !!this.#newCard || this.#sharesUndo || this.#expectsCard;
  }

  /** Declares that a later consequence will follow from this one, and must be undone with it. */
  expectFollowUp(): this {
    this.#expectsFollowUp = true;
    return this;
  }

  get hasFollowUp(): boolean {
    return this.#expectsFollowUp || messagesPostedBy(this.#writes).length > 0;
  }

  get writes(): readonly Write[] {
    return this.#writes;
  }

  /**
   * Applies every write, or throws and leaves none applied. Without a card there is no record, and so no Undo and no
   * recovery. That suits a single write, and writes that can be planned again from stored data.
   */
  async commit(): Promise<void> {
    await this.#apply(this.#writes.filter((write) => !this.#applied.has(write)));
    for (const work of this.#callbacks) await Promise.resolve().then(work).catch(logError);
  }

  async #apply(pending: Write[]): Promise<unknown> {
    const old = this.#oldCard;
    const changesOldCard = (write: Write): boolean => isValuesWrite(write) && write.holder === old?.uuid;
    if (!this.#newCard && (!old || this.#writes.every(changesOldCard))) {
      for (const write of pending) await writeKindOf(write).apply(write);
      return;
    }
    if (!this.#writes.length) return this.#postCard();
    const before = consequenceFlag.get(old);
    const card = await this.#store(pending.length ? "pending" : "done");
    const finish = (): Promise<void> => {
      if (!this.cause.rolled) requireNotTimedOut();
      return withRetry(() => updateRecord(card, { state: "done" }));
    };
    if (pending.length)
      await applyAll(pending, finish, () => (this.#newCard ? card.delete() : consequenceFlag.set(card, before)));
  }

  async #postCard(more: Changes = {}): Promise<Message5e> {
    const card = await ChatMessage.create({ ...this.#newCard, ...more } as object, { keepId: true });
    return (card as Message5e | undefined) ?? refuse("undo.noCard");
  }

  async #store(state: ConsequenceRecord["state"]): Promise<Message5e> {
    const { by, ...cause } = this.cause;
    const shared = this.#sharesUndo && !this.#newCard ? this.#oldCard : undefined;
    const record: ConsequenceRecord = {
      ...cause,
      state,
      rule: this.rule,
      by: by?.id ?? undefined,
      runner: game.user.id,
      ownsCard: !!this.#newCard || !!consequenceFlag.get(shared)?.ownsCard,
      writes: JSON.stringify([...(shared ? writesOn(shared) : []), ...this.#writes]),
    };
    if (this.#newCard || !this.#oldCard) return this.#postCard({ [consequenceFlag.path]: record });
    await consequenceFlag.set(this.#oldCard, record);
    return this.#oldCard;
  }
}
