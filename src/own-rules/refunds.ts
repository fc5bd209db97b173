// A player who undoes a rule gets its price back, so they may not once they can have had the benefit.
import { undoableWritesOn } from "../core/consequences/finding";
import type { Undoing } from "../core/consequences/undo";
import { isExistenceWrite } from "../core/consequences/writes/existence";
import type { Write } from "../core/consequences/writes/kind";
import { targetAt, type Target } from "../dnd5e/documents";
import { currentFormOf } from "../dnd5e/transformation";
import { Flag } from "../foundry/flags";
import { recentMessages } from "../foundry/message-index";
import * as s from "../foundry/schema";
import { t } from "../foundry/text";
import { isStatusWrite } from "../game/actions/writes";
import { tokenOf } from "../game/grid/tokens";
import { runningClauses } from "./planning";

/** On a timed change of speed: where the creature's token stood when it was given. */
export const givenAtFlag = new Flag("givenAt", s.string());

export function positionOf(actor: Target): string {
  const token = tokenOf(actor);
  return [token?.x, token?.y, token?.elevation].join();
}

function hasMovedWith(write: Write): boolean {
  const givenAt = isExistenceWrite(write) && givenAtFlag.get(foundry.utils.expandObject(write.data));
  const actor = givenAt && targetAt(write.parent);
  return !!actor && positionOf(currentFormOf(actor)) !== givenAt;
}

const changesEffects = (write: Write): boolean =>
  isStatusWrite(write) || (isExistenceWrite(write) && write.type === "ActiveEffect");

/** Any roll may have been changed by an effect: the creature's own, or one that was made against it. */
export function blockReasonToRefund({ card, record, user }: Undoing): string | undefined {
  const writes = !user.isGM && runningClauses.has(record.rule ?? "") ? undoableWritesOn(card) : [];
  if (!writes.some(changesEffects)) return undefined;
  const cards = recentMessages();
  const hasRolled = cards.slice(cards.indexOf(card) + 1).some(({ rolls }) => rolls.length);
  return hasRolled || writes.some(hasMovedWith) ? t("own.benefitUsed") : undefined;
}
