// Each attack asks the same few things about the map. The answers are kept until a token, a wall or a scene changes.
import { Subscription } from "../../core/events";
import { changesTo } from "../../foundry/hooks";

let answers = new WeakMap<object, Map<unknown, unknown>>();

const forget = (): void => void (answers = new WeakMap());

export const sceneCache = new Subscription((on) => {
  forget();
  on.hook(["ready", "canvasReady", ...changesTo("Token", "Wall", "Scene")], forget, { first: true });
});

/** For what depends only on tokens, walls and scenes, never on an actor. `key` tells the questions about one thing apart. */
export function cachedForScene<Answer>(about: object, key: string, workOut: () => Answer): Answer {
  if (!sceneCache.isActive) return workOut();
  const known = answers.get(about) ?? new Map<unknown, unknown>();
  if (!known.has(key)) answers.set(about, known.set(key, workOut()));
  return known.get(key) as Answer;
}
