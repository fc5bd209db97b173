// Each attack needs the same few measurements. They are cached until a token, a wall or a scene changes.
import { Subscription } from "../../core/events";
import { changesTo } from "../../foundry/hooks";

let cache = new WeakMap<object, Map<unknown, unknown>>();

const clear = (): void => void (cache = new WeakMap());

export const sceneCache = new Subscription((on) => {
  clear();
  on.hook(["ready", "canvasReady", ...changesTo("Token", "Wall", "Scene")], clear, { first: true });
});

/** Only cache what depends on tokens, walls and scenes, never on an actor. */
export function cachedForScene<Result>(about: object, key: string, calculate: () => Result): Result {
  if (!sceneCache.isActive) return calculate();
  const known = cache.get(about) ?? new Map<unknown, unknown>();
  if (!known.has(key)) cache.set(about, known.set(key, calculate()));
  return known.get(key) as Result;
}
