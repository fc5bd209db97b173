// dnd5e keeps the exhaustion level on an effect, which it updates shortly after the actor. dnd5e 6 applies an update as
// a difference, so a second update must wait for the first one's effect.
import { changesTo, listen } from "../foundry/hooks";
import { read } from "../foundry/lookup";
import { BY_MODULE } from "../foundry/module";
import { withTimeout } from "../foundry/promises";
import { foreignSetting } from "../foundry/settings";
import type { Creature } from "./documents";

export const EXHAUSTION_PATH = "system.attributes.exhaustion";

/** Only dnd5e 6 has this setting. */
export const isExhaustionDisabled = (): boolean => !!foreignSetting("dnd5e", "disableExhaustion");

const TIMEOUT_MILLISECONDS = 3000;

/** Resolves once the exhaustion effect has the new level. */
export async function writeExhaustion(actor: Creature, level: number): Promise<void> {
  if (level === actor.system.attributes.exhaustion || isExhaustionDisabled()) return;
  let stopListening: (() => void) | undefined;
  const effectUpdated = new Promise<void>((resolve) => {
    stopListening = listen(changesTo("ActiveEffect"), (...[{ parent, statuses }]) => {
      if (parent?.uuid === actor.uuid && statuses.has("exhaustion")) resolve();
    });
  });
  try {
    // The stored level can be out of date and equal to the new one, so the update must not be diffed.
    const isUpdated = await actor.update({ [EXHAUSTION_PATH]: level }, { diff: false, ...BY_MODULE });
    if (isUpdated) await withTimeout(effectUpdated, TIMEOUT_MILLISECONDS);
  } finally {
    stopListening?.();
  }
}

export const EXHAUSTION_CONFIG = "CONFIG.DND5E.conditionTypes.exhaustion";

/** Removes the 2024 penalties and the 2014 effects from dnd5e's configuration. Returns a function that restores them. */
export function suspendExhaustionEffects(): () => void {
  const config = read(globalThis, EXHAUSTION_CONFIG) as { reduction?: object };
  const { reduction } = config;
  const removed = Object.values(CONFIG.DND5E.conditionEffects).flatMap((causes) =>
    [...causes].filter((cause) => cause.startsWith("exhaustion-")).map((cause) => ({ causes, cause })),
  );
  config.reduction = { rolls: 0, speed: 0 };
  for (const { causes, cause } of removed) causes.delete(cause);
  return () => {
    config.reduction = reduction;
    for (const { causes, cause } of removed) causes.add(cause);
  };
}
