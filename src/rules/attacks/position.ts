// What flanking and pressuring share: an edge from where a target stands, told on targeting it and on rolling.
import { isMelee } from "../../dnd5e/attacks";
import { signedFormula, tidyFormula } from "../../foundry/formula";
import type { Highlights, Patch } from "../../foundry/highlights";
import { listOf, t } from "../../foundry/text";
import { isConcealed, nameOf } from "../../play/creatures/names";
import { beforeD20, type D20Test } from "../../play/moments/d20";
import { isSeen, measuring, targetedTokens, tokenOf, type Token5e } from "../../play/space";
import type { On } from "../../rulebook/rule";
import { refreshTargeting, targetSeen } from "./targeting";

export interface Edge {
  /** In words that any player may read. */
  reason: string;
  /** A formula; empty for advantage. */
  bonus: string;
  /** Of two edges from one rule, the one with more is no worse. */
  strength?: number;
}

interface Position {
  meleeOnly: boolean;
  edgeAgainst(target: Token5e, attacker: Token5e | undefined): Edge | undefined;
  /** Undefined where the GM wants nothing on the map. */
  map?: { highlights: Highlights; patchesFor(target: Token5e, attacker: Token5e | undefined): Patch[] };
}

/** Whether the map may show this user what a token does: they see it, and its side is no secret. */
export const isKnown = (token: Token5e): boolean => token.isOwner || (isSeen(token) && !isConcealed(token));

const lastReasons = new Map<string, { names: string; text: string }>();

/** One of our strings, with the tokens' names in its gap. Blow after blow it is the same, and a list is slow to word. */
export function reasonNaming(key: string, tokens: Token5e[]): string {
  const names = tokens.map((token) => nameOf(token));
  const last = lastReasons.get(key);
  if (last?.names === names.join("\n")) return last.text;
  const text = t(key, { names: listOf(names) });
  lastReasons.set(key, { text, names: names.join("\n") });
  return text;
}

/** "advantage" or "+2", for a rule's own text, in which an @value stays as it was typed. */
export function benefitOf(bonus: string): string {
  const formula = tidyFormula(bonus);
  if (!formula) return t("position.advantage");
  return formula.startsWith("-") ? `−${formula.slice(1).trim()}` : `+${formula}`;
}

const benefitFor = (bonus: string, actor: { getRollData(): object } | null | undefined): string =>
  bonus.trim() && actor ? signedFormula(tidyFormula(bonus), actor.getRollData()) : benefitOf(bonus);

function giveEdge({ meleeOnly, edgeAgainst }: Position, test: D20Test): void {
  const targets = test.kind === "attack" ? targetedTokens() : [];
  if (!targets.length) return;
  const attacker = tokenOf(test.actor);
  const edges = targets.flatMap((target) => {
    const edge = edgeAgainst(target, attacker);
    return edge ? { target, ...edge } : [];
  });
  const [weakest] = edges.toSorted((a, b) => (a.strength ?? 0) - (b.strength ?? 0));
  if (!weakest) return;
  const holds = meleeOnly ? (attackMode?: string) => isMelee(test.activity, attackMode) : undefined;

  // One roll stands for every target, so it gains only what it would against each.
  if (edges.length === targets.length) {
    const reasons = [...new Set(edges.map(({ reason }) => reason))].join("; ");
    const bonus = weakest.bonus && tidyFormula(weakest.bonus);
    if (bonus) test.bonus(bonus, reasons, holds);
    else test.advantage(reasons, holds);
  } else if (holds?.(test.config.attackMode) ?? true) {
    for (const { target, reason, bonus } of edges)
      test.note(t("position.oneOfSeveral", { reason, target: nameOf(target), benefit: benefitFor(bonus, test.actor) }));
  }
}

export function rewardPosition(on: On, position: Position): void {
  const { meleeOnly, edgeAgainst, map } = position;
  on.hold(measuring);
  on(beforeD20, (test) => giveEdge(position, test));
  on(targetSeen, ({ target, attacker, say, mark }) => {
    const edge = edgeAgainst(target, attacker);
    if (edge) {
      const benefit = edge.bonus.trim() ? benefitFor(edge.bonus, attacker?.actor) : t("position.advantageFirst");
      say(t(meleeOnly ? "position.meleeHint" : "position.hint", { benefit, reason: edge.reason }));
    }
    if (map) mark(map.highlights, map.patchesFor(target, attacker));
  });
  on.stop(refreshTargeting);
  refreshTargeting();
}
