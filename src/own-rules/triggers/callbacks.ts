// The world changes only once what set a rule off has really happened, and its dice have landed.
import type { MessageConfig } from "../../dnd5e/rolls";
import { storeReports, type TriggerReport } from "../reports";
import type { Occasion } from "../vocabulary";
import { whenPosting } from "./posting";

type CardOf = NonNullable<Occasion["card"]>;

/** Work that waits for a roll or a use, which can still be called off in its dialog. */
export class Callbacks<Given extends unknown[] = [card?: CardOf]> {
  readonly #waiting = new WeakMap<object, { work: (...given: Given) => unknown; report?: TriggerReport }[]>();

  /** An occasion's `whenDone`. */
  for(key: object): (work: (...given: Given) => unknown, report?: TriggerReport) => void {
    return (work, report) => void this.#waiting.set(key, [...(this.#waiting.get(key) ?? []), { work, report }]);
  }

  has(key: object): boolean {
    return this.#waiting.has(key);
  }

  reportsFor(key: object): TriggerReport[] {
    return this.#waiting.get(key)?.flatMap(({ report }) => report ?? []) ?? [];
  }

  /** Stores the waiting reports on the card that this configuration will post. */
  storeOn(key: object, message: MessageConfig): void {
    const reports = this.reportsFor(key);
    if (reports.length) whenPosting(message, (card) => storeReports(card, reports));
  }

  forget(key: object): void {
    this.#waiting.delete(key);
  }

  run(key: object, ...given: Given): void {
    const waiting = this.#waiting.get(key) ?? [];
    this.forget(key);
    for (const { work } of waiting) work(...given);
  }
}
