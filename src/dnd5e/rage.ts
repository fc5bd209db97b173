import type { Actor5e, Item5e } from "./documents";

/** The system has no status for it: a rage is an active effect that comes from the feature. */
export function isRaging(actor: Actor5e): boolean {
  return actor.appliedEffects.some((effect) => {
    const origin: unknown = effect.origin ? fromUuidSync(effect.origin, { strict: false }) : null;
    const sources = [effect.parent, origin, (origin as { parent?: unknown } | null)?.parent];
    return (
      effect.statuses.has("raging") ||
      sources.some((source) => source instanceof Item && (source as Item5e).identifier === "rage")
    );
  });
}
