// Foundry and dnd5e start a lot of work they never await. This counts it, so a test can wait for quiet.

const running = new Set();

export const pendingCount = () => running.size;

/** A client that has left the world will never finish what it started. */
export const abandonPending = () => running.clear();

/** Wrap an async function so that `settle` waits for its calls. */
export function track(fn) {
  return async function (...args) {
    const call = {};
    running.add(call);
    try {
      return await fn.apply(this, args);
    } finally {
      running.delete(call);
    }
  };
}

/** Resolves once `count` has found no work in flight for a few turns of the event loop. */
export async function settle({ timeout = 10000, count = pendingCount, defer = setTimeout } = {}) {
  const deadline = Date.now() + timeout;
  for (let quiet = 0; quiet < 3; quiet = count() ? 0 : quiet + 1) {
    if (count() && Date.now() > deadline) throw new Error(`${count()} operation(s) never finished; is a dialog open?`);
    await new Promise((resolve) => defer(resolve));
  }
}
