import { enqueue } from "../../../core/requests";
import { defineRule, type Rule } from "../../../core/rules/rule";
import { creaturesWhere, creaturesWith } from "../../../dnd5e/creatures";
import { isCreature } from "../../../dnd5e/documents";
import { read } from "../../../foundry/lookup";
import { logError } from "../../../foundry/notify";
import {
  dyingOptions,
  dyingOptionsOf,
  fallFlag,
  fallRecordOf,
  refreshStoredFall,
  SAVE_DC,
  storeFallEvent,
  VISIBILITIES,
} from "../../../game/dying";
import { beforeD20 } from "../../../game/events/d20";
import { isLongRest, restSteps } from "../../../game/events/rests";
import { countInSecret, secretSave } from "./counting";
import { options, OPTIONS, RULE } from "./options";
import { showTallies } from "./tally";

/** Moves each creature's death saves to the sheet or to the secret record, as the rule's options now require. */
async function moveTallies(): Promise<void> {
  const tallied = creaturesWhere(({ system }) =>
    ["success", "failure"].some((side) => read(system, `attributes.death.${side}`)),
  );
  for (const actor of new Set([...tallied, ...creaturesWith(fallFlag)])) {
    const isSecret = dyingOptionsOf(actor).seenBy !== "everyone";
    if (isSecret !== !!fallRecordOf(actor)?.secret) await refreshStoredFall(actor);
  }
  if (!secretDeathSaves.on || options().seenBy === "everyone") await secretSave.withdraw();
}

export const secretDeathSaves: Rule<typeof OPTIONS> = defineRule({
  id: RULE,
  order: 160,
  sets: { realms: true, common: { options: { seenBy: "owners" } } },
  options: OPTIONS,
  appliesTo: "everyone",
  start(on) {
    on(dyingOptions, (_actor, dying) => {
      dying.seenBy = VISIBILITIES.find((choice) => choice === options().seenBy) ?? dying.seenBy;
      dying.keepsFailures = options().clears !== "recovery";
    });
    on(beforeD20.only("death"), ({ config }) => {
      if (config.target === SAVE_DC) config.target = options().dc;
    });
    on(restSteps.completed, async ({ actor, config }) => {
      const clears = isLongRest(config) || (config.type === "short" && options().clears === "shortRest");
      if (clears && isCreature(actor)) await storeFallEvent(actor, { type: "rest" });
    });
    countInSecret(on);
    showTallies(on, secretDeathSaves.appliesTo);
    if (game.ready && game.user.isActiveGM) enqueue(moveTallies).catch(logError);
  },
  onDisable: moveTallies,
});
