// The one way in which a rule changes the world. A consequence is worked out as a list of writes, stored with its card,
// and only then made. From that record it can be undone, and finished or taken back if its client goes away halfway.
import type { Message5e } from "../../dnd5e/documents";
import type { Flag } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import { logError, refuse } from "../../foundry/notify";
import { retried } from "../../foundry/retry";
import type { Card, PostOptions } from "../cards/card";
import { requireStillWanted } from "../requests";
import type { RuleId } from "../rules/rule";
import { applyAll, consequenceFlag, updateRecord, writesOn, type ConsequenceRecord } from "./record";
import { existenceWrite, messagesPostedBy, type Deletable, type MadeType } from "./writes/existence";
import { isSame, writeKindOf, type Write } from "./writes/kind";
import {
  addressOfHolder,
  countOf,
  isValuesWrite,
  storedAt,
  valuesWrite,
  type Holder,
  type Stored,
  type ValueChange,
  type ValuesWrite,
} from "./writes/values";

export interface Cause {
  /** Tells a rule's consequences apart, for `undoAsked` and `undone`. */
  name?: string;
  /** Whose deed it is. A player can undo their own. */
  by?: User.Implementation;
  /** It follows from a roll, so only a GM can undo it. */
  rolled?: boolean;
}

interface WriteOptions {
  /** If it has changed since, Undo leaves it and goes on. Without this, Undo refuses. */
  isMinor?: boolean;
  /** For the document's update. */
  options?: Changes;
  /** If a change to one of these paths is planned already, this one is stored in the same update. */
  storedWith?: string[];
}

/** Plan it and enact it inside a request, or `enqueue`. Planning changes nothing. */
export class Consequence {
  readonly #writes: Write[] = [];
  /** Those among them that something else has made already. */
  readonly #made = new Set<Write>();
  readonly #sequels: (() => unknown)[] = [];
  #newCard: Changes | undefined;
  #oldCard: Message5e | undefined;
  #sharesUndo = false;
  #expectsCard = false;
  #expectsFollowUp = false;

  constructor(
    readonly rule: RuleId | undefined,
    readonly cause: Cause = {},
  ) {}

  #plannedFor(holder: Holder): ValuesWrite[] {
    return this.#writes
      .filter(isValuesWrite)
      .filter((write) => write.holder === addressOfHolder(holder) && !this.#made.has(write));
  }

