// A point of the pool passes a death save, if it is pledged before the roll.
import { creatureAt, type Creature } from "../../dnd5e/documents";
import { addAboveButtons } from "../../dnd5e/d20-dialog";
import { rollerOf } from "../../dnd5e/rolls";
import { bindActions } from "../../foundry/actions";
import { refuse } from "../../foundry/notify";
import { mark } from "../../foundry/redraw";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import type { On } from "../../rulebook/rule";
import { d20KindOf } from "../../play/moments/d20";
import {
  hasPledge,
  honourPledges,
  mayPledge,
  passPledgedSave,
  pledgeFlag,
  pledgeLapsed,
} from "../../play/falling/death-saves";
import { announceIn } from "../../play/cards/announcement";
import { playerOf, pointsOf } from "../../play/creatures/inspiration";
import { nameOf } from "../../play/creatures/names";
import { newsOfFall } from "../../play/falling";
import { rollDialogDrawn } from "../../play/moments/renders";
import { defineRequest, requireOwner } from "../../play/requests/request";
import { sheetBar } from "../../play/interface/sheet-bar";
import { options } from "./options";
import { payerOf, requireVariant } from "./points";
import { returnStake, stake } from "./staked";

const spendTemplate = template("inspiration/spend");

export const requestPledge = defineRequest({
  schema: s.object({ actor: s.string() }),
  name: "pledgeInspiration",
  rule: "inspiration",
  worksWithoutGM: true,
  async run({ actor: uuid }, sender) {
    requireVariant("pool", options().deathSaves);
    const actor = requireOwner(sender, creatureAt(uuid));
    const payer = payerOf(actor, sender) ?? refuse("inspiration.noPlayer");
    if (!mayPledge(actor)) refuse("inspiration.noSaveToPass", { name: nameOf(actor, "owners") });
    const { name, whisper } = newsOfFall(actor);
    const pledge = stake(sender, payer, actor, pledgeFlag, true);
    await announceIn(pledge, t("inspiration.pledged", { player: payer.name, name }), { whisper }).enact();
  },
});

/** Only inside a request. */
export const returnPledge = (actor: Creature): Promise<void> => returnStake(actor, pledgeFlag, playerOf(actor));

const canPledge = (actor: Creature): boolean => mayPledge(actor) && pointsOf(payerOf(actor, game.user)) > 0;

export function offerPledges(on: On): void {
  const offer = (): { label: string; hint: string } => ({
    label: t("inspiration.pledge"),
    hint: t("inspiration.pledgeHint"),
  });
  honourPledges(on);
  on(pledgeLapsed, returnPledge);
  on(sheetBar, (actor, add) => {
    const entry = { icon: "fa-heart-pulse", place: "first" } as const;
    if (hasPledge(actor)) add({ id: "pledged", ...entry, label: t("inspiration.pledgeStands") });
    else if (canPledge(actor))
      add({ id: "pledge", ...entry, ...offer(), run: () => requestPledge({ actor: actor.uuid }) });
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
