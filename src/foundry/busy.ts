/** Keeps a second click from starting work that is still under way on this client. */
export class Busy<Key> {
  readonly #keys = new Set<Key>();

  /** Resolves to undefined at once if work for this key is under way. */
  async once<Result>(key: Key, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.#keys.has(key)) return undefined;
    this.#keys.add(key);
    try {
      return await work();
    } finally {
      this.#keys.delete(key);
    }
  }
}
