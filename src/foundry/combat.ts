// The module's subclasses of Combat and Combatant. They apply `turn-order.ts` and `turn-events.ts`, and report the
// start and end of each turn.
import { correctEvent, trackTurnEvents, type TurnContext, type TurnEvent } from "./turn-events";
import {
  bonusIn,
  directionTo,
  initiativeForRound,
  isReordered,
  placeOf,
  storedRound,
  turnController,
  type TurnPosition,
} from "./turn-order";

export type Combat5e = Combat.Implementation;
export type Combatant5e = Combatant.Implementation;

type TurnWatcher = (phase: "start" | "end", event: TurnEvent) => void;

/** Returning false cancels the update. */
type PreUpdateResult = Awaited<ReturnType<Combat["_preUpdate"]>>;

interface StepOptions {
  /** Set when the turn controller itself makes the update. */
  directed?: boolean;
  direction?: number;
  turnEvents?: boolean;
}

let systemOrder: (a: Combatant5e, b: Combatant5e) => number;

/** Sorts the combatants by their initiative in a round, ignoring any turn controller. dnd5e breaks ties. */
export function rolledOrder(combat: Combat5e, round: number): Combatant5e[] {
  const value = (combatant: Combatant5e): number => initiativeForRound(combatant, round) ?? -Number.MAX_SAFE_INTEGER;
  return combat.combatants.contents.sort((a, b) => value(b) - value(a) || systemOrder.call(combat, a, b));
}

/** Returns the turn order of the current round or of an earlier one. */
export function turnsOfRound(combat: Combat5e, round: number): Combatant5e[] {
  if (round === combat.round) return combat.turns;
  return rolledOrder(combat, round).sort((a, b) => placeOf(a, round) - placeOf(b, round));
}

async function isIntercepted(combat: Combat5e, changes: Partial<TurnPosition>, options: StepOptions): Promise<boolean> {
  if (!turnController || options.directed || options.turnEvents === false) return false;
  if (!("round" in changes || "turn" in changes)) return false;
  const { round = combat.round, turn = combat.turn } = changes;
  const direction = options.direction ?? directionTo(combat, { round, turn });
  return direction !== 0 && turnController.intercept(combat, { round, turn }, direction);
}

/** Foundry picks the next round's first living combatant from this round's order, which a rule may have changed. */
function correctFirstTurn(combat: Combat5e, changes: Partial<TurnPosition>): void {
  if (changes.round !== combat.round + 1 || turnController || !isReordered(combat) || !combat.settings.skipDefeated)
    return;
  const first = rolledOrder(combat, changes.round).findIndex(({ isDefeated }) => !isDefeated);
  changes.turn = Math.max(0, first);
}

export function extendCombat(onTurnEvent: TurnWatcher): void {
  const SystemCombat: typeof Combat<"base"> = CONFIG.Combat.documentClass;
  systemOrder = SystemCombat.prototype["_sortCombatants"];

  class HouseRulesCombat extends SystemCombat {
    /** Foundry calls this without binding `this`. */
    override _sortCombatants(a: Combatant5e, b: Combatant5e): number {
      return placeOf(a) - placeOf(b) || systemOrder.call(a.parent, a, b);
    }

    /** Foundry only sorts again when combatants change, but a rule's order also depends on the round. */
    override prepareDerivedData(): void {
      super.prepareDerivedData();
      if (isReordered(this)) this.turns?.sort(this._sortCombatants);
    }

    override async _preUpdate(...args: Parameters<Combat["_preUpdate"]>): Promise<PreUpdateResult> {
      const changes = args[0] as Partial<TurnPosition>;
      if (await isIntercepted(this, changes, args[1] as StepOptions)) return false;
      correctFirstTurn(this, changes);
      return super._preUpdate(...args);
    }

    override _manageTurnEvents(...args: Parameters<Combat["_manageTurnEvents"]>): Promise<void> {
      const running = super._manageTurnEvents(...args);
      trackTurnEvents(this, running);
      return running;
    }

    override async _onEndTurn(combatant: Combatant5e, context: TurnContext): Promise<void> {
      const event = correctEvent(this, "end", { combatant, context });
      if (!event) return;
      await super._onEndTurn(event.combatant as Combatant.Stored, event.context);
      onTurnEvent("end", event);
    }

    override async _onStartTurn(combatant: Combatant5e, context: TurnContext): Promise<void> {
      const event = correctEvent(this, "start", { combatant, context });
      if (!event) return;
      await super._onStartTurn(event.combatant as Combatant.Stored, event.context);
      onTurnEvent("start", event);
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
      if (bonusIn(this, round)) this.initiative = initiativeForRound(this, round);
    }

    /** The bonus is subtracted before saving, so that the tracker shows the number that the GM typed. */
    override _preUpdate(...args: Parameters<Combatant["_preUpdate"]>): Promise<PreUpdateResult> {
      const [changes] = args;
      if (typeof changes.initiative === "number") changes.initiative -= bonusIn(this, storedRound(this));
      return super._preUpdate(...args);
    }

    /** While a controller sets the order, Foundry must not start the turn of whoever moves up into this place. */
    override _preDelete(...args: Parameters<Combatant["_preDelete"]>): Promise<PreUpdateResult> {
      if (this.parent && turnController?.placesIn(this.parent)) Object.assign(args[0], { turnEvents: false });
      return super._preDelete(...args);
    }
  }
  Object.assign(CONFIG.Combatant, { documentClass: HouseRulesCombatant });
}
