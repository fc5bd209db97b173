export type Listener<Args extends unknown[]> = (...args: Args) => unknown;
export type HookNames = string | string[];

/**
 * Listens to hooks of Foundry, the system or another module. Returns the function that stops listening. Listeners are
 * called in the order they came; `first` goes ahead of other modules', which may end the hook or act on what it holds.
 */
export function listen<Args extends unknown[]>(
  names: HookNames,
  listener: Listener<Args>,
  { first = false } = {},
): () => void {
  const ids = [names].flat().map((name) => {
    const id = Hooks.on(name as never, listener as never);
    const listeners = (Hooks.events as Record<string, unknown[] | undefined>)[name];
    if (first) listeners?.unshift(listeners.pop());
    return { name, id };
  });
  return () => ids.forEach(({ name, id }) => Hooks.off(name as never, id));
}

/** The hooks for creating, updating and deleting these types of document. */
export const changesTo = (...types: string[]): string[] =>
  types.flatMap((type) => [`create${type}`, `update${type}`, `delete${type}`]);