  #planned(holder: Holder, path: string): ValueChange | undefined {
    return this.#plannedFor(holder)
      .flatMap(({ values }) => values)
      .find((value) => value.path === path);
  }

  /** What will be stored at a path, with all that has been planned so far. */
  valueAt(holder: Holder, path: string): unknown {
    const planned = this.#planned(holder, path);
    return planned ? planned.to : storedAt(holder, path);
  }

  #change(holder: Holder, change: Omit<ValueChange, "from">, { options, storedWith = [] }: WriteOptions): void {
    const planned = this.#planned(holder, change.path);
    if (planned) return void Object.assign(planned, change);
    const value = foundry.utils.deepClone({ ...change, from: storedAt(holder, change.path) });
    if (isSame(value.from, value.to)) return;
    const joins = (write: ValuesWrite): boolean =>
      write.values.some(({ path }) => storedWith.includes(path)) ||
      (write === this.#writes.at(-1) && isSame(write.options, options));
    const joined = this.#plannedFor(holder).find(joins);
    if (joined) joined.values.push(value);
    else this.write(valuesWrite({ holder: addressOfHolder(holder), values: [value], options }));
  }

  /** Makes the values at these dotted paths exactly so; undefined removes one. In a setting, "" is the whole. */
  update(holder: Holder, changes: Changes, { isMinor, ...writeOptions }: WriteOptions = {}): this {
    for (const [path, to] of Object.entries(changes)) this.#change(holder, { path, to, isMinor }, writeOptions);
    return this;
  }

  setFlag<Value>(
    document: Stored,
    flag: Flag<Value>,
    value: NoInfer<Value> | undefined,
    writeOptions?: WriteOptions,
  ): this {
    return this.update(document, { [flag.path]: flag.encode(value) }, writeOptions);
  }

  /** Changes a counter, which Undo takes back by the difference. */
  add(
    holder: Holder,
    path: string,
    amount: number,
    { min = 0, max, ...writeOptions }: WriteOptions & { min?: number; max?: number } = {},
  ): this {
    const to = Math.clamp(countOf(this.valueAt(holder, path)) + amount, min, max ?? Infinity);
    this.#change(holder, { path, to, range: { min, max } }, writeOptions);
    return this;
  }

  /** Records what something else has stored already, such as the system's own damage, so that Undo covers it. */
  recordExisting(holder: Holder, values: ValueChange[]): this {
    const write = valuesWrite({
      holder: addressOfHolder(holder),
      values: values.filter(({ from, to }) => !isSame(from, to)),
    });
    this.#made.add(write);
    return this.write(write);
  }

  /** Returns the id that the document will have. */
  create(type: MadeType, data: Changes, parent?: { uuid: string | null }): string {
    const id = typeof data._id === "string" ? data._id : foundry.utils.randomID();
    this.write(existenceWrite({ type, id, data, parent: parent?.uuid ?? undefined, exists: true }));
    return id;
  }

  /** With `isMinor`, Undo goes on even if the parent of the document is gone by then. */
  delete(document: Deletable, { isMinor }: WriteOptions = {}): this {
    const type = document.documentName as MadeType;
    const parent = document.parent?.uuid ?? undefined;
    return this.write(
      existenceWrite({ type, parent, isMinor, id: document.id ?? "", data: { ...document.toObject() }, exists: false }),
    );
  }

  /** A write of a kind that a rule has defined. */
  write(write: Write): this {
    this.#writes.push(write);
    return this;
  }

  /** Takes a write out of the plan again. */
  cancel(write: Write): this {
    this.#writes.splice(this.#writes.indexOf(write), 1);
    return this;
  }

  /** Says that its main card will be added last, with `postMainCard`. */
  expectCard(): this {
    this.#expectsCard = true;
    return this;
  }

  /** Like `postCard`, but this card carries the Undo even if another has been planned before it. */
  postMainCard<Data>(card: Card<Data>, data: NoInfer<Data>, posting: PostOptions): string {
    if (this.#newCard) this.create("ChatMessage", this.#newCard);
    this.#newCard = undefined;
    return this.postCard(card, data, posting);
  }

  /** The card that tells of it, and carries its Undo. Returns the id that the card will have. */
  postCard<Data>(card: Card<Data>, data: NoInfer<Data>, posting: PostOptions): string {
    return this.postMessage(card.messageData(data, posting));
  }

  /** Like `postCard`, for a message that is no card of ours, such as a roll. */
  postMessage(message: Changes): string {
    if (this.#newCard) return this.create("ChatMessage", message);
    const _id = foundry.utils.randomID();
    this.#newCard = { ...message, _id };
    return _id;
  }

  /** A further card, such as a question that follows. Undo deletes it. */
  postFollowUp<Data>(card: Card<Data>, data: NoInfer<Data>, posting: PostOptions): string {
    return this.create("ChatMessage", card.messageData(data, posting));
  }

  /** Changes a card that is in the chat already. */
  updateCard<Data>(card: Card<Data>, message: Message5e, data: NoInfer<Data>, writeOptions?: WriteOptions): this {
    return this.update(message, card.changes(data), writeOptions);
  }

  /** The card that carries its Undo, unless it tells of itself on a new one. */
  attachUndoTo(card: Message5e): this {
    this.#oldCard = card;
    return this;
  }

  /** Like `attachUndoTo`, but the consequence that the card has already stays, and one Undo takes both back. */
  shareUndoWith(card: Message5e): this {
    this.#sharesUndo = true;
    return this.attachUndoTo(card);
  }

  /** Work that follows once it is done, and is no part of the record: it must be harmless to lose. */
  afterCommit(work: () => unknown): this {
    this.#sequels.push(work);
    return this;
  }

  get hasNewCard(): boolean {
    return !!this.#newCard;
  }

  /** Whether a card tells of it: a new one, or one that it shares. */
  get hasCard(): boolean {
    return !!this.#newCard || this.#sharesUndo || this.#expectsCard;
  }

  /** Says that a later consequence will follow from this one, and has to be undone with it. */
  expectFollowUp(): this {
    this.#expectsFollowUp = true;
    return this;
  }

  /** Whether it posts further cards, or expects a follow-up. */
  get leadsToMore(): boolean {
    return this.#expectsFollowUp || messagesPostedBy(this.#writes).length > 0;
  }

  get writes(): readonly Write[] {
    return this.#writes;
  }

  /**
   * Applies every write, or throws and leaves none applied. Without a card there is no record, and so no Undo and no
   * recovery. That suits a single write, and writes that are worked out again from stored data if they are interrupted.
   */
  async commit(): Promise<void> {
    await this.#make(this.#writes.filter((write) => !this.#made.has(write)));
    for (const work of this.#sequels) await Promise.resolve().then(work).catch(logError);
  }

  async #make(toMake: Write[]): Promise<unknown> {
    const old = this.#oldCard;
    const isOwnCards = (write: Write): boolean => isValuesWrite(write) && write.holder === old?.uuid;
    if (!this.#newCard && (!old || this.#writes.every(isOwnCards))) {
      for (const write of toMake) await writeKindOf(write).apply(write);
      return;
    }
    if (!this.#writes.length) return this.#postCard();
    const before = consequenceFlag.get(old);
    const card = await this.#store(toMake.length ? "pending" : "done");
    const finish = (): Promise<void> => {
      if (!this.cause.rolled) requireStillWanted();
      return retried(() => updateRecord(card, { state: "done" }));
    };
    if (toMake.length)
      await applyAll(toMake, finish, () => (this.#newCard ? card.delete() : consequenceFlag.set(card, before)));
  }

  async #postCard(more: Changes = {}): Promise<Message5e> {
    const card = await ChatMessage.create({ ...this.#newCard, ...more } as object, { keepId: true });
    return (card as Message5e | undefined) ?? refuse("undo.noCard");
  }

  async #store(state: ConsequenceRecord["state"]): Promise<Message5e> {
    const { name, by, rolled } = this.cause;
    const shared = this.#sharesUndo && !this.#newCard ? this.#oldCard : undefined;
    const record: ConsequenceRecord = {
      state,
      name,
      rolled,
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
