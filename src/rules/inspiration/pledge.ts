// In the pool variant, a point that is pledged before a death save makes the save succeed.
import { planAnnouncement } from "../../core/cards/announcement";
import { defineRequest, requireOwner } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { addAboveButtons } from "../../dnd5e/d20-dialog";
import { creatureAt, type Creature } from "../../dnd5e/documents";
import { rollerOf } from "../../dnd5e/rolls";
import { bindActions } from "../../foundry/actions";
import { refuse } from "../../foundry/notify";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { playerOf, pointsOf } from "../../game/creatures/inspiration";
import { nameOf } from "../../game/creatures/names";
import { audienceOfFall } from "../../game/dying";
import {
  hasPledge,
  acceptPledges,
  mayPledge,
  passPledgedSave,
  pledgeFlag,
  pledgeLapsed,
} from "../../game/dying/death-saves";
import { d20KindOf } from "../../game/events/d20";
import { rollDialogRendered } from "../../game/events/renders";
import { sheetBar } from "../../game/ui/sheet-bar";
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
    const { name, whisper } = audienceOfFall(actor);
    const pledge = stake(sender, payer, actor, pledgeFlag, true);
    await planAnnouncement(pledge, t("inspiration.pledged", { player: payer.name, name }), { whisper }).commit();
  },
});

/** Call this only inside a request. */
export const returnPledge = (actor: Creature): Promise<void> => returnStake(actor, pledgeFlag, playerOf(actor));

const canPledge = (actor: Creature): boolean => mayPledge(actor) && pointsOf(payerOf(actor, game.user)) > 0;

export function watchPledges(on: On): void {
  const buttonText = (): { label: string; hint: string } => ({
    label: t("inspiration.pledge"),
    hint: t("inspiration.pledgeHint"),
  });
  acceptPledges(on);
  on(pledgeLapsed, returnPledge);
  on(sheetBar, (actor, add) => {
    const entry = { icon: "fa-heart-pulse", place: "first" } as const;
    if (hasPledge(actor)) add({ id: "pledged", ...entry, label: t("inspiration.pledgeStands") });
    else if (canPledge(actor))
      add({ id: "pledge", ...entry, ...buttonText(), run: () => requestPledge({ actor: actor.uuid }) });
  });
  on(rollDialogRendered, (dialog, element) => {
    const actor = creatureAt(rollerOf(dialog.config)?.uuid);
    if (!actor || d20KindOf(dialog.config) !== "death" || !canPledge(actor)) return;
    const pledge = async (): Promise<void> => {
      await requestPledge({ actor: actor.uuid });
      await dialog.close();
      await passPledgedSave(actor);
    };
    addAboveButtons(
      element,
      markAsAdded(bindActions(spendTemplate({ action: "pledge", ...buttonText() }), { pledge })),
    );
  });
}
