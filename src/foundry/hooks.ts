export type Listener<Args extends unknown[]> = (...args: Args) => unknown;

/** Listens to a hook of Foundry, the system or another module. Returns the function that stops listening. */
export function listen<Args extends unknown[]>(name: string, listener: Listener<Args>): () => void {
  const id = Hooks.on(name as never, listener as never);
  return () => Hooks.off(name as never, id);
}
