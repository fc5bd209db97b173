// Shared code for flanking and pressuring. A benefit from a target's position is shown when it is targeted, and is
// applied when it is attacked.
import { renderNotes } from "../../core/cards/notes";
import type { On, RuleId } from "../../core/rules/rule";
import { isMelee, reachOf } from "../../dnd5e/attacks";
import { addAboveButtons } from "../../dnd5e/d20-dialog";
import type { Actor5e } from "../../dnd5e/documents";
import type { MessageConfig } from "../../dnd5e/rolls";
import { normalizeFormula, signedFormula } from "../../foundry/formula";
import type { GridSpace, Highlights } from "../../foundry/highlights";
import { markAsAdded } from "../../foundry/rerender";
import { listOf, t } from "../../foundry/text";
import { isConcealed, nameOf } from "../../game/creatures/names";
import { beforeD20, type D20Test } from "../../game/events/d20";
import { rollDialogRendered } from "../../game/events/renders";
import { gridScaleWarning } from "../../game/grid";
import { creaturesWithin } from "../../game/grid/measure";
import { areEnemies, isSeen, targetedTokens, tokenOf, type Token5e } from "../../game/grid/tokens";
import { refreshTargeting, targetSeen } from "./targeting";

export interface PositionBenefit {
  reason: string;
  /** The bonus formula. It is empty if the benefit is advantage. */
  bonus: string;
  /** Orders the benefits of one rule. A higher strength is at least as good. */
  strength?: number;
}

interface Position {
  rule: RuleId;
  meleeOnly: boolean;
  benefitAgainst(target: Token5e, attacker: Token5e | undefined): PositionBenefit | undefined;
  map?: { highlights: Highlights; spacesToHighlight(target: Token5e, attacker: Token5e | undefined): GridSpace[] };
}

/** Returns true if this user can see a token and knows which side it is on. */
export const isKnown = (token: Token5e): boolean => token.isOwner || (isSeen(token) && !isConcealed(token));

export const reasonNaming = (key: string, tokens: Token5e[]): string =>
  t(key, { names: listOf(tokens.map((token) => nameOf(token))) });

/** Returns "advantage" or a bonus such as "+2". Without an actor, an @value is not filled in. */
export function benefitLabel(bonus: string, actor?: Actor5e | null): string {
  const formula = normalizeFormula(bonus);
  return formula ? signedFormula(formula, actor) : t("position.advantage");
}

function applyBenefit({ meleeOnly, benefitAgainst }: Position, test: D20Test): void {
  const targets = targetedTokens();
  if (!targets.length) return;
  const attacker = tokenOf(test.actor);
  const benefits = targets.flatMap((target) => {
    const found = benefitAgainst(target, attacker);
    return found ? { target, ...found } : [];
  });
  const [weakest] = benefits.toSorted((a, b) => (a.strength ?? 0) - (b.strength ?? 0));
  if (!weakest) return;
  const applies = meleeOnly ? (attackMode?: string) => isMelee(test.activity, attackMode) : undefined;

  // One roll is used for every target, so it only gets a benefit that applies against all of them.
  if (benefits.length === targets.length) {
    const reasons = [...new Set(benefits.map(({ reason }) => reason))].join("; ");
    const bonus = weakest.bonus && normalizeFormula(weakest.bonus);
    if (bonus) test.bonus(bonus, reasons, applies);
    else test.advantage(reasons, applies);
  } else if (applies?.(test.config.attackMode) ?? true) {
    for (const { target, reason, bonus } of benefits)
      test.note(
        t("position.oneOfSeveral", { reason, target: nameOf(target), benefit: benefitLabel(bonus, test.actor) }),
      );
  }
}

/** Without a target the attack gets no benefit, so its dialog names the enemies in reach that would give one. */
function remindOfTargets({ rule, benefitAgainst }: Position, { actor, activity }: D20Test, dialog: HTMLElement): void {
  const attacker = tokenOf(actor);
  if (!attacker || !activity || !isMelee(activity)) return;
  const enemies = creaturesWithin(attacker, reachOf(activity)).filter(
    (each) => areEnemies(attacker, each) && isKnown(each),
  );
  const notes = enemies.flatMap((target) => {
    const found = benefitAgainst(target, attacker);
    if (!found) return [];
    const textData = { reason: found.reason, target: nameOf(target), benefit: benefitLabel(found.bonus, actor) };
    return { rule, text: t("position.noTarget", textData) };
  });
  if (notes.length) addAboveButtons(dialog, markAsAdded(renderNotes(notes)));
}

export function applyPositionBenefits(on: On, position: Position): void {
  const { meleeOnly, benefitAgainst, map } = position;
  on.retain(gridScaleWarning);
  const untargeted = new WeakMap<MessageConfig, D20Test>();
  on(beforeD20.only("attack"), (test) => {
    if (!game.user.targets.size) untargeted.set(test.message, test);
    applyBenefit(position, test);
  });
  on(rollDialogRendered, ({ message }, dialog) => {
    const test = untargeted.get(message);
    if (test) remindOfTargets(position, test, dialog);
  });
  on(targetSeen, ({ target, attacker, say, mark }) => {
    const found = benefitAgainst(target, attacker);
    if (found) {
      const benefit = found.bonus.trim() ? benefitLabel(found.bonus, attacker?.actor) : t("position.advantageFirst");
      say(t(meleeOnly ? "position.meleeHint" : "position.hint", { benefit, reason: found.reason }));
    }
    if (map) mark(map.highlights, map.spacesToHighlight(target, attacker));
  });
  on.stop(refreshTargeting);
  refreshTargeting();
}
