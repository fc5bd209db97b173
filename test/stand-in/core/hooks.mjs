// The Hooks event bus. As in Foundry, a listener that throws is reported and the rest still run.

/** Every error the core swallowed, so a test can insist there were none. */
export const errors = [];

export class Hooks {
  static events = {};
  static #nextId = 1;

  static on(hook, fn, { once = false } = {}) {
    const id = Hooks.#nextId++;
    (Hooks.events[hook] ??= []).push({ hook, id, fn, once });
    return id;
  }

  static once(hook, fn) {
    return Hooks.on(hook, fn, { once: true });
  }

  static off(hook, fnOrId) {
    Hooks.events[hook]?.findSplice((entry) => [entry.id, entry.fn].includes(fnOrId));
  }

  /** Stops at, and returns, the first `false`. */
  static call(hook, ...args) {
    return [...(Hooks.events[hook] ?? [])].every((entry) => Hooks.#run(entry, args) !== false);
  }

  static callAll(hook, ...args) {
    for (const entry of [...(Hooks.events[hook] ?? [])]) Hooks.#run(entry, args);
    return true;
  }

  static #run({ hook, id, fn, once }, args) {
    if (once) Hooks.off(hook, id);
    try {
      return fn(...args);
    } catch (error) {
      if (hook === "error") throw error;
      Hooks.onError(`Hooks: ${hook}`, error, { log: "error" });
    }
  }

  static onError(location, error, { msg = "", log, notify, ...data } = {}) {
    errors.push(error);
    if (log) console[log](location, msg, error);
    if (notify) ui.notifications[notify](msg || error.message);
    Hooks.callAll("error", location, error, data);
  }
}
