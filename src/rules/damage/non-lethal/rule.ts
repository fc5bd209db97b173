// An attacker declares (declaring.ts), the damage roll records whom it spares (blow.ts), and a fall reads that record.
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
import { mercyFlag } from "../declarations";
import { offerOnOpenAttacks } from "../open-attacks";
import { holdBack, spares, useUpDeclaration } from "./blow";
import { addToSheet, offersOn } from "./declaring";
import { OPTIONS } from "./options";
import { offerUnfit } from "./unfit";

function tellKnockOut(actor: Creature, { news }: FallRecord, fall: Consequence): void {
  if (!news.includes("knockedOut")) return;
  const { name, whisper } = nameAndAudienceOf(actor);
  planAnnouncement(fall, t("non-lethal.knockedOut", { name }), { whisper }, "non-lethal");
}

export const nonLethal = defineRule({
  id: "non-lethal",
  order: 80,
  sets: { coromor: true },
  options: OPTIONS,
  textData: ({ meleeOnly, criticalsKill, rageKills }) => ({
    blow: t(meleeOnly ? "non-lethal.meleeBlow" : "non-lethal.anyBlow"),
    able: t(rageKills ? "non-lethal.mustBeCalm" : "non-lethal.mustBeAble"),
    criticalLine: criticalsKill ? t("non-lethal.critical") : "",
    meleeLine: t(meleeOnly ? "non-lethal.meleeAlone" : "non-lethal.anyDamage"),
  }),
  start(on): void {
    on(sheetBar, addToSheet);
    on(itemSheetRendered, offerUnfit);
    offerOnOpenAttacks(on, offersOn);
    on(updated("Actor"), (actor, { changes }) => {
      if (actor.isOwner && mercyFlag.isIn(changes)) rerenderMessage(latestAttack(actor));
    });

    on.retain(hitLinks);
    on(damageSteps.replace, holdBack);
    on(damageRolled, useUpDeclaration);

    on(fallSteps.blow, ({ actor, message, knockOut }) => {
      if (spares(message, actor)) knockOut();
    });
    on(fallSteps.planned, tellKnockOut);
  },
});
