// Shows on the desk's button how many roll requests and approvals are waiting for the GM.
import { pendingApprovals } from "../core/cards/approval-card";
import { isCard } from "../core/cards/card";
import { changesTo, listen } from "../foundry/hooks";
import { t } from "../foundry/text";
import { pendingRollRequests } from "../game/rolls/roll-requests";

export const DESK_TOOL = "houseRulesDesk";

function showCount(): void {
  const button = game.user.isGM && ui.controls?.element?.querySelector<HTMLElement>(`[data-tool="${DESK_TOOL}"]`);
  if (!button) return;
  const count = pendingRollRequests().length + pendingApprovals().length;
  if (count) button.dataset.hrCount = String(count);
  else delete button.dataset.hrCount;
  button.setAttribute("aria-label", count ? t("desk.withWaiting", { count }) : t("desk.title"));
}

export function countOnDeskButton(): void {
  listen("renderSceneControls", showCount);
  listen(changesTo("ChatMessage"), (...[message]) => isCard(message) && showCount());
}
