// Naming a combatant, in a request and in words, and whether a rule is open to it.
import { ruleName, type On, type Rule } from "../../core/rules/rule";
import { canAct } from "../../dnd5e/statuses";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { gmIds } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { nameOf, type Reader } from "../../game/creatures/names";
import { statusChanged } from "../../game/events/documents";
import { tokenAt } from "../../game/grid/tokens";

export const ADDRESS = { combat: s.string(), combatant: s.string() };

export type Address = Record<keyof typeof ADDRESS, string>;

export function addressOf(combatant: Combatant5e | undefined): Address {
  if (combatant?.documentName !== "Combatant") refuse("initiative.notACombatant");
  return { combat: combatant.parent?.id ?? "", combatant: combatant.id ?? "" };
}

export const combatOf = ({ combat }: Pick<Address, "combat">): Combat5e =>
  game.combats.get(combat) ?? refuse("request.gone");

export const combatantAt = ({ combat, combatant }: Address): Combatant5e | undefined =>
  game.combats.get(combat)?.combatants.get(combatant);

/** The GM may have given a combatant a name of its own, and one such as a lair has no creature. */
export function nameIn(combatant: Combatant5e, reader: Reader = "table"): string {
  const { actor, token, hasPlayerOwner } = combatant;
  const creature = hasPlayerOwner ? actor : (tokenAt(token?.uuid) ?? actor);
  return combatant._source.name || (creature ? nameOf(creature, reader) : (combatant.name ?? ""));
}

/** For a card about a combatant: of a hidden one, only GMs hear. */
export function newsAbout(combatant: Combatant5e): { name: string; whisper: string[] } {
  if (combatant.hidden) return { name: nameIn(combatant, "owners"), whisper: gmIds() };
  return { name: nameIn(combatant), whisper: [] };
}

type Gamble = Pick<Rule, "id" | "appliesTo">;

const isAble = ({ actor }: Combatant5e): boolean => !actor || canAct(actor);

/** Whether a combatant may choose to use a rule that moves its initiative. */
export const mayUse = (rule: Gamble, combatant: Combatant5e): boolean =>
  rule.appliesTo(combatant.actor) && isAble(combatant);

/** Foundry does not draw its tracker again for a creature's status, on which `mayUse` depends. */
export function keepOffersInStep(on: On): void {
  on(statusChanged, (actor) => {
    if (actor.isOwner && actor.inCombat) void ui.combat?.render();
  });
}

export function requireRuleFor(rule: Gamble, combatant: Combatant5e): void {
  const name = nameIn(combatant, "owners");
  if (!rule.appliesTo(combatant.actor)) refuse("initiative.notFor", { rule: ruleName(rule.id), name });
  if (!isAble(combatant)) refuse("initiative.cannotAct", { name });
}
