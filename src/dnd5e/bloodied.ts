// The system's own Bloodied marker. It hides from players, or is absent, by a setting of the system.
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

/** An effect that looks like the system's and gives the same status, under another id. */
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
