import type { MessageConfig } from "../../dnd5e/rolls";
import { storeReports, type TriggerReport } from "../reports";
import type { Occasion } from "../vocabulary";
import { whenPosting } from "./posting";

type CardOf = NonNullable<Occasion["card"]>;

/** Callbacks that wait until a roll or an item use has really happened, because its dialog can still be cancelled. */
export class Callbacks<Given extends unknown[] = [card?: CardOf]> {
  readonly #waiting = new WeakMap<object, { work: (...given: Given) => unknown; report?: TriggerReport }[]>();

  for(key: object): (work: (...given: Given) => unknown, report?: TriggerReport) => void {
    return (work, report) => void this.#waiting.set(key, [...(this.#waiting.get(key) ?? []), { work, report }]);
  }

  has(key: object): boolean {
    return this.#waiting.has(key);
  }

  reportsFor(key: object): TriggerReport[] {
    return this.#waiting.get(key)?.flatMap(({ report }) => report ?? []) ?? [];
  }

  /** Stores the waiting reports on the message that this configuration will create. */
  storeOn(key: object, message: MessageConfig): void {
    const reports = this.reportsFor(key);
    if (reports.length) whenPosting(message, (card) => storeReports(card, reports));
  }

  forget(key: object): void {
    this.#waiting.delete(key);
  }

  async run(key: object, ...given: Given): Promise<void> {
    const waiting = this.#waiting.get(key);
    if (!waiting) return;
    this.forget(key);
    await Promise.all(waiting.map(({ work }) => work(...given)));
  }
}
