// What the benchmark measures with. Times are CPU time, which other programs on the machine disturb less than the clock.
import { setTimeout } from "node:timers/promises";

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** In milliseconds. */
export async function cpuTime(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Collects garbage, and waits for the threads that sweep it, as their CPU time would count towards what comes next. */
export async function collectGarbage() {
  globalThis.gc();
  while ((await cpuTime(() => setTimeout(50))) > 5);
}

/** Times two things in short alternating pairs, after warming both up. `ratio` is the median of the pairs' ratios. */
export async function compare(base, other, { pairs = 101, warmUp = 30, between } = {}) {
  const times = [];
  for (let index = -warmUp; index < pairs; index++) {
    await between?.();
    const [first, second] = index % 2 ? [base, other] : [other, base];
    const pair = [await cpuTime(first), await cpuTime(second)];
    if (index >= 0) times.push(index % 2 ? pair : pair.reverse());
  }
  return {
    base: median(times.map(([a]) => a)),
    other: median(times.map(([, b]) => b)),
    ratio: median(times.map(([a, b]) => b / a)),
  };
}

export const repeat = (count, work) => async () => {
  for (let index = 0; index < count; index++) await work();
};

export const ms = (time) => `${Number(time.toPrecision(3))} ms`;
export const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

export async function writesOf(table, work) {
  table.world.writes.length = 0;
  await work();
  return table.world.writes.length;
}

/** Has the clients join again over a line that counts. Returns a function that tells the bytes they send during some work. */
export async function meterLine(table) {
  const { world, online } = table;
  const connect = world.connect.bind(world);
  let bytes = 0;
  world.connect = (...args) => {
    const connection = connect(...args);
    const { send } = connection;
    connection.send = (json) => {
      bytes += Buffer.byteLength(json);
      return send(json);
    };
    return connection;
  };
  for (const seat of online) {
    seat.disconnect();
    await seat.join();
  }
  return async (work) => {
    bytes = 0;
    await work();
    await table.settle();
    return bytes;
  };
}

/** A figure from a client that has failed means nothing. */
export function finish(...tables) {
  for (const table of tables) {
    const [error] = table.takeErrors();
    if (error) throw error;
    for (const seat of Object.values(table.seats)) seat.discard();
  }
}
