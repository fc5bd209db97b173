// Decides who may roll a death save. A pledge, such as a point of inspiration, passes the next save without a roll.
import { GameEvent, Subscription } from "../../core/events";
import { enqueue } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { creaturesWith } from "../../dnd5e/creatures";
import { isCreature, type Creature } from "../../dnd5e/documents";
import { currentFormOf } from "../../dnd5e/transformation";
import { DoubleClickGuard } from "../../foundry/double-click-guard";
import { Flag } from "../../foundry/flags";
import { messageMode } from "../../foundry/messages";
import { notify, showFailure } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { currentTurn } from "../combat/turn-record";
import { nameOf } from "../creatures/names";
import { beforeD20, type D20Test } from "../events/d20";
import { statusChanged, updated } from "../events/documents";
import { gmTookOver } from "../events/world";
import { fallCard } from "./card";
import { usesDyingRules } from "./options";
import { storeFallEvent } from "./pending-steps";
import { audienceOfFall, fallOf, isDying, savedInFlag } from "./record";

declare module "../../dnd5e/rolls" {
  interface ProcessConfig {
    /** The death save answers a roll request, which counts the result itself. */
    prompted?: boolean;
  }
}

export const pledgeFlag = new Flag("deathSavePledged", s.boolean(), { removedFromDuplicates: true });

/** Runs in the active GM's request queue when a creature that still has a pledge has stopped dying. */
export const pledgeLapsed = new GameEvent<[actor: Creature]>();

const passing = new DoubleClickGuard<Creature>();

export const hasPledge = (actor: Creature): boolean => pledges.isActive && !!pledgeFlag.get(actor);

export const mayPledge = (actor: Creature): boolean => isDying(actor) && !hasPledge(actor);

export const hasSavedThisTurn = (actor: Creature): boolean =>
  !!savedInFlag.get(actor) && savedInFlag.get(actor) === currentTurn(actor);

/** Counts a success for the pledged save, and removes the pledge. */
export async function passPledgedSave(actor: Creature): Promise<void> {
  if (!hasPledge(actor) || !isDying(actor)) return;
  await passing.run(actor, async () => {
    const { name, whisper } = audienceOfFall(actor);
    const record = await storeFallEvent(
      actor,
      { type: "save", result: "success" },
      pledgeFlag.change(actor, undefined),
    );
    const lines = [t("falling.pledgedSave", { name })];
    if (record?.news.includes("stabilised") && !usesDyingRules(actor)) lines.push(t("falling.stabilised", { name }));
    const text = lines.join(" ");
    await fallCard.post({ text, grave: false }, { summary: text, whisper });
  });
}

function checkDeathSave({ actor, config, message, refuse, cancel }: D20Test): void {
  const name = nameOf(actor, "me");
  if (usesDyingRules(actor) && !isDying(actor)) {
    notify("warn", t("falling.notDying", { name }));
    return cancel();
  }
  const isOneTooMany = !game.user.isGM && !config.prompted && hasSavedThisTurn(actor);
  if (isOneTooMany && refuse(t("falling.savedAlready", { name }), { evenForGM: true })) return;
  if (hasPledge(actor)) {
    passPledgedSave(actor).catch(showFailure);
    return cancel();
  }
  // The roll is private, because others cannot see that an upright creature is dying.
  if (fallOf(actor).atDoor) message.rollMode = messageMode("gm");
}

export const deathSaves = new Subscription((on) => on(beforeD20.only("death"), checkDeathSave));

function checkForLapse(changed: unknown): Promise<void> | undefined {
  if (!game.user.isActiveGM || !isCreature(changed) || !pledgeFlag.get(changed)) return undefined;
  return enqueue(async () => {
    const actor = currentFormOf(changed);
    if (pledgeFlag.get(actor) && !isDying(actor)) await pledgeLapsed.run(actor);
  });
}

const pledges = new Subscription((on) => {
  on.retain(deathSaves);
  on(updated("Actor"), checkForLapse);
  on(statusChanged, checkForLapse);
  on(gmTookOver, async () => {
    for (const actor of await enqueue(() => creaturesWith(pledgeFlag))) await checkForLapse(actor);
  });
});

/** Call this from the `start` of a rule that accepts pledges. */
export const acceptPledges = (on: On): void => on.retain(pledges);
