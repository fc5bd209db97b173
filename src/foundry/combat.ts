// The module's one subclass of the system's Combat. It reports turn events, and lets a rule direct the order of turns.
import type { Changes } from "./module";

export type Fight = Combat.Implementation;
export type Fighter = Combatant.Implementation;

export interface TurnContext {
  round: number;
  turn: number;
  skipped: boolean;
}

export interface Step {
  round: number;
  turn: number | null;
}

interface TurnWatcher {
  started(combat: Fight, combatant: Fighter, context: TurnContext): unknown;
  ended(combat: Fight, combatant: Fighter, context: TurnContext): unknown;
}

/** Decides who acts when, in place of initiative. */
export interface Director {
  /** The place of each combatant by id, or undefined for a fight that it does not direct. */
  order(combat: Fight): Map<string, number> | undefined;
  /** Someone wants to move to another turn. Resolve to true to take the step over, which stops their update. */
  intercept(combat: Fight, to: Step, direction: number): Promise<boolean>;
}

/** The turn events that are due from a step which the director has made. */
interface Due {
  end?: { combatant: Fighter; context: TurnContext };
  start?: { combatant: Fighter; context: TurnContext };
  events?: Promise<unknown>;
}

/** The members that the subclass touches, most of which Foundry's types keep protected. */
interface CombatInternals {
  turns: Fighter[];
  prepareDerivedData(): void;
  _sortCombatants(a: Fighter, b: Fighter): number;
  _preUpdate(
    changes: Partial<Step>,
    options: { direction?: number; directed?: boolean },
    user: unknown,
  ): Promise<unknown>;
  _manageTurnEvents(...args: unknown[]): Promise<unknown>;
  _onStartTurn(combatant: Fighter, context: TurnContext): Promise<void>;
  _onEndTurn(combatant: Fighter, context: TurnContext): Promise<void>;
}

let director: Director | undefined;
const due = new WeakMap<object, Due>();

/** Returns the function that ends the director's say. */
export function direct(next: Director): () => void {
  const sortAll = (): void => game.combats?.forEach((combat) => combat.setupTurns());
  director = next;
  sortAll();
  return () => {
    director = undefined;
    sortAll();
  };
}

/** The order by initiative, whatever the director says. */
export let byInitiative: (a: Fighter, b: Fighter) => number;

export function extendCombat(watcher: TurnWatcher): void {
  const Base = CONFIG.Combat.documentClass as unknown as new () => CombatInternals;
  const fight = (combat: object): Fight => combat as Fight;
  byInitiative = (a, b) => Base.prototype._sortCombatants.call(a.parent, a, b);

  /** In a directed fight Foundry's index arithmetic may name the wrong creature, so only what is due gets through. */
  function admit(combat: object, edge: "start" | "end", combatant: Fighter, context: TurnContext): Due["start"] {
    if (!director?.order(fight(combat))) return { combatant, context };
    const owed = due.get(combat);
    const event = context.skipped ? undefined : owed?.[edge];
    if (owed && event) owed[edge] = undefined;
    return event;
  }

  class HouseRulesCombat extends Base {
    /** Foundry calls this unbound. */
    override _sortCombatants(a: Fighter, b: Fighter): number {
      const order = a.parent && director?.order(a.parent);
      const place = ({ id }: Fighter): number => order?.get(id ?? "") ?? Number.MAX_SAFE_INTEGER;
      return place(a) - place(b) || byInitiative(a, b);
    }

    /** Foundry sorts again only when combatants change, and the director's order is not stored on them. */
    override prepareDerivedData(): void {
      super.prepareDerivedData();
      if (director) this.turns?.sort(this._sortCombatants);
    }

    override async _preUpdate(...args: Parameters<CombatInternals["_preUpdate"]>): Promise<unknown> {
      const [{ round = fight(this).round, turn = fight(this).turn }, { directed, direction }] = args;
      const moves = round !== fight(this).round || turn !== fight(this).turn || !!direction;
      const heading = direction ?? Math.sign(round - fight(this).round || (turn ?? -1) - (fight(this).turn ?? -1));
      if (moves && !directed && (await director?.intercept(fight(this), { round, turn }, heading))) return false;
      return super._preUpdate(...args);
    }

    override _manageTurnEvents(...args: unknown[]): Promise<unknown> {
      const events = super._manageTurnEvents(...args);
      const owed = due.get(this);
      if (owed) owed.events = events;
      return events;
    }

    override async _onEndTurn(combatant: Fighter, context: TurnContext): Promise<void> {
      const event = admit(this, "end", combatant, context);
      if (!event) return;
      await super._onEndTurn(event.combatant, event.context);
      watcher.ended(fight(this), event.combatant, event.context);
    }

    override async _onStartTurn(combatant: Fighter, context: TurnContext): Promise<void> {
      const event = admit(this, "start", combatant, context);
      if (!event) return;
      await super._onStartTurn(event.combatant, event.context);
      watcher.started(fight(this), event.combatant, event.context);
    }
  }
  CONFIG.Combat.documentClass = HouseRulesCombat as never;
}

/** Moves a directed fight to `to` in one write, along with `changes`. For the active GM. */
export async function stepTo(
  combat: Fight,
  to: Step,
  changes: Changes,
  turns: { ending?: Fighter; starting?: Fighter } = {},
): Promise<void> {
  const { round, turn } = combat;
  const direction = turns.starting ? 1 : Math.sign(to.round - round || (to.turn ?? -1) - (turn ?? -1));
  const event = (combatant: Fighter | undefined, at: Step): Due["start"] =>
    combatant && { combatant, context: { round: at.round, turn: at.turn ?? 0, skipped: false } };
  const owed: Due = { end: event(turns.ending, { round, turn }), start: event(turns.starting, to) };
  const worldTime = { delta: combat.getTimeDelta(round, turn, to.round, to.turn) };
  due.set(combat, owed);
  try {
    await combat.update({ ...to, ...changes } as never, { direction, worldTime, directed: true } as never);
    await owed.events;
    // Foundry raises nothing when the index stays, as it does after the current combatant was deleted.
    const internals = combat as unknown as CombatInternals;
    if (owed.end) await internals._onEndTurn(owed.end.combatant, owed.end.context);
    if (owed.start) await internals._onStartTurn(owed.start.combatant, owed.start.context);
  } finally {
    due.delete(combat);
  }
}
