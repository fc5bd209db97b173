import { ruleName, type On, type Rule } from "../../core/rules/rule";
import { canAct } from "../../dnd5e/statuses";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { gmIds } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { turnController } from "../../foundry/turn-order";
import { nameOf, type Reader } from "../../game/creatures/names";
import { statusChanged } from "../../game/events/documents";
import { tokenAt } from "../../game/grid/tokens";

export const COMBATANT_FIELDS = { combat: s.string(), combatant: s.string() };

export type Address = Record<keyof typeof COMBATANT_FIELDS, string>;

export function addressOf(combatant: Combatant5e | undefined): Address {
  if (combatant?.documentName !== "Combatant") refuse("initiative.notACombatant");
  return { combat: combatant.parent?.id ?? "", combatant: combatant.id ?? "" };
}

export const combatOf = ({ combat }: Pick<Address, "combat">): Combat5e =>
  game.combats.get(combat) ?? refuse("request.gone");

export const combatantAt = ({ combat, combatant }: Address): Combatant5e | undefined =>
  game.combats.get(combat)?.combatants.get(combatant);

/** The GM may have given a combatant its own name, and some combatants, such as a lair, have no actor. */
export function combatantName(combatant: Combatant5e, reader: Reader = "table"): string {
  const { actor, token, hasPlayerOwner } = combatant;
  const creature = hasPlayerOwner ? actor : (tokenAt(token?.uuid) ?? actor);
  return combatant._source.name || (creature ? nameOf(creature, reader) : (combatant.name ?? ""));
}

/** Returns the name and recipients for a card about a combatant. Only GMs hear about a hidden one. */
export function nameAndAudienceOfCombatant(combatant: Combatant5e): { name: string; whisper: string[] } {
  if (combatant.hidden) return { name: combatantName(combatant, "owners"), whisper: gmIds() };
  return { name: combatantName(combatant), whisper: [] };
}

type InitiativeRule = Pick<Rule, "id" | "appliesTo">;

const isAble = ({ actor }: Combatant5e): boolean => !actor || canAct(actor);

export const mayUse = (rule: InitiativeRule, combatant: Combatant5e): boolean =>
  rule.appliesTo(combatant.actor) && isAble(combatant);

/** `mayUse` depends on statuses, but Foundry does not re-render the tracker when they change. */
export function rerenderTrackerOnStatus(on: On): void {
  on(statusChanged, (actor) => {
    if (actor.isOwner && actor.inCombat) void ui.combat?.render();
  });
}

export function requireRuleFor(rule: InitiativeRule, combatant: Combatant5e): void {
  const name = combatantName(combatant, "owners");
  if (!rule.appliesTo(combatant.actor)) refuse("initiative.notFor", { rule: ruleName(rule.id), name });
  if (!isAble(combatant)) refuse("initiative.cannotAct", { name });
}

/** Returns the round that is being played. With slots, that is the next one once everyone has acted. */
export const roundInPlay = (combat: Combat5e): number =>
  Math.max(1, combat.round + Number(!!turnController?.isBetweenRounds(combat)));
