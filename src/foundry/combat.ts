// The module's one subclass of the system's Combat, and of its Combatant. They only connect Foundry to `turn-order.ts`
// and `turn-events.ts`, and report the start and end of each turn.
import { correctEvent, noteRunningEvents, type TurnContext, type TurnEvent } from "./turn-events";
import {
  bonusIn,
  directionTo,
  initiativeIn,
  isReordered,
  placeOf,
  storedRound,
  turnController,
  type TurnPosition,
} from "./turn-order";

export type Combat5e = Combat.Implementation;
export type Combatant5e = Combatant.Implementation;

type TurnWatcher = (edge: "start" | "end", event: TurnEvent) => void;

/** False stops the change. */
type Decision = Awaited<ReturnType<Combat["_preUpdate"]>>;

interface StepOptions {
  /** The director is making this update. */
  directed?: boolean;
  direction?: number;
  turnEvents?: boolean;
}

let systemOrder: (a: Combatant5e, b: Combatant5e) => number;

/** The combatants by their initiative in a round, whatever a director says. Ties fall as the system has them. */
export function rolledOrder(combat: Combat5e, round: number): Combatant5e[] {
  const value = (combatant: Combatant5e): number => initiativeIn(combatant, round) ?? -Number.MAX_SAFE_INTEGER;
  return combat.combatants.contents.sort((a, b) => value(b) - value(a) || systemOrder.call(combat, a, b));
}

/** The order of turns in this round, or as it was in an earlier one. */
export function turnsIn(combat: Combat5e, round: number): Combatant5e[] {
  if (round === combat.round) return combat.turns;
  return rolledOrder(combat, round).sort((a, b) => placeOf(a, round) - placeOf(b, round));
}

/** Whether the director has taken an update over. */
async function isIntercepted(combat: Combat5e, changes: Partial<TurnPosition>, options: StepOptions): Promise<boolean> {
  if (!turnController || options.directed || options.turnEvents === false) return false;
  if (!("round" in changes || "turn" in changes)) return false;
  const { round = combat.round, turn = combat.turn } = changes;
  const direction = options.direction ?? directionTo(combat, { round, turn });
  return direction !== 0 && turnController.intercept(combat, { round, turn }, direction);
}

/** Foundry picks the first living combatant of the next round from this round's order. */
function correctFirstTurn(combat: Combat5e, changes: Partial<TurnPosition>): void {
  if (changes.round !== combat.round + 1 || turnController || !isReordered(combat) || !combat.settings.skipDefeated)
    return;
  const first = rolledOrder(combat, changes.round).findIndex(({ isDefeated }) => !isDefeated);
  changes.turn = Math.max(0, first);
}

export function extendCombat(report: TurnWatcher): void {
  const SystemCombat: typeof Combat<"base"> = CONFIG.Combat.documentClass;
  systemOrder = SystemCombat.prototype["_sortCombatants"];

  class HouseRulesCombat extends SystemCombat {
    /** Foundry calls this unbound. */
    override _sortCombatants(a: Combatant5e, b: Combatant5e): number {
      return placeOf(a) - placeOf(b) || systemOrder.call(a.parent, a, b);
    }

    /** Foundry may sort again only when combatants change. */
    override prepareDerivedData(): void {
      super.prepareDerivedData();
      if (isReordered(this)) this.turns?.sort(this._sortCombatants);
    }

    override async _preUpdate(...args: Parameters<Combat["_preUpdate"]>): Promise<Decision> {
      const changes = args[0] as Partial<TurnPosition>;
      if (await isIntercepted(this, changes, args[1] as StepOptions)) return false;
      correctFirstTurn(this, changes);
      return super._preUpdate(...args);
    }

    override _manageTurnEvents(...args: Parameters<Combat["_manageTurnEvents"]>): Promise<void> {
      const running = super._manageTurnEvents(...args);
      noteRunningEvents(this, running);
      return running;
    }

    override async _onEndTurn(combatant: Combatant5e, context: TurnContext): Promise<void> {
      const event = correctEvent(this, "end", { combatant, context });
      if (!event) return;
      await super._onEndTurn(event.combatant as Combatant.Stored, event.context);
      report("end", event);
    }

    override async _onStartTurn(combatant: Combatant5e, context: TurnContext): Promise<void> {
      const event = correctEvent(this, "start", { combatant, context });
      if (!event) return;
      await super._onStartTurn(event.combatant as Combatant.Stored, event.context);
      report("start", event);
    }
  }
  Object.assign(CONFIG.Combat, { documentClass: HouseRulesCombat });
}

export function extendCombatant(): void {
  const SystemCombatant: typeof Combatant<"base"> = CONFIG.Combatant.documentClass;

  class HouseRulesCombatant extends SystemCombatant {
    override prepareDerivedData(): void {
      super.prepareDerivedData();
      const round = storedRound(this);
      if (bonusIn(this, round)) this.initiative = initiativeIn(this, round);
    }

    /** What the GM types is what the tracker should then show. */
    override _preUpdate(...args: Parameters<Combatant["_preUpdate"]>): Promise<Decision> {
      const [changes] = args;
      if (typeof changes.initiative === "number") changes.initiative -= bonusIn(this, storedRound(this));
      return super._preUpdate(...args);
    }

    /** In a directed fight, Foundry would hand the turn to whoever comes to stand in this one's place. */
    override _preDelete(...args: Parameters<Combatant["_preDelete"]>): Promise<Decision> {
      if (this.parent && turnController?.placesIn(this.parent)) Object.assign(args[0], { turnEvents: false });
      return super._preDelete(...args);
    }
  }
  Object.assign(CONFIG.Combatant, { documentClass: HouseRulesCombatant });
}
