/** Ignores a second click while the work that the first one started is still running on this client. */
export class DoubleClickGuard<Key> {
  readonly #keys = new Set<Key>();

  async run<Result>(key: Key, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.#keys.has(key)) return undefined;
    this.#keys.add(key);
    try {
      return await work();
    } finally {
      this.#keys.delete(key);
    }
  }
}
