/** Foundry has no transactions. If `work` fails, `undo` gives back what was written before it, and the error goes on. */
export async function orUndo<Result>(work: () => Result | Promise<Result>, undo: () => unknown): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    await undo();
    throw error;
  }
}
