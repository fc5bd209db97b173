// A point of the pool passes a death save, if it is pledged before the roll.
import { creatureAt, type Creature } from "../../dnd5e/documents";
import { addAboveButtons } from "../../dnd5e/d20-dialog";
import { rollerOf } from "../../dnd5e/rolls";
import { bindActions } from "../../foundry/actions";
import { refuse } from "../../foundry/notify";
import { mark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import type { On } from "../../rulebook/rule";
import { d20KindOf } from "../../play/moments/d20";
import {
  hasPledge,
  honourPledges,
  mayPledge,
  passPledgedSave,
  pledgeDeathSave,
  pledgeFlag,
} from "../../play/falling/death-saves";
import { pointsOf, spendPoint } from "../../play/creatures/inspiration";
import { rollDialogDrawn } from "../../play/moments/renders";
import { defineRequest, requireOwner } from "../../play/requests/request";
import { sheetBar } from "../../play/interface/sheet-bar";
import { tell } from "./notice";
import { payerOf, requireVariant } from "./points";

const spendTemplate = template("inspiration/spend");

export const requestPledge = defineRequest<{ actor: string }>({
  name: "pledgeInspiration",
  rule: "inspiration",
  worksWithoutGM: true,
  async run({ actor: uuid }, sender) {
    requireVariant("pool");
    const actor = requireOwner(sender, creatureAt(uuid));
    const payer = payerOf(actor, sender) ?? refuse("inspiration.noPlayer");
    if (!mayPledge(actor)) refuse("inspiration.noSaveToPass", { name: actor.name });
    await spendPoint(payer, { uuid, path: pledgeFlag.path }, () => pledgeDeathSave(actor));
    await tell(t("inspiration.pledged", { player: payer.name, name: actor.name }));
  },
});

const canPledge = (actor: Creature): boolean => mayPledge(actor) && pointsOf(payerOf(actor, game.user)) > 0;

export function offerPledges(on: On): void {
  const offer = (): { label: string; hint: string } => ({
    label: t("inspiration.pledge"),
    hint: t("inspiration.pledgeHint"),
  });
  honourPledges(on);
  on(sheetBar, (actor, add) => {
    const icon = "fa-heart-pulse";
    if (hasPledge(actor)) add({ id: "pledged", icon, label: t("inspiration.pledgeStands") });
    else if (canPledge(actor)) add({ id: "pledge", icon, ...offer(), run: () => requestPledge({ actor: actor.uuid }) });
  });
  on(rollDialogDrawn, (dialog, element) => {
    const actor = creatureAt(rollerOf(dialog.config)?.uuid);
    if (!actor || d20KindOf(dialog.config) !== "death" || !canPledge(actor)) return;
    const pledge = async (): Promise<void> => {
      await requestPledge({ actor: actor.uuid });
      await dialog.close();
      await passPledgedSave(actor);
    };
    addAboveButtons(element, mark(bindActions(spendTemplate({ action: "pledge", ...offer() }), { pledge })));
  });
}
