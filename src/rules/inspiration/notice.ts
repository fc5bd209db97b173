import { logError } from "../../foundry/notify";
import type { RuleId } from "../../rulebook/sets";
import { Card } from "../../table/cards";

const noticeCard = new Card<{ rule: RuleId; text: string }>({
  kind: "inspirationNotice",
  rule: ({ rule }) => rule,
  icon: "fa-star",
  template: "inspiration/notice",
  view: ({ text }) => ({ text }),
});

/** Tells the table what became of a point. What has been done stands even if the card cannot be posted. */
export async function announce(text: string, rule: RuleId = "inspiration"): Promise<void> {
  await noticeCard.post({ rule, text }, { summary: text }).catch(logError);
}
