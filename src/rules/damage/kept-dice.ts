// Some modules roll the damage together with the attack. If that hit is then made critical, its dice stay as they fell.
import { damageOn } from "../../dnd5e/roll-cards";
import { isDice, parseFormula, readDice } from "../../foundry/formula";
import { t } from "../../foundry/text";
import type { DamageInProgress, TermGroup } from "../../game/events/damage-roll";
import { maximumOf } from "../../game/rolls/dice-values";

declare module "../../dnd5e/rolls" {
  interface ProcessConfig {
    /** The id of a card whose damage was already rolled with its attack, and is being rolled again as critical. */
    upgrades?: string;
  }
}

export function keepRolledDice({ config, parts, note }: DamageInProgress): void {
  const card = game.messages.get(config.upgrades ?? "");
  if (!card) return;
  const rolled = damageOn(card);
  for (const [index, { roll }] of parts.entries()) {
    for (const [place, old] of rolled[index]?.dice.entries() ?? []) {
      const die = roll.dice[place];
      const results = old.results.filter(({ active }) => active).slice(0, old.number);
      if (die && die.faces === old.faces) die.results = results.map(({ result }) => ({ result, active: true }));
    }
  }
  note(t("exhausting-critical.inPlace"));
}

/** Returns the kept dice without their reroll modifiers, and any further dice of the same term with them. */
function splitOffKeptDice(group: TermGroup): TermGroup[] {
  const [die, ...others] = group.terms;
  if (!die || others.length || !isDice(die) || !die.results.length) return [group];
  const { count, modifiers } = readDice(die, maximumOf);
  const withoutRerolls = modifiers.filter((modifier) => !modifier.startsWith("r"));
  if (withoutRerolls.length === modifiers.length) return [group];
  die._number = count - die.results.length;
  const further = die._number > 0 ? [{ ...group, terms: parseFormula(die.formula) }] : [];
  Object.assign(die, { _number: die.results.length, modifiers: withoutRerolls });
  return [group, ...further];
}

/** A kept die has had its rerolls already. */
export function skipRerollsOfKeptDice({ config, parts }: DamageInProgress): void {
  for (const part of config.upgrades ? parts : []) part.groups = part.groups.flatMap(splitOffKeptDice);
}
