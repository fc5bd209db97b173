// Writing exhaustion. The system keeps the level on an effect, which follows the actor's update a moment later, and
// dnd5e 6 applies an update as a difference: a second write must wait for the first one's effect.
import { changesTo, listen } from "../foundry/hooks";
import { BY_MODULE } from "../foundry/module";
import { foreignSetting } from "../foundry/settings";
import type { Creature } from "./documents";

export const EXHAUSTION_PATH = "system.attributes.exhaustion";

/** dnd5e 6 has a setting that turns exhaustion off. */
export const isExhaustionDisabled = (): boolean => !!foreignSetting("dnd5e", "disableExhaustion");

const PATIENCE_MILLISECONDS = 3000;

/** Resolves once the creature shows the new level. */
export async function writeExhaustion(actor: Creature, level: number): Promise<void> {
  if (level === actor.system.attributes.exhaustion || isExhaustionDisabled()) return;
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
    if (await actor.update({ [EXHAUSTION_PATH]: level }, { diff: false, ...BY_MODULE })) await followed;
  } finally {
    stops.forEach((stop) => stop());
  }
}
