// The system's own critical hits. Each function takes a critical roll's terms and gives the new ones.
const { DiceTerm, NumericTerm, OperatorTerm, RollTerm } = foundry.dice.terms;

const sign = (operator, options) => new OperatorTerm({ operator, options });
const maximumOf = (term) => Roll.create(term.formula).evaluateSync({ maximize: true }).total;

export const copyOf = (term) => RollTerm.fromData(JSON.parse(JSON.stringify(term)));

/** Settles a number of dice that is written as a sum. False if it has to be rolled. */
function hasFixedCount(term) {
  if (term._number instanceof Roll && term._number.isDeterministic) term.number = term._number.evaluateSync().total;
  return !(term._number instanceof Roll);
}

/** 5.3 marks what it changes, so that the dialog can take it back. */
export function withoutCritical(terms) {
  for (const term of terms) if ("baseNumber" in term.options) term.number = term.options.baseNumber;
  return terms.filter(({ options }) => !options.criticalBonusDamage && !options.criticalFlatBonus);
}

export function criticalOf5(terms, { multiplier = 2, bonusDice, bonusTerms, multiplyNumeric, powerfulCritical }) {
  const maxima = new Map();
  for (const [index, term] of terms.entries()) {
    const isDie = term instanceof DiceTerm && hasFixedCount(term);
    if (!isDie && !(multiplyNumeric && term instanceof NumericTerm)) continue;
    Object.assign(term.options, { baseNumber: term.number, critical: true });
    if (isDie && powerfulCritical) maxima.set(term.flavor, (maxima.get(term.flavor) ?? 0) + maximumOf(term));
    term.number *= isDie && powerfulCritical ? Math.max(1, multiplier - 1) : multiplier;
    if (isDie && !index) term.number += bonusDice;
  }
  const flat = [...maxima].flatMap(([flavor, number]) => [
    sign("+", { criticalFlatBonus: true }),
    new NumericTerm({ number, options: { flavor, criticalFlatBonus: true } }),
  ]);
  for (const term of bonusTerms) term.options.criticalBonusDamage = true;
  return [...terms, ...flat, ...bonusTerms];
}

/** 6 copies whole terms, maximises bonus dice too, and leaves no marks. */
export function criticalOf6(terms, { multiplier = 2, bonusDice, bonusTerms, multiplyNumeric, powerfulCritical }) {
  const additionsTo = (term, bonus) => {
    const plainDie = term instanceof DiceTerm && !term.modifiers.length;
    if (term instanceof DiceTerm && !hasFixedCount(term) && !plainDie) return [];
    if (term instanceof NumericTerm && multiplyNumeric) term.number *= multiplier;
    if (term instanceof NumericTerm || term instanceof OperatorTerm) return [];
    if (powerfulCritical) {
      const number = maximumOf(term) * (Math.max(1, multiplier - 1) + bonus);
      return [new NumericTerm({ number, options: { flavor: term.flavor } })];
    }
    if (plainDie) term.alter(multiplier, bonus);
    return plainDie || term.isDeterministic ? [] : Array.from({ length: multiplier - 1 + bonus }, () => copyOf(term));
  };
  const scaled = terms.flatMap((term, index) => {
    const additions = additionsTo(term, index ? 0 : bonusDice);
    const [before, after] = [terms[index - 1]?.operator ?? "+", terms[index + 1]?.operator ?? "+"];
    if (additions.length && /[*/%]/.test(before + after))
      return Roll.create(`(${[term, ...additions].map(({ formula }) => formula).join(" + ")})`).terms;
    return [term, ...additions.flatMap((addition) => [sign(before), addition])];
  });
  return [...scaled, ...bonusTerms];
}
