import { Source, type Listens } from "./moment";
import type { On } from "./rule";

/** TRANSITIONAL: use a `Source` and `on.hold`. */
export function shared(attach: (on: Listens) => void): (on: On) => void {
  const source = new Source(attach);
  return (on) => on.hold(source);
}
