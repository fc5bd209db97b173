import { isCreature, type Activity, type Actor5e } from "../../../dnd5e/documents";
import { openRestDialogs, restersOf, type RestConfig } from "../../../dnd5e/rests";
import { rollerOf, type ProcessConfig } from "../../../dnd5e/rolls";
import type { Changes } from "../../../foundry/module";
import { stringKey, t } from "../../../foundry/text";
import { defineRule, type On } from "../../../rulebook/rule";
import { deskCells } from "../../../play/interface/desk";
import { fightJoined, inFight } from "../../../play/combat/fights";
import { restDialogDrawn } from "../../../play/moments/renders";
import { moveClockFor } from "../../../play/time/rest-clock";
import { refuseRest, restSteps, type Rest } from "../../../play/moments/rests";
import { offerRest } from "../rest-type";
import { showBreather } from "./dialog";
import { breakBreathers, BREATHERS_IN_A_SHORT_REST, completesShortRest, dieSpentFlag, runFlag, runOf } from "./run";

const MINUTES = 10;

function registerRestType(on: On): void {
  offerRest(on, "breather", {
    label: t("breather.name"),
    icon: "fa-solid fa-wind",
    duration: { normal: MINUTES, gritty: MINUTES, epic: MINUTES },
    dialogClass: CONFIG.DND5E.restTypes.short?.dialogClass,
    chat: stringKey("breather.result"),
  });
}

function refuseInFight({ actor, config }: Rest): false | undefined {
  const resting = restersOf(actor, config.targets);
  return config.type === "breather" && resting.some(inFight) ? refuseRest(t("breather.inFight")) : undefined;
}

function allowOneHitDie(on: On): void {
  /** Breathers that spend their die without a dialog. */
  const automatic = new WeakSet<Actor5e>();
  /** Dice that have been asked for and are not stored yet, so that a double click spends one. */
  const rolling = new WeakSet<Actor5e>();
  const isLimited = (actor: Actor5e): boolean =>
    !completesShortRest(actor) &&
    (automatic.has(actor) ||
      openRestDialogs().some((dialog) => dialog.actor === actor && dialog.config.type === "breather"));

  on(restSteps.asked, ({ actor }) => {
    automatic.delete(actor);
    rolling.delete(actor);
  });
  on(
    restSteps.confirmed,
    ({ actor, config }) => void (config.type === "breather" && config.autoHD && automatic.add(actor)),
  );
  on(restSteps.worked, ({ actor }) => void automatic.delete(actor));
  on.hook("dnd5e.preRollHitDie", (config: ProcessConfig) => {
    const actor = rollerOf(config);
    if (!actor || !isLimited(actor)) return true;
    if (dieSpentFlag.get(actor) || rolling.has(actor))
      return automatic.has(actor) ? false : refuseRest(t("breather.oneDie"));
    rolling.add(actor);
    return true;
  });
  on.hook(
    "dnd5e.rollHitDie",
    (_rolls: Roll[], { subject, updates }: { subject: Actor5e; updates: { actor: Changes } }) => {
      if (isLimited(subject)) updates.actor[dieSpentFlag.path] = true;
    },
  );
  on.hook("dnd5e.postRollHitDie", (_rolls: Roll[], { subject }: { subject: Actor5e }) => void rolling.delete(subject));
}

/** The sixth becomes a short rest before the system works out what comes back. */
function completeShortRest({ actor, config }: Rest): void {
  if (config.type !== "breather" || !isCreature(actor) || !completesShortRest(actor)) return;
  Object.assign(config, { type: "short", afterBreathers: true } satisfies Partial<RestConfig>);
}

function breakRunOnExertion(on: On): void {
  on(fightJoined, (combatant) => breakBreathers(combatant.actor));
  on.hook("dnd5e.rollAttack", (_rolls: Roll[], data?: { subject?: Activity }) => breakBreathers(data?.subject?.actor));
  on.hook(
    "dnd5e.postUseActivity",
    ({ item, actor }: Activity) => void (item.type === "spell" && breakBreathers(actor)),
  );
  on.hook("dnd5e.damageActor", (actor: Actor5e, _changes: object, _update: object, userId: string) =>
    userId === game.user.id ? breakBreathers(actor) : undefined,
  );
}

export const breather = defineRule({
  id: "breather",
  order: 200,
  sets: { realms: true },
  needs: ["CONFIG.DND5E.restTypes.short.dialogClass", "CONFIG.Actor.documentClass.prototype.rollHitDie"],
  start(on) {
    registerRestType(on);
    on(restSteps.asked, refuseInFight);
    on(restSteps.confirmed, refuseInFight);
    allowOneHitDie(on);
    moveClockFor(on, "breather");
    on(restSteps.confirmed, completeShortRest);
    on(restSteps.worked, ({ actor, config, note }, { updateData }) => {
      const run = config.type === "breather" ? runOf(actor) + 1 : 0;
      if (run) note(t("breather.count", { number: run, of: BREATHERS_IN_A_SHORT_REST }));
      if (config.afterBreathers) note(t("breather.completed"));
      if (run !== runOf(actor) || dieSpentFlag.get(actor))
        Object.assign(updateData, { [runFlag.path]: run, [dieSpentFlag.path]: false });
    });
    breakRunOnExertion(on);
    on(restDialogDrawn, showBreather);
    on(deskCells, (actor, add) =>
      add({
        id: "breathers",
        label: t("breather.column"),
        value: runOf(actor),
        max: BREATHERS_IN_A_SHORT_REST - 1,
        set: (value) => runFlag.set(actor, value),
      }),
    );
  },
});
