let depth = 0;
let originalEvaluate: Roll["evaluate"];

function evaluateWithoutPrompt(this: Roll, options: object = {}): unknown {
  return originalEvaluate.call(this, { ...options, allowInteractive: false });
}

/** Runs `work` without prompting for manual dice. dnd5e's roll functions have no option for that. */
export async function withoutManualDice<Result>(work: () => Promise<Result>): Promise<Result> {
  if (depth++ === 0) {
    originalEvaluate = Roll.prototype.evaluate;
    Object.assign(Roll.prototype, { evaluate: evaluateWithoutPrompt });
  }
  try {
    return await work();
  } finally {
    if (--depth === 0) Object.assign(Roll.prototype, { evaluate: originalEvaluate });
  }
}
