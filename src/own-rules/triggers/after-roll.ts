// Fires a rule after a roll. If possible it does so just before the roll's message is created, so that the message has
// the rule's notes and reports from the start.
import { type Note, notesFlag, withNotes } from "../../core/cards/notes";
import { runGuarded } from "../../core/rules/errors";
import type { Message5e } from "../../dnd5e/documents";
import { diceSettled } from "../../game/rolls/dice-so-nice";
import { storeReports } from "../reports";
import { revokeForRoll } from "../steps";
import type { Occasion, TriggerContext } from "../vocabulary";
import { Callbacks } from "./callbacks";
import { rollIdFlag } from "./posting";

type CardOf = NonNullable<Occasion["card"]>;

/** Several rules may change the same card at once. */
const noteWrites = new foundry.utils.Semaphore(1);

async function changeNotes(card: Message5e | undefined, change: (notes: Note[]) => Note[]): Promise<void> {
  if (card?.isOwner) await noteWrites.add(() => notesFlag.set(card, change(notesFlag.get(card) ?? [])));
}

export class AfterRoll {
  readonly #callbacks = new Callbacks();
  readonly #fired = new WeakSet<object>();

  constructor(readonly listening: TriggerContext) {}

  /** `key` identifies the roll. `card` is not stored yet. */
  posting(key: object, card: Message5e, occasion: Occasion): void {
    const { rule, fire } = this.listening;
    this.#fired.add(key);
    runGuarded(rule.id, fire, {
      ...occasion,
      isSecret: occasion.isSecret || card.whisper.length > 0,
      step: rollIdFlag.get(card),
      note: (text) => void card.updateSource(withNotes(card, [{ rule: rule.id, text }])),
      whenDone: this.#callbacks.for(key),
    });
    storeReports(card, this.#callbacks.reportsFor(key));
  }

  /** If the roll has no card of its own, or shares one with other rolls, the rule is only fired now. */
  async rolled(key: object, card: CardOf, occasion: () => Occasion): Promise<void> {
    const { rule, fire } = this.listening;
    if (!this.#fired.delete(key)) {
      const note = (text: string): void =>
        void runGuarded(rule.id, async () => changeNotes(await card(), (notes) => [...notes, { rule: rule.id, text }]));
      await fire({ ...occasion(), card, note, whenDone: this.#callbacks.for(key) });
    }
    if (!this.#callbacks.has(key)) return;
    await diceSettled(await card());
    this.#callbacks.run(key, card);
  }

  /** If the new roll changes the outcome of the conditions, the rule's consequence for the old roll is undone. */
  async rerolled(replacement: Message5e, old: Occasion, occasion: Occasion): Promise<void> {
    const { rule, isSameFor } = this.listening;
    if (!rule.appliesTo(occasion.actor) || isSameFor(old, occasion)) return;
    const step = rollIdFlag.get(replacement);
    await changeNotes(replacement, (notes) => notes.filter((note) => note.rule !== rule.id));
    if (step) await runGuarded(rule.id, revokeForRoll, { rule: rule.id, step });
    await this.rolled(
      replacement,
      async () => replacement,
      () => ({ ...occasion, step }),
    );
  }
}
