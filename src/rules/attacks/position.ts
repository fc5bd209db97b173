// What flanking and pressuring share: an edge from where a target stands, told on targeting it and on rolling.
import { renderNotes } from "../../core/cards/notes";
import type { On, RuleId } from "../../core/rules/rule";
import { isMelee, reachOf } from "../../dnd5e/attacks";
import { addAboveButtons } from "../../dnd5e/d20-dialog";
import type { MessageConfig } from "../../dnd5e/rolls";
import { signedFormula, tidyFormula } from "../../foundry/formula";
import type { GridSpace, Highlights } from "../../foundry/highlights";
import { markAsAdded } from "../../foundry/rerender";
import { listOf, t } from "../../foundry/text";
import { isConcealed, nameOf } from "../../game/creatures/names";
import { beforeD20, type D20Test } from "../../game/events/d20";
import { rollDialogRendered } from "../../game/events/renders";
import { measuring } from "../../game/grid";
import { creaturesWithin } from "../../game/grid/measure";
import { areEnemies, isSeen, targetedTokens, tokenOf, type Token5e } from "../../game/grid/tokens";
import { refreshTargeting, targetSeen } from "./targeting";

export interface PositionBenefit {
  /** In words that any player may read. */
  reason: string;
  /** A formula; empty for advantage. */
  bonus: string;
  /** Of two edges from one rule, the one with more is no worse. */
  strength?: number;
}

interface Position {
  rule: RuleId;
  meleeOnly: boolean;
  edgeAgainst(target: Token5e, attacker: Token5e | undefined): PositionBenefit | undefined;
  /** Undefined where the GM wants nothing on the map. */
  map?: { highlights: Highlights; patchesFor(target: Token5e, attacker: Token5e | undefined): GridSpace[] };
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
  const targets = targetedTokens();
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

/** With no target the attack gains nothing, so its dialog names the enemies in reach against whom it would. */
function remindOfTargets({ rule, edgeAgainst }: Position, { actor, activity }: D20Test, dialog: HTMLElement): void {
  const attacker = tokenOf(actor);
  if (!attacker || !activity || !isMelee(activity)) return;
  const enemies = creaturesWithin(attacker, reachOf(activity)).filter(
    (each) => areEnemies(attacker, each) && isKnown(each),
  );
  const notes = enemies.flatMap((target) => {
    const edge = edgeAgainst(target, attacker);
    if (!edge) return [];
    const words = { reason: edge.reason, target: nameOf(target), benefit: benefitFor(edge.bonus, actor) };
    return { rule, text: t("position.noTarget", words) };
  });
  if (notes.length) addAboveButtons(dialog, markAsAdded(renderNotes(notes)));
}

export function rewardPosition(on: On, position: Position): void {
  const { meleeOnly, edgeAgainst, map } = position;
  on.retain(measuring);
  const untargeted = new WeakMap<MessageConfig, D20Test>();
  on(beforeD20.only("attack"), (test) => {
    if (!game.user.targets.size) untargeted.set(test.message, test);
    giveEdge(position, test);
  });
  on(rollDialogRendered, ({ message }, dialog) => {
    const test = untargeted.get(message);
    if (test) remindOfTargets(position, test, dialog);
  });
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
