// Changing what an actor derives from its stored data, which itself stays as it is.
import type { Actor5e } from "./documents";

declare module "./documents" {
  interface CreatureData {
    resources?: { legact?: { max: number; value: number }; lair?: { value: boolean } };
  }
}

/** Call once, from a rule's `init`. `adjust` runs whenever the system has prepared an actor. */
export function afterActorPrepared(adjust: (actor: Actor5e) => void): void {
  const SystemActor = CONFIG.Actor.documentClass as unknown as new () => { prepareDerivedData(): void };
  class HouseRulesActor extends SystemActor {
    override prepareDerivedData(): void {
      super.prepareDerivedData();
      adjust(this as unknown as Actor5e);
    }
  }
  CONFIG.Actor.documentClass = HouseRulesActor as never;
}

/** The hit points that are stored, whatever has been derived from them. */
export function storedHitPoints(actor: Actor5e): { value: number; max: number } {
  return foundry.utils.getProperty(actor._source, "system.attributes.hp") as { value: number; max: number };
}
