// The module's one subclass of the system's Combat. It reports the start of each turn, and lets a rule direct the order of turns.
import { update } from "./flags";
import type { Changes } from "./module";
import { logError } from "./notify";

export type Combat5e = Combat.Implementation;
export type Combatant5e = Combatant.Implementation;

export interface TurnContext {
  round: number;
  turn: number;
  skipped: boolean;
}

export interface Step {
  round: number;
  turn: number | null;
}

type TurnWatcher = (combat: Combat5e, combatant: Combatant5e, context: TurnContext) => unknown;

/** Decides who acts when, in place of initiative. */
export interface Director {
  /** The place of each combatant by id, or undefined for a fight that it does not direct. */
  order(combat: Combat5e): Map<string, number> | undefined;
  /** Someone wants to move to another turn. Resolve to true to take the step over, which stops their update. */
  intercept(combat: Combat5e, to: Step, direction: number): Promise<boolean>;
}

interface TurnEvent {
  combatant: Combatant5e;
  context: TurnContext;
}

/** The turn events that are due from a change which the module is making. */
interface Due {
  end?: TurnEvent;
  start?: TurnEvent;
  events?: Promise<unknown>;
}

interface UpdateOptions {
  directed?: boolean;
  direction?: number;
  turnEvents?: boolean;
}

/** The members that the subclass touches, most of which Foundry's types keep protected. */
interface CombatInternals {
  turns: Combatant5e[];
  prepareDerivedData(): void;
  _sortCombatants(a: Combatant5e, b: Combatant5e): number;
  _preUpdate(changes: Partial<Step>, options: UpdateOptions, user: unknown): Promise<unknown>;
  _manageTurnEvents(...args: unknown[]): Promise<unknown>;
  _onStartTurn(combatant: Combatant5e, context: TurnContext): Promise<void>;
  _onEndTurn(combatant: Combatant5e, context: TurnContext): Promise<void>;
}

/** What a combatant's initiative counts for in a round, over what is stored. */
export type InitiativeBonus = (combatant: Combatant5e, round: number) => number;

let director: Director | undefined;
let bonus: InitiativeBonus | undefined;
let systemOrder: CombatInternals["_sortCombatants"];
const due = new WeakMap<object, Due>();

/** Who had the turn in each fight before a rule was switched, until the active GM has moved the turn after them. */
const hadTheTurn = new Map<Combat5e, Combatant5e>();

function sortAllAgain(): void {
  for (const combat of game.combats ?? []) {
    if (combat.started && combat.combatant && !hadTheTurn.has(combat)) hadTheTurn.set(combat, combat.combatant);
    combat.reset();
    combat.setupTurns();
  }
  // After the switch as a whole, as a rule whose options change is stopped and started again.
  queueMicrotask(() => {
    for (const [combat, combatant] of game.user?.isActiveGM ? hadTheTurn : []) {
      const turn = combat.turns.indexOf(combatant);
      if (turn >= 0 && turn !== combat.turn) update(combat, { turn }, { turnEvents: false }).catch(logError);
    }
    hadTheTurn.clear();
  });
}

/** Puts a director in charge, or none. */
export function direct(next: Director | undefined): void {
  director = next;
  sortAllAgain();
}

/** Changes the prepared initiative of combatants from round to round, or stops doing so. */
export function raiseInitiative(next: InitiativeBonus | undefined): void {
  bonus = next;
  sortAllAgain();
}

export function initiativeIn(combatant: Combatant5e, round: number): number | null {
  const raised = bonus?.(combatant, round);
  const stored = combatant._source.initiative;
  const adjusted = raised || bonus?.(combatant, combatant.parent?._source.round ?? 0);
  return adjusted && typeof stored === "number" ? stored + (raised ?? 0) : (combatant.initiative ?? null);
}

/** The combatants by their initiative in a round, whatever a director says. Ties fall as the system has them. */
export function rolledOrder(combat: Combat5e, round: number): Combatant5e[] {
  const value = (combatant: Combatant5e): number => initiativeIn(combatant, round) ?? -Number.MAX_SAFE_INTEGER;
  return combat.combatants.contents.sort((a, b) => value(b) - value(a) || systemOrder.call(combat, a, b));
}

/** Where the order has just changed, Foundry's index arithmetic may name the wrong creature. This names the right one. */
function admit(
  combat: Combat5e,
  edge: "start" | "end",
  { combatant, context: given }: TurnEvent,
): TurnEvent | undefined {
  // Foundry passes a bare number when the turn changes hands in one place (foundryvtt/foundryvtt#13085).
  const context = typeof given === "object" ? given : { round: combat.round, turn: combat.turn ?? 0, skipped: false };
  const owed = due.get(combat);
  if (!owed && !director?.order(combat)) {
    const previous =
      bonus && edge === "end" && !context.skipped && combat.combatants.get(combat.previous?.combatantId ?? "");
    return { combatant: previous || combatant, context };
  }
  const event = context.skipped ? undefined : owed?.[edge];
  if (owed && event) owed[edge] = undefined;
  return event;
}

