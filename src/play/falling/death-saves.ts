// Who may make a death save, and one that passes without a roll because something was pledged for it.
import { creaturesWith } from "../../dnd5e/creatures";
import { isCreature, type Creature } from "../../dnd5e/documents";
import { currentShapeOf } from "../../dnd5e/shapes";
import { Busy } from "../../foundry/busy";
import { Flag } from "../../foundry/flags";
import { messageMode } from "../../foundry/messages";
import { notify, showFailure } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { Moment, Source } from "../../rulebook/moment";
import type { On } from "../../rulebook/rule";
import { currentTurn } from "../combat/turn-record";
import { nameOf } from "../creatures/names";
import { beforeD20, type D20Test } from "../moments/d20";
import { statusChanged, updated } from "../moments/documents";
import { gmTookOver } from "../moments/world";
import { inTurn } from "../requests/request";
import { fallCard } from "./card";
import { fallOf, isDying, newsOfFall, savedInFlag } from "./record";
import { advance } from "./storing";
import { isAccountKept } from "./terms";

declare module "../../dnd5e/rolls" {
  interface ProcessConfig {
    /** A death save that answers the GM's card, which then counts it. */
    prompted?: boolean;
  }
}

export const pledgeFlag = new Flag("deathSavePledged", s.boolean(), { uncopied: true });

/** For the active GM, in line with the requests: a creature with a pledge, still set, is not dying any more. */
export const pledgeLapsed = new Moment<[actor: Creature]>();

const passing = new Busy<Creature>();

export const hasPledge = (actor: Creature): boolean => pledges.isHeld && !!pledgeFlag.get(actor);

export const mayPledge = (actor: Creature): boolean => isDying(actor) && !hasPledge(actor);

export const hasSavedThisTurn = (actor: Creature): boolean =>
  !!savedInFlag.get(actor) && savedInFlag.get(actor) === currentTurn(actor);

/** Counts the pledged save as a success, and uses the pledge up. */
export async function passPledgedSave(actor: Creature): Promise<void> {
  if (!hasPledge(actor) || !isDying(actor)) return;
  await passing.once(actor, async () => {
    const { name, whisper } = newsOfFall(actor);
    const record = await advance(actor, { type: "save", result: "success" }, pledgeFlag.change(actor, undefined));
    const lines = [t("falling.pledgedSave", { name })];
    if (record?.news.includes("stabilised") && !isAccountKept(actor)) lines.push(t("falling.stabilised", { name }));
    const text = lines.join(" ");
    await fallCard.post({ text, grave: false }, { summary: text, whisper });
  });
}

function admit({ kind, actor, config, message, refuse, cancel }: D20Test): void {
  if (kind !== "death") return;
  const name = nameOf(actor, "me");
  if (isAccountKept(actor) && !isDying(actor)) {
    notify("warn", t("falling.notDying", { name }));
    return cancel();
  }
  const isOneTooMany = !game.user.isGM && !config.prompted && hasSavedThisTurn(actor);
  if (isOneTooMany && refuse(t("falling.savedAlready", { name }), { evenForGM: true })) return;
  if (hasPledge(actor)) {
    passPledgedSave(actor).catch(showFailure);
    return cancel();
  }
  // Others have to notice that it is dying.
  if (fallOf(actor).atDoor) message.rollMode = messageMode("gm");
}

export const deathSaves = new Source((on) => on(beforeD20, admit));

function noticeLapse(changed: unknown): Promise<void> | undefined {
  if (!game.user.isActiveGM || !isCreature(changed) || !pledgeFlag.get(changed)) return undefined;
  return inTurn(async () => {
    const actor = currentShapeOf(changed);
    if (pledgeFlag.get(actor) && !isDying(actor)) await pledgeLapsed.run(actor);
  });
}

const pledges = new Source((on) => {
  on.hold(deathSaves);
  on(updated("Actor"), noticeLapse);
  on(statusChanged, noticeLapse);
  on(gmTookOver, async () => {
    for (const actor of await inTurn(() => creaturesWith(pledgeFlag))) await noticeLapse(actor);
  });
});

/** Call from the `start` of the rule that takes pledges. It needs no dying rule. */
export const honourPledges = (on: On): void => on.hold(pledges);
