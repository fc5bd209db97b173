// Timing in CPU time, which other programs on the machine disturb less than the clock.

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** In milliseconds. */
export async function cpuTime(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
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