export function extendCombat(turnStarted: TurnWatcher): void {
  const SystemCombat = CONFIG.Combat.documentClass as unknown as new () => CombatInternals;
  const fight = (combat: object): Combat5e => combat as Combat5e;
  systemOrder = SystemCombat.prototype._sortCombatants;

  class HouseRulesCombat extends SystemCombat {
    /** Foundry calls this unbound. */
    override _sortCombatants(a: Combatant5e, b: Combatant5e): number {
      const order = a.parent && director?.order(a.parent);
      const place = ({ id }: Combatant5e): number => order?.get(id ?? "") ?? Number.MAX_SAFE_INTEGER;
      return place(a) - place(b) || systemOrder.call(a.parent, a, b);
    }

    /** Foundry may sort again only when combatants change, and neither a director's order nor a bonus is on them. */
    override prepareDerivedData(): void {
      super.prepareDerivedData();
      if (director || bonus) this.turns?.sort(this._sortCombatants);
    }

    override async _preUpdate(...args: Parameters<CombatInternals["_preUpdate"]>): Promise<unknown> {
      const [changes, { directed, direction, turnEvents }] = args;
      const combat = fight(this);
      const { round = combat.round, turn = combat.turn } = changes;
      const heading = direction ?? headingTo(combat, { round, turn });
      const isStep = heading && !directed && turnEvents !== false && ("round" in changes || "turn" in changes);
      if (isStep && (await director?.intercept(combat, { round, turn }, heading))) return false;
      return super._preUpdate(...args);
    }

    override _manageTurnEvents(...args: unknown[]): Promise<unknown> {
      const events = super._manageTurnEvents(...args);
      const owed = due.get(this);
      if (owed) owed.events = events;
      return events;
    }

    override async _onEndTurn(combatant: Combatant5e, context: TurnContext): Promise<void> {
      const event = admit(fight(this), "end", { combatant, context });
      if (!event) return;
      await super._onEndTurn(event.combatant, event.context);
    }

    override async _onStartTurn(combatant: Combatant5e, context: TurnContext): Promise<void> {
      const event = admit(fight(this), "start", { combatant, context });
      if (!event) return;
      await super._onStartTurn(event.combatant, event.context);
      turnStarted(fight(this), event.combatant, event.context);
    }
  }
  CONFIG.Combat.documentClass = HouseRulesCombat as never;

  const SystemCombatant = CONFIG.Combatant.documentClass as unknown as new () => { prepareDerivedData(): void };
  class HouseRulesCombatant extends SystemCombatant {
    override prepareDerivedData(): void {
      super.prepareDerivedData();
      const combatant = this as unknown as Combatant5e;
      const round = combatant.parent?._source.round ?? 0;
      if (bonus?.(combatant, round)) combatant.initiative = initiativeIn(combatant, round);
    }
  }
  CONFIG.Combatant.documentClass = HouseRulesCombatant as never;
}

const headingTo = ({ round, turn }: Combat5e, to: Step): number =>
  Math.sign(to.round - round || (to.turn ?? -1) - (turn ?? -1));

export interface Handover {
  ending?: Combatant5e;
  starting?: Combatant5e;
}

/** Makes a write that takes the fight to `to`, and sees that exactly these turns end and start. For the active GM. */
export async function handOver(
  combat: Combat5e,
  to: Step,
  { ending, starting }: Handover,
  write: () => Promise<unknown>,
): Promise<void> {
  const event = (combatant: Combatant5e | undefined, { round, turn }: Step): TurnEvent | undefined =>
    combatant && { combatant, context: { round, turn: turn ?? 0, skipped: false } };
  const owed: Due = { end: event(ending, combat), start: event(starting, to) };
  due.set(combat, owed);
  try {
    await write();
    await owed.events;
    // Foundry may raise nothing when the index stays, as it does after the current combatant was deleted.
    const internals = combat as unknown as CombatInternals;
    if (owed.end) await internals._onEndTurn(owed.end.combatant, owed.end.context);
    if (owed.start) await internals._onStartTurn(owed.start.combatant, owed.start.context);
  } finally {
    due.delete(combat);
  }
}

/** Moves a directed fight to `to` in one write, along with `changes`. For the active GM. */
export function stepTo(combat: Combat5e, to: Step, changes: Changes, handover: Handover = {}): Promise<void> {
  const direction = handover.starting ? 1 : headingTo(combat, to);
  const worldTime = { delta: combat.getTimeDelta(combat.round, combat.turn, to.round, to.turn) };
  return handOver(combat, to, handover, () =>
    update(combat, { ...to, ...changes }, { direction, worldTime, directed: true }),
  );
}
