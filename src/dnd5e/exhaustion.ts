// Writing exhaustion. The system keeps the level on an effect, which follows the actor's update a moment later, and
// dnd5e 6 applies an update as a difference: a second write must wait for the first one's effect.
import { changesTo, listen } from "../foundry/hooks";
import { foreignSetting } from "../foundry/settings";
import type { Creature } from "./documents";

const PATIENCE_MILLISECONDS = 3000;

/** Resolves once the creature shows the new level. */
export async function writeExhaustion(actor: Creature, level: number): Promise<void> {
  if (level === actor.system.attributes.exhaustion || foreignSetting("dnd5e", "disableExhaustion")) return;
  const stops: (() => void)[] = [];
  const followed = new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MILLISECONDS);
    const check = ({ parent, statuses }: ActiveEffect.Implementation): void => {
      if (parent?.uuid === actor.uuid && statuses.has("exhaustion")) resolve();
    };
    stops.push(() => clearTimeout(timer));
    stops.push(listen(changesTo("ActiveEffect"), (...[effect]) => check(effect)));
  });
  try {
    // The stored number can be stale, and then equal to the new one.
    if (await actor.update({ "system.attributes.exhaustion": level }, { diff: false })) await followed;
  } finally {
    stops.forEach((stop) => stop());
  }
}
