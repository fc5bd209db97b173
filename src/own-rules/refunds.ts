// Undoing a rule refunds its cost, so a player may not undo it once they could have used its benefit.
import { undoableWritesOn } from "../core/consequences/finding";
import type { UndoContext } from "../core/consequences/undo-extensions";
import { isExistenceWrite } from "../core/consequences/writes/existence";
import type { Write } from "../core/consequences/writes/kind";
import { type Target, targetAt } from "../dnd5e/documents";
import { currentFormOf } from "../dnd5e/transformation";
import { Flag } from "../foundry/flags";
import { recentMessages } from "../foundry/message-index";
import * as s from "../foundry/schema";
import { t } from "../foundry/text";
import { isStatusWrite } from "../game/actions/writes";
import { tokenOf } from "../game/grid/tokens";
import { runningClauses } from "./planning";

/** Set on a timed change of speed, to the token's position when the effect was given. */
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

/** Any roll since then may have been changed by the effect, whether it was made by the creature or against it. */
export function blockReasonToRefund({ card, record, user }: UndoContext): string | undefined {
  const writes = !user.isGM && runningClauses.has(record.rule ?? "") ? undoableWritesOn(card) : [];
  if (!writes.some(changesEffects)) return undefined;
  const cards = recentMessages();
  const hasRolled = cards.slice(cards.indexOf(card) + 1).some(({ rolls }) => rolls.length);
  return hasRolled || writes.some(hasMovedWith) ? t("own.benefitUsed") : undefined;
}
