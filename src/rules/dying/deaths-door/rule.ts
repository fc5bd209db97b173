import { Consequence } from "../../../core/consequences/consequence";
import { enqueue } from "../../../core/requests";
import { defineRule, type Rule } from "../../../core/rules/rule";
import { registerConcealedStatus } from "../../../dnd5e/concealed-statuses";
import { creaturesWith } from "../../../dnd5e/creatures";
import type { Creature } from "../../../dnd5e/documents";
import { read } from "../../../foundry/lookup";
import { iconPath } from "../../../foundry/module";
import { t } from "../../../foundry/text";
import {
  DEATHS_DOOR_STATUS,
  dyingOptions,
  fallFlag,
  fallOf,
  fallRecordOf,
  fallSteps,
  planFallStep,
  rollRequestsOf,
  type FallRecord,
} from "../../../game/dying";
import { gmTookOver } from "../../../game/events/world";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { OPTIONS, RULE } from "./options";
import { forgiveOwedExhaustion, watchOwedExhaustion } from "./owed-exhaustion";
import { askForSave, catchUpOnRiders, changeDC, doorSave } from "./save";
import { aidRoll, isHiddenFromUser, requireNoticing } from "./stabilising";

function onFallStep(actor: Creature, record: FallRecord, consequence: Consequence): void {
  const { fall, news, cause, formerly, hit, blow } = record;
  if (news.includes("fell") && fall.doorDC) return askForSave(consequence, actor, record);
  if (!game.user.isGM) return;
  const damage = (hit?.felled && hit.amount) || (cause === "correct" && blow?.amount);
  if (damage && (fall.doorDC || fall.atDoor)) changeDC(consequence, actor, record, damage);
  // An unlinked token that reverts becomes a new token, which the old roll request does not refer to.
  const isRenamed = actor.isToken && !!formerly;
  const isAsked = doorSave.waiting(rollRequestsOf(actor, record)).length > 0;
  if (!fall.doorDC || isRenamed) doorSave.planWithdrawal(consequence, rollRequestsOf(actor, record));
  if (fall.doorDC && isRenamed && isAsked) askForSave(consequence, actor, record);
  if (!fall.atDoor) aidRoll.planWithdrawal(consequence, (data) => rollRequestsOf(actor, record)(data, data.patient));
}

export const deathsDoor: Rule<typeof OPTIONS> = defineRule({
  id: RULE,
  order: 180,
  sets: { coromor: true },
  options: OPTIONS,
  appliesTo: "players",
  init() {
    const status = { name: "deaths-door.status", img: iconPath("deaths-door") };
    registerConcealedStatus(DEATHS_DOOR_STATUS, status, isHiddenFromUser);
  },
  start(on) {
    // With the audience "players", the rule only applies to their characters and not to their companions.
    const isForCharacters = (): boolean => read(deathsDoor.options, "appliesTo") === "players";
    on(dyingOptions, (actor, dying) => (dying.mayStand = actor.type === "character" || !isForCharacters()));
    on(fallSteps.planned, onFallStep);
    on(sheetBar, (actor, add) => {
      const labels = { label: t("deaths-door.status"), hint: t("deaths-door.hint") };
      if (fallOf(actor).atDoor && !isHiddenFromUser(actor))
        add({ id: "deaths-door", icon: "fa-door-open", place: "first", ...labels });
    });
    on(gmTookOver, () => enqueue(catchUpOnRiders));
    requireNoticing(on);
    watchOwedExhaustion(on);
  },
  async onDisable() {
    await doorSave.withdraw();
    await aidRoll.withdraw();
    for (const actor of creaturesWith(fallFlag)) {
      const fall = fallRecordOf(actor)?.fall;
      const collapse = new Consequence(RULE);
      if (fall?.atDoor || fall?.doorDC) planFallStep(collapse, actor, { type: "collapse" });
      await collapse.commit();
    }
    await forgiveOwedExhaustion();
  },
});
