const MAX_ENTRIES = 100;

/** Remembers results that are slow to make. It is emptied when it is full. */
export class ResultCache<Value> {
  readonly #values = new Map<string, Value>();

  get(key: string, create: () => Value): Value {
    const known = this.#values.get(key);
    if (known !== undefined) return known;
    if (this.#values.size >= MAX_ENTRIES) this.#values.clear();
    const value = create();
    this.#values.set(key, value);
    return value;
  }
}
