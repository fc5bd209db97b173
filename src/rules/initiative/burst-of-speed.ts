import { isCreature, type Activity, type Actor5e } from "../../dnd5e/documents";
import { activityOf, type ProcessConfig } from "../../dnd5e/rolls";
import { registerStatus, setStatus } from "../../dnd5e/statuses";
import { bindActions } from "../../foundry/actions";
import { raiseInitiative, rolledOrder, type Combat5e, type Combatant5e, type Step } from "../../foundry/combat";
import { iconPath } from "../../foundry/module";
import { notify, refuse } from "../../foundry/notify";
import { mark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { trackerParts } from "../../foundry/tracker";
import { defineRule, isOn, type On } from "../../rulebook/rule";
import { announce } from "../../play/cards/announcement";
import { beforeD20 } from "../../play/moments/d20";
import { combatantOf, fightLeft, turnStarted } from "../../play/combat/fights";
import { trackerDrawn } from "../../play/moments/renders";
import { defineRequest, requireOwner } from "../../play/requests/request";
import { sheetBar } from "../../play/interface/sheet-bar";
import { isWinded, WINDED } from "../../play/combat/winded";
import { addressOf, combatantAt, combatOf, type Address } from "./address";
import { hasRushed, rushesFlag, rushOf } from "./rushes";
import { boardOf, holderOf } from "./slots/board";

const buttonTemplate = template("initiative/rush");

const bonusFor = (actor: Actor5e | null): number =>
  2 + (isCreature(actor) ? (actor.system.abilities.dex?.mod ?? 0) : 0);

const bonusIn = (combatant: Combatant5e, round: number): number =>
  hasRushed(combatant, round) ? (rushOf(combatant)?.bonus ?? 0) : 0;

function currentOf(combat: Combat5e | null | undefined): Combatant5e | undefined {
  if (!combat?.started) return undefined;
  return isOn("initiative-slots") ? holderOf(boardOf(combat)) : (combat.combatant ?? undefined);
}

const mayRush = (combatant: Combatant5e | undefined): combatant is Combatant5e =>
  !!combatant?.isOwner && combatant.hasPlayerOwner && !rushOf(combatant) && currentOf(combatant.parent) === combatant;

const requestRush = defineRequest<Address>({
  rule: "burst-of-speed",
  name: "rush",
  async run(address, sender) {
    const combat = combatOf(address);
    const combatant = requireOwner(sender, combatantAt(address));
    const { name } = combatant;
    if (!combatant.hasPlayerOwner) refuse("initiative.playersOnly");
    if (rushOf(combatant)) refuse("burst-of-speed.once", { name });
    if (currentOf(combat) !== combatant) refuse("burst-of-speed.notTheirTurn", { name });
    const [round, bonus] = [combat.round, bonusFor(combatant.actor)];
    await rushesFlag.set(combat, { ...rushesFlag.get(combat), [address.combatant]: { round, bonus } });
    const initiative = Math.round((combatant.initiative ?? 0) + bonus);
    const text = t("burst-of-speed.done", {
      name,
      initiative,
      next: round + 1,
      winded: round + 1 + burstOfSpeed.options.freeTurns,
    });
    if (!combatant.hidden) await announce("burst-of-speed", text);
  },
});

/** Ends a combatant's turn with a burst of speed. */
export async function rush(combatant: Combatant5e): Promise<void> {
  await requestRush(addressOf(combatant));
  await combatant.parent?.nextTurn();
}

/** A potion can be drunk as an action instead, and a feature that casts a spell is spellcasting. */
function whyNot({ item, activation, type }: Activity): string | undefined {
  const kind = item.system.type?.value;
  if (item.type === "feat" && kind === "class" && type !== "cast") return "burst-of-speed.noFeatures";
  return activation.type === "bonus" && kind !== "potion" && kind !== "food"
    ? "burst-of-speed.noBonusActions"
    : undefined;
}

/** The GM is told too, but may go ahead. */
function allows(activity: Activity | undefined): boolean {
  const reason = activity && isWinded(activity.actor) && whyNot(activity);
  if (reason) notify("warn", t(reason, { name: activity.actor?.name }));
  return !reason || game.user.isGM;
}

function applyPenalties(on: On): void {
  const { halfMovement } = CONFIG.DND5E.conditionEffects;
  halfMovement?.add(WINDED);
  on.stop(() => halfMovement?.delete(WINDED));
  on(turnStarted, async (combatant, round) => {
    if (combatant.actor && round === (rushOf(combatant)?.round ?? NaN) + 1 + burstOfSpeed.options.freeTurns)
      await setStatus(combatant.actor, WINDED, true);
  });
  on(fightLeft, (actor) => setStatus(actor, WINDED, false));
  on(beforeD20, (test) =>
    test.kind === "attack" && isWinded(test.actor) ? test.disadvantage(t("burst-of-speed.reason")) : undefined,
  );
  on.hook("dnd5e.preUseActivity", allows);
  on.hook(
    "dnd5e.preRollDamage",
    (config: ProcessConfig) => activityOf(config)?.item.identifier !== "sneak-attack" || allows(activityOf(config)),
  );
}

function moveInitiative(on: On): void {
  raiseInitiative(bonusIn);
  on.stop(() => raiseInitiative(undefined));
  // Foundry picks the first living combatant of the next round from the old order.
  on.hook("preUpdateCombat", (combat: Combat5e, changes: Partial<Step>) => {
    const round = combat.round + 1;
    if (changes.round !== round || isOn("initiative-slots") || !combat.settings.skipDefeated || !rushesFlag.get(combat))
      return;
    changes.turn = Math.max(
      0,
      rolledOrder(combat, round).findIndex(({ isDefeated }) => !isDefeated),
    );
  });
  // What the GM types is what the tracker should then show.
  on.hook("preUpdateCombatant", (combatant: Combatant5e, changes: { initiative?: number | null }) => {
    if (typeof changes.initiative === "number") changes.initiative -= bonusIn(combatant, combatant.parent?.round ?? 0);
  });
}

export const burstOfSpeed = defineRule({
  id: "burst-of-speed",
  order: 30,
  sets: { coromor: true },
  options: { freeTurns: { type: "number", initial: 1, min: 0, max: 10 } },
  needs: ["CONFIG.DND5E.conditionEffects.halfMovement"],
  init: () => registerStatus(WINDED, { name: "burst-of-speed.status", img: iconPath("winded"), hud: false }),
  start(on) {
    moveInitiative(on);
    applyPenalties(on);
    on(trackerDrawn, ({ viewed }, tracker) => {
      const current = currentOf(viewed);
      if (!mayRush(current)) return;
      const button = bindActions(buttonTemplate({ bonus: bonusFor(current.actor).signedString() }), {
        rush: () => rush(current),
      });
      trackerParts(tracker).footer?.before(mark(button));
    });
    on(sheetBar, (actor, add) => {
      if (!isWinded(actor) || !combatantOf(actor)) return;
      const lift = game.user.isGM ? () => setStatus(actor, WINDED, false) : undefined;
      add({
        id: "winded",
        icon: "fa-lungs",
        label: t(lift ? "burst-of-speed.lift" : "burst-of-speed.status"),
        hint: t("burst-of-speed.penalties"),
        run: lift,
      });
    });
  },
  async release() {
    for (const combat of game.combats) {
      for (const { actor } of combat.combatants) if (actor) await setStatus(actor, WINDED, false);
      await rushesFlag.unset(combat);
    }
  },
});
