export type Listener<Args extends unknown[]> = (...args: Args) => unknown;
export type HookNames = string | string[];

/** Listens to hooks of Foundry, the system or another module. Returns the function that stops listening. */
export function listen<Args extends unknown[]>(names: HookNames, listener: Listener<Args>): () => void {
  const ids = [names].flat().map((name) => ({ name, id: Hooks.on(name as never, listener as never) }));
  return () => ids.forEach(({ name, id }) => Hooks.off(name as never, id));
}

/** The hooks for creating, updating and deleting these types of document. */
export const changesTo = (...types: string[]): string[] =>
  types.flatMap((type) => [`create${type}`, `update${type}`, `delete${type}`]);
