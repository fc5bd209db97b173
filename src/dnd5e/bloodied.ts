// dnd5e's Bloodied effect. A system setting can hide it from players or turn it off.
import type { Changes } from "../foundry/module";
import type { Actor5e } from "./documents";

declare module "./documents" {
  interface ActorMethods {
    updateBloodied?(): Promise<unknown> | undefined;
  }
  interface SystemConfig {
    bloodied: { name: string; img: string };
  }
}

export const SYSTEM_BLOODIED_ID = "dnd5ebloodied000";

/** Returns effect data that looks like dnd5e's Bloodied and gives the same status, but has another id. */
export function bloodiedEffect(id: string): Changes & { name: string } {
  const { name, img } = CONFIG.DND5E.bloodied;
  const showIcon = (CONST as { ACTIVE_EFFECT_SHOW_ICON?: { ALWAYS: number } }).ACTIVE_EFFECT_SHOW_ICON?.ALWAYS;
  return {
    _id: id,
    img,
    showIcon,
    name: game.i18n.localize(name),
    statuses: ["bloodied"],
    flags: { dnd5e: { isTemporary: true } },
  };
}

export async function restoreSystemBloodied(actor: Actor5e): Promise<void> {
  await actor.updateBloodied?.();
}
