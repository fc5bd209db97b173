import { defineRequest, requireGM } from "../../core/requests";
import { creatureAt } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { storeFallEvent } from "./pending-steps";
import { fallRecordOf, isDying } from "./record";

/** If hit points were simply set to 0, the damage is a guess. Returns it while the GM can still correct it. */
export function guessedDamage(uuid: string, step: string): { amount: number; least: number } | undefined {
  const actor = creatureAt(uuid);
  const { blow, fellIn } = (actor && isDying(actor) && fallRecordOf(actor)) || {};
  return blow?.isGuess && fellIn === step ? { amount: blow.amount, least: blow.amount - blow.excess } : undefined;
}

export const correctDamage = defineRequest({
  name: "correctDamage",
  schema: s.object({ actor: s.string(), step: s.string(), amount: s.integer() }),
  async run({ actor: uuid, step, amount }, sender) {
    requireGM(sender);
    const actor = creatureAt(uuid) ?? refuse("request.gone");
    const { least } = guessedDamage(uuid, step) ?? refuse("falling.tooLate");
    if (amount < least) refuse("falling.tooLittle", { least });
    await storeFallEvent(actor, { type: "correct", amount, excess: amount - least });
  },
});
