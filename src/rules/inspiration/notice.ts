import { logError } from "../../foundry/notify";
import type { RuleId } from "../../rulebook/rule";
import { announce } from "../../play/cards/announcement";

/** Tells the table what became of a point. What has been done stands even if the card cannot be posted. */
export const tell = (text: string, rule: RuleId = "inspiration"): Promise<unknown> =>
  announce(rule, text).catch(logError);
