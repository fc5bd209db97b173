// Marks a roll that has been replaced. This also works after the rule that replaced it is switched off.
import { replacedByFlag } from "../../dnd5e/attack-cards";
import { removeDamageTray } from "../../dnd5e/damage";
import type { Message5e } from "../../dnd5e/documents";
import { strikeThroughDamage } from "../../dnd5e/merging";
import { bodyOf, messageKindOf } from "../../dnd5e/messages";
import { t } from "../../foundry/text";
import { renderNotes } from "./notes";

export function showIfReplaced(message: Message5e, card: HTMLElement): void {
  const rule = replacedByFlag.get(message);
  if (!rule) return;
  const kind = messageKindOf(message);
  card.classList.add("hr-replaced");
  if (kind === "usage") strikeThroughDamage(card);
  removeDamageTray(card);
  bodyOf(card).append(renderNotes([{ rule, text: t(kind === "damage" ? "replaced.damage" : "replaced.roll") }]));
}
