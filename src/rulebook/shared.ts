import type { Listener } from "../foundry/hooks";
import type { Moment } from "./moment";
import type { On } from "./rule";

/**
 * Work that several rules need and only one should do. Each calls the result from its `start`, and whichever of them
 * has been on the longest does the work.
 */
export function shared(listen: (on: Pick<On, "hook"> & Listens) => void): (on: On) => void {
  const holders: On[] = [];
  return (on) => {
    if (holders.includes(on)) return;
    holders.push(on);
    on.stop(() => holders.splice(holders.indexOf(on), 1));
    const gate =
      <Args extends unknown[]>(listener: Listener<Args>): Listener<Args> =>
      (...args) =>
        holders[0] === on ? listener(...args) : undefined;
    const listens: Listens = (moment, listener) => on(moment, gate(listener));
    listen(
      Object.assign(listens, { hook: ((names, listener) => on.hook(names, gate(listener))) satisfies On["hook"] }),
    );
  };
}

type Listens = <Args extends unknown[]>(moment: Moment<Args>, listener: NoInfer<Listener<Args>>) => void;
