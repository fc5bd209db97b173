// The attacker declares non-lethal damage, the damage roll stores who it spares, and the fall reads that.
import { planAnnouncement } from "../../../core/cards/announcement";
import type { Consequence } from "../../../core/consequences/consequence";
import { defineRule } from "../../../core/rules/rule";
import { latestAttack } from "../../../dnd5e/attack-cards";
import type { Creature } from "../../../dnd5e/documents";
import { rerenderMessage } from "../../../foundry/messages";
import { t } from "../../../foundry/text";
import { hitLinks } from "../../../game/combat/hits";
import { nameAndAudienceOf } from "../../../game/creatures/names";
import { fallSteps, type FallRecord } from "../../../game/dying";
import { damageRolled, damageSteps } from "../../../game/events/damage-roll";
import { updated } from "../../../game/events/documents";
import { itemSheetRendered } from "../../../game/events/renders";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { nonLethalFlag } from "../declarations";
import { addOpenAttackButtons } from "../open-attacks";
import { applyNonLethal, knocksOut, useUpDeclaration } from "./damage";
import { addToSheet, attackButtons } from "./declaring";
import { OPTIONS } from "./options";
import { addUnfitCheckbox } from "./unfit";

function announceKnockOut(actor: Creature, { news }: FallRecord, fall: Consequence): void {
  if (!news.includes("knockedOut")) return;
  const { name, whisper } = nameAndAudienceOf(actor);
  planAnnouncement(fall, t("non-lethal.knockedOut", { name }), { whisper }, "non-lethal");
}

export const nonLethal = defineRule({
  id: "non-lethal",
  order: 80,
  sets: { coromor: true },
  options: OPTIONS,
  start(on): void {
    on(sheetBar, addToSheet);
    on(itemSheetRendered, addUnfitCheckbox);
    addOpenAttackButtons(on, attackButtons);
    on(updated("Actor"), (actor, { changes }) => {
      if (actor.isOwner && nonLethalFlag.isIn(changes)) rerenderMessage(latestAttack(actor));
    });

    on.retain(hitLinks);
    on(damageSteps.replace, applyNonLethal);
    on(damageRolled, useUpDeclaration);

    on(fallSteps.blow, ({ actor, message, knockOut }) => {
      if (knocksOut(message, actor)) knockOut();
    });
    on(fallSteps.planned, announceKnockOut);
  },
});
