// The world changes only once what set a rule off has really happened, and its dice have landed.
import { update } from "../../foundry/flags";
import { withNotes } from "../../play/cards/notes";
import { diceSettled } from "../../play/dice/settled";
import { attempt } from "../../rulebook/faults";
import type { Occasion } from "../vocabulary";

type CardOf = NonNullable<Occasion["card"]>;

/** Work that waits for a roll or a use, which can still be called off in its dialog. */
export class Sequels<Given extends unknown[] = [card?: CardOf]> {
  readonly #waiting = new WeakMap<object, ((...given: Given) => unknown)[]>();

  /** An occasion's `whenDone`. */
  for(key: object): (work: (...given: Given) => unknown) => void {
    return (work) => void this.#waiting.set(key, [...(this.#waiting.get(key) ?? []), work]);
  }

  forget(key: object): void {
    this.#waiting.delete(key);
  }

  run(key: object, ...given: Given): void {
    for (const work of this.#waiting.get(key) ?? []) work(...given);
    this.forget(key);
  }
}

/** Several rules may add to one card at once. */
const noteWrites = new foundry.utils.Semaphore(1);

/** What an occasion has of a roll that has fallen. */
export function afterRoll(rule: string, card: CardOf): Pick<Occasion, "card" | "note" | "whenDone"> {
  const addNote = async (text: string): Promise<void> => {
    const message = await card();
    if (message?.isOwner) await noteWrites.add(() => update(message, withNotes(message, [{ rule, text }])));
  };
  return {
    card,
    note: (text) => void attempt(rule, () => addNote(text)),
    whenDone: (work) => void attempt(rule, async () => diceSettled(await card()).then(() => work())),
  };
}
