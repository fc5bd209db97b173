// A stake is a point that has been paid for a creature's next roll: a declaration, or a pledge for a death save.
import { planAnnouncement } from "../../core/cards/announcement";
import { Consequence } from "../../core/consequences/consequence";
import { findConsequence } from "../../core/consequences/finding";
import { writesOn } from "../../core/consequences/record";
import { undoAsRule } from "../../core/consequences/undo";
import type { UndoContext } from "../../core/consequences/undo-extensions";
import type { Write } from "../../core/consequences/writes/kind";
import { isValuesWrite, storedAt, writeTargetAt } from "../../core/consequences/writes/values";
import type { Sender } from "../../core/requests";
import type { Creature } from "../../dnd5e/documents";
import { originalOf } from "../../dnd5e/transformation";
import type { Flag } from "../../foundry/flags";
import { Refusal } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { changePoints, type PlayerUser, pointsFlag, syncInspiration } from "../../game/creatures/inspiration";
import { spendPoint } from "./points";

const NAME = "stake";

/** Returns the UUID of the document on which a write sets this flag. */
function flaggedUuid(write: Write, { path }: Flag<unknown>): string | undefined {
  return isValuesWrite(write) && write.values.some((value) => value.path === path) ? write.holder : undefined;
}

/** Spends a point and flags the original actor, where Undo finds the flag even after a transformation. */
export function stake<T>(by: Sender, payer: PlayerUser, actor: Creature, flag: Flag<T>, value: T): Consequence {
  const consequence = new Consequence("inspiration", { by, name: NAME });
  return spendPoint(consequence, payer).setFlag(originalOf(actor), flag, value);
}

/** Refunds the player who paid, or `fallback` if the stake's card is gone. Call this only inside a request. */
export async function returnStake(actor: Creature, flag: Flag<unknown>, fallback?: PlayerUser): Promise<void> {
  const original = originalOf(actor);
  if (!flag.get(original)) return;
  const card = findConsequence(NAME, (write) => flaggedUuid(write, flag) === original.uuid);
  const paidBy = card ? writesOn(card).map((write) => flaggedUuid(write, pointsFlag)) : [];
  const payer = game.users.find(({ uuid }) => paidBy.includes(uuid)) ?? fallback;
  await undoAsRule(card).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
  // The flag is still set if the card is gone, is not this user's to change, or could not be undone.
  const refund = new Consequence("inspiration").setFlag(original, flag, undefined);
  if (payer) {
    if (flag.get(original)) changePoints(refund, payer, 1);
    else await syncInspiration(payer);
    const whisper = card?.whisper.flatMap((id) => id ?? []);
    planAnnouncement(refund, t("inspiration.returned", { player: payer.name }), { whisper });
  }
  await refund.commit();
}

/** After the roll, only a GM can undo the stake. */
export function stakeBlockReason({ card, record, user }: UndoContext): string | undefined {
  if (record.name !== NAME || user.isGM) return undefined;
  const flagWrites = writesOn(card)
    .filter(isValuesWrite)
    .filter((write) => !flaggedUuid(write, pointsFlag));
  const isUsed = flagWrites.some(({ holder, values }) =>
    values.some(({ path }) => !storedAt(writeTargetAt(holder), path)),
  );
  return isUsed ? t("undo.rolled") : undefined;
}
