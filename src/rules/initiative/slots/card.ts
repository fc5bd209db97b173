// Players claim their open slot on this chat card. A combat has at most one, at the end of the chat.
import { Card } from "../../../core/cards/card";
import { dataOf } from "../../../foundry/actions";
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { boardOf } from "./board";
import { slotOptions } from "./options";
import { openSlotView } from "./view";

let claim: (combatant: Combatant5e) => Promise<void>;

export function claimSlotsWith(fill: typeof claim): void {
  claim = fill;
}

export const slotCard = new Card<{ combat: string }>({
  kind: "slot",
  schema: s.object({ combat: s.string() }),
  rule: "initiative-slots",
  icon: "fa-list-ol",
  template: "initiative/slot-card",
  view({ combat: id }) {
    const combat = game.combats.get(id);
    return { open: combat && openSlotView(combat, boardOf(combat)) };
  },
  actions: ({ combat }) => ({
    claim(button) {
      const combatant = game.combats.get(combat)?.combatants.get(dataOf(button, "candidate"));
      return combatant && claim(combatant);
    },
  }),
});

/** Posts the card when a players' slot is open, and deletes it when none is. */
export async function updateSlotCard(
  combat: Combat5e,
  wanted = !!slotOptions().chatCard && boardOf(combat).open?.slot.side === "players",
): Promise<void> {
  const posted = slotCard.all().filter((message) => slotCard.read(message)?.combat === combat.id);
  if (wanted && !posted.length)
    await slotCard.post({ combat: combat.id ?? "" }, { summary: t("initiative-slots.summaryLine") });
  if (!wanted) for (const message of posted) await message.delete();
}
