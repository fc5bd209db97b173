// A point that has been paid, and waits on a creature for its roll: one declared, or pledged for a death save.
import { planAnnouncement } from "../../core/cards/announcement";
import { Consequence } from "../../core/consequences/consequence";
import { findConsequence } from "../../core/consequences/finding";
import { MARKED_UNDONE, writesOn } from "../../core/consequences/record";
import type { Undoing } from "../../core/consequences/undo";
import type { Write } from "../../core/consequences/writes/kind";
import { holderAt, isValuesWrite, storedAt } from "../../core/consequences/writes/values";
import type { Sender } from "../../core/requests";
import type { Creature } from "../../dnd5e/documents";
import { originalOf } from "../../dnd5e/transformation";
import type { Flag } from "../../foundry/flags";
import { t } from "../../foundry/text";
import { changePoints, pointsFlag, type PlayerUser } from "../../game/creatures/inspiration";
import { spendPoint } from "./points";

const NAME = "stake";

/** The document on which a write sets a flag. */
function holderOf(write: Write, { path }: Flag<unknown>): string | undefined {
  return isValuesWrite(write) && write.values.some((value) => value.path === path) ? write.holder : undefined;
}

/** Plans paying a point and marking the creature, in its own shape, where Undo finds it whatever shape it takes. */
export function stake<Value>(
  by: Sender,
  payer: PlayerUser,
  actor: Creature,
  flag: Flag<Value>,
  value: Value,
): Consequence {
  const consequence = new Consequence("inspiration", { by, name: NAME });
  return spendPoint(consequence, payer).setFlag(originalOf(actor), flag, value);
}

/** Gives a point back to whoever paid, or, if the card of that is gone, to `otherwise`. Only inside a request. */
export async function returnStake(
  actor: Creature,
  flag: Flag<unknown>,
  otherwise: PlayerUser | undefined,
): Promise<void> {
  const original = originalOf(actor);
  if (!flag.get(original)) return;
  const card = findConsequence(NAME, (write) => holderOf(write, flag) === original.uuid);
  const paidBy = card ? writesOn(card).map((write) => holderOf(write, pointsFlag)) : [];
  const payer = game.users.find(({ uuid }) => paidBy.includes(uuid)) ?? otherwise;
  const refund = new Consequence("inspiration").setFlag(original, flag, undefined);
  if (payer) {
    changePoints(refund, payer, 1);
    // Its own Undo would give the point a second time.
    if (card?.isOwner) refund.update(card, MARKED_UNDONE, { isMinor: true });
    planAnnouncement(refund, t("inspiration.returned", { player: payer.name }), {
      whisper: card?.whisper.flatMap((id) => id ?? []),
    });
  }
  await refund.commit();
}

/** Once the roll has been made, only the GM can give the point back. */
export function stakeBlockReason({ card, record, user }: Undoing): string | undefined {
  if (record.name !== NAME || user.isGM) return undefined;
  const marks = writesOn(card)
    .filter(isValuesWrite)
    .filter((write) => !holderOf(write, pointsFlag));
  const isUsed = marks.some(({ holder, values }) => values.some(({ path }) => !storedAt(holderAt(holder), path)));
  return isUsed ? t("undo.rolled") : undefined;
}
