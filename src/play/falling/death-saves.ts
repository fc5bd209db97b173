// A death save that passes without a roll, because inspiration was pledged for it. It needs no dying rule.
import type { Creature } from "../../dnd5e/documents";
import { Busy } from "../../foundry/busy";
import { Flag } from "../../foundry/flags";
import { refuse, showFailure } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { isOn, type On } from "../../rulebook/rule";
import { announce } from "../cards/announcement";
import { beforeD20 } from "../moments/d20";
import { advance, fallOf, isAccountKept } from ".";
import { audienceOf, nameOf } from "../creatures/names";
import * as s from "../../foundry/schema";

export const pledgeFlag = new Flag("deathSavePledged", s.boolean());

const passing = new Busy<Creature>();

export const isDying = (actor: Creature): boolean => fallOf(actor).phase === "dying";

export const hasPledge = (actor: Creature): boolean => isOn("inspiration") && !!pledgeFlag.get(actor);

export const mayPledge = (actor: Creature): boolean => isDying(actor) && !hasPledge(actor);

/** Makes the creature's next death save pass. For an owner; refuses, with nothing written, unless `mayPledge`. */
export async function pledgeDeathSave(actor: Creature): Promise<void> {
  if (!isDying(actor)) refuse("falling.notDying", { name: nameOf(actor) });
  if (hasPledge(actor)) refuse("falling.pledgedAlready", { name: nameOf(actor) });
  await pledgeFlag.set(actor, true);
}

/** Counts the pledged save as a success, and uses the pledge up. */
export async function passPledgedSave(actor: Creature): Promise<void> {
  if (!hasPledge(actor)) return;
  await passing.once(actor, async () => {
    const { news } = await advance(actor, { type: "save", result: "success" }, pledgeFlag.change(actor, undefined));
    const name = nameOf(actor);
    const lines = [t("falling.pledgedSave", { name })];
    if (news.includes("stabilised") && !isAccountKept()) lines.push(t("falling.stabilised", { name }));
    await announce("inspiration", lines.join(" "), { whisper: audienceOf(actor) });
  });
}

/** Call from the `start` of the rule that takes pledges. Secret saves come earlier, and honour them by themselves. */
export function honourPledges(on: On): void {
  on(beforeD20, ({ kind, actor }) => {
    if (kind !== "death" || !hasPledge(actor)) return true;
    passPledgedSave(actor).catch(showFailure);
    return false;
  });
}
