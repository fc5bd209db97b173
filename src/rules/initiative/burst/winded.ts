// After a burst of speed, a creature becomes winded and has these penalties.
import type { On } from "../../../core/rules/rule";
import type { Activity, Actor5e } from "../../../dnd5e/documents";
import { formsOf } from "../../../dnd5e/transformation";
import type { Combatant5e } from "../../../foundry/combat";
import { t } from "../../../foundry/text";
import { hasReachedTurn } from "../../../foundry/turn-order";
import { showStatus } from "../../../game/actions";
import { bonusActionsLost } from "../../../game/combat/bonus-actions";
import { combatLeft, inCombat } from "../../../game/combat/combats";
import { nameOf } from "../../../game/creatures/names";
import { beforeUse } from "../../../game/events/activities";
import { beforeD20 } from "../../../game/events/d20";
import { beforeDamage } from "../../../game/events/damage-roll";
import type { Stoppable } from "../../../game/events/refusals";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { burstOptions, type BurstOptions } from "./options";
import { storeRush, WINDED, type Rush } from "./rushes";

const PENALTIES = ["disadvantage", "halfSpeed", "noBonusActions", "noFeatures", "noSpells"] as const;

export function describePenalties(options: Partial<BurstOptions>): string {
  const given = PENALTIES.filter((penalty) => options[penalty]).map((penalty) =>
    t(`burst-of-speed.penalties.${penalty}`),
  );
  return given.join(", ") || t("burst-of-speed.penalties.none");
}

const isWinded = (actor: Actor5e | null | undefined): boolean =>
  !!actor && formsOf(actor).some(({ statuses }) => statuses.has(WINDED));

export const firstWindedRound = ({ round }: Rush): number => round + 1 + (burstOptions().freeTurns ?? 0);

/** Updates the status to match the combat's position, whether it has moved forward or back. */
export async function updateWinded(combatant: Combatant5e, rush: Rush): Promise<void> {
  const { actor, parent: combat } = combatant;
  if (!actor || !combat) return;
  const isDue = hasReachedTurn(combatant, firstWindedRound(rush));
  const wasGiven = rush.winded ?? combat.round > firstWindedRound(rush);
  const isLifted = wasGiven && !isWinded(actor);
  await showStatus(actor, WINDED, isDue && !isLifted);
  if (isDue !== rush.winded) await storeRush(combatant, { ...rush, winded: isDue });
}

/** A potion can still be drunk as an action, and a feature that casts a spell counts as a spell. */
function blockReasonFor({ item, activation, type }: Activity): string | undefined {
  const { noBonusActions, noFeatures, noSpells } = burstOptions();
  const kind = item.system.type?.value;
  const isSpell = item.type === "spell" || type === "cast";
  if (noSpells && isSpell) return "burst-of-speed.noSpells";
  if (noFeatures && item.type === "feat" && kind === "class" && !isSpell) return "burst-of-speed.noFeatures";
  const isBonusAction = activation.type === "bonus" && kind !== "potion" && kind !== "food";
  return noBonusActions && isBonusAction ? "burst-of-speed.noBonusActions" : undefined;
}

function check(activity: Activity, refuse: Stoppable["refuse"]): void {
  const reason = blockReasonFor(activity);
  if (reason && isWinded(activity.actor)) refuse(t(reason, { name: nameOf(activity.actor, "owners") }));
}

export function applyPenalties(on: On, options: BurstOptions): void {
  const { halfMovement } = CONFIG.DND5E.conditionEffects;
  if (options.halfSpeed) halfMovement?.add(WINDED);
  on.stop(() => halfMovement?.delete(WINDED));
  on.answer(bonusActionsLost, (actor) => (options.noBonusActions && isWinded(actor)) || undefined);
  on(beforeD20.only("attack"), ({ actor, disadvantage }) => {
    if (options.disadvantage && isWinded(actor)) disadvantage(t("burst-of-speed.reason"));
  });
  on(beforeUse, ({ activity, refuse }) => check(activity, refuse));
  on(beforeDamage, ({ activity, refuse }) => {
    if (activity?.item.identifier === "sneak-attack") check(activity, refuse);
  });
  on(combatLeft, (actor) => showStatus(actor, WINDED, false));
  on(sheetBar, (actor, add) => {
    if (!isWinded(actor) || !inCombat(actor)) return;
    const lift = game.user.isGM ? () => showStatus(actor, WINDED, false) : undefined;
    const label = t(lift ? "burst-of-speed.lift" : "burst-of-speed.status");
    add({ id: "winded", icon: "fa-lungs", label, hint: describePenalties(options), place: "first", run: lift });
  });
}
