import { Consequence } from "../../core/consequences/consequence";
import { enqueue } from "../../core/requests";
import { defineRule } from "../../core/rules/rule";
import { creaturesWith } from "../../dnd5e/creatures";
import { registerStatus } from "../../dnd5e/statuses";
import { iconPath } from "../../foundry/module";
import { dyingOptions, dyingRules } from "../../game/dying/options";
import { fallFlag, fallRecordOf } from "../../game/dying/record";
import { DOWNED_STATUS, isUnconscious } from "../../game/dying/state-machine";
import { planStatuses } from "../../game/dying/statuses";

/** Gives the creatures that are down the statuses that the rules now call for. */
async function refreshStatuses(): Promise<void> {
  for (const actor of creaturesWith(fallFlag)) {
    const [fall, consequence] = [fallRecordOf(actor)?.fall, new Consequence(undefined)];
    if (fall && isUnconscious(fall) && actor.system.attributes.hp.value <= 0) planStatuses(consequence, actor, fall);
    await consequence.commit();
  }
}

export const consciousAtZero = defineRule({
  id: "conscious-at-zero",
  order: 182,
  appliesTo: "characters",
  // The status includes Prone, so that removing Prone by hand does not let the creature stand.
  init: () =>
    registerStatus(DOWNED_STATUS, {
      name: "conscious-at-zero.status",
      img: iconPath("downed"),
      statuses: ["prone"],
      hud: false,
    }),
  start(on) {
    on.retain(dyingRules);
    on(dyingOptions, (_actor, dying) => (dying.staysConscious = true));
  },
  onEnable: () => enqueue(refreshStatuses),
  onDisable: () => enqueue(refreshStatuses),
});
