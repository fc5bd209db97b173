// An attacker declares (declaring.ts), the damage roll records whom it spares (blow.ts), and a fall reads that record.
import { latestAttack } from "../../../dnd5e/attack-cards";
import type { Creature } from "../../../dnd5e/documents";
import { redrawMessage } from "../../../foundry/messages";
import { t } from "../../../foundry/text";
import { announceIn } from "../../../play/cards/announcement";
import { hitLinks } from "../../../play/combat/hits";
import type { Consequence } from "../../../play/consequences/consequence";
import { newsOf } from "../../../play/creatures/names";
import { fallSteps, type FallRecord } from "../../../play/falling";
import { sheetBar } from "../../../play/interface/sheet-bar";
import { damageRolled, damageSteps } from "../../../play/moments/damage-roll";
import { updated } from "../../../play/moments/documents";
import { itemSheetDrawn } from "../../../play/moments/renders";
import { defineRule } from "../../../rulebook/rule";
import { mercyFlag } from "../declarations";
import { offerOnOpenAttacks } from "../open-attacks";
import { holdBack, spares, useUpDeclaration } from "./blow";
import { addToSheet, offersOn } from "./declaring";
import { OPTIONS } from "./options";
import { offerUnfit } from "./unfit";

function tellKnockOut(actor: Creature, { news }: FallRecord, fall: Consequence): void {
  if (!news.includes("knockedOut")) return;
  const { name, whisper } = newsOf(actor);
  announceIn(fall, t("non-lethal.knockedOut", { name }), { whisper }, "non-lethal");
}

export const nonLethal = defineRule({
  id: "non-lethal",
  order: 80,
  sets: { coromor: true },
  options: OPTIONS,
  words: ({ meleeOnly, criticalsKill, rageKills }) => ({
    blow: t(meleeOnly ? "non-lethal.meleeBlow" : "non-lethal.anyBlow"),
    able: t(rageKills ? "non-lethal.mustBeCalm" : "non-lethal.mustBeAble"),
    criticalLine: criticalsKill ? t("non-lethal.critical") : "",
    meleeLine: t(meleeOnly ? "non-lethal.meleeAlone" : "non-lethal.anyDamage"),
  }),
  start(on): void {
    on(sheetBar, addToSheet);
    on(itemSheetDrawn, offerUnfit);
    offerOnOpenAttacks(on, offersOn);
    on(updated("Actor"), (actor, { changes }) => {
      if (actor.isOwner && mercyFlag.isIn(changes)) redrawMessage(latestAttack(actor));
    });

    on.hold(hitLinks);
    on(damageSteps.replace, holdBack);
    on(damageRolled, useUpDeclaration);

    on(fallSteps.blow, ({ actor, message, knockOut }) => {
      if (spares(message, actor)) knockOut();
    });
    on(fallSteps.planned, tellKnockOut);
  },
});
