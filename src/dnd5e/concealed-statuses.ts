// A status whose icon only some users see. dnd5e hides its Bloodied icon in the same way, with `isConcealed`.
import { isCreature, type Creature } from "./documents";
import { SHOWN_AS_TEMPORARY } from "./effects";
import { registerStatus } from "./statuses";

interface ConcealableEffect {
  statuses: ReadonlySet<string>;
  parent: unknown;
  get isConcealed(): boolean;
}

/** Works like `registerStatus`, and keeps the status out of the token HUD. Call it from a rule's `init`. */
export function registerConcealedStatus(
  id: string,
  status: { name: string; img: string },
  isHiddenFromUser: (actor: Creature) => boolean,
): void {
  // Foundry 14 always shows a status's icon, unless it is set to show only while the effect is temporary.
  const showIcon = (CONST as { ACTIVE_EFFECT_SHOW_ICON?: { CONDITIONAL: number } }).ACTIVE_EFFECT_SHOW_ICON
    ?.CONDITIONAL;
  const effectData = foundry.utils.expandObject({ ...SHOWN_AS_TEMPORARY, ...(showIcon !== undefined && { showIcon }) });
  registerStatus(id, { ...status, ...effectData, hud: false });

  const config = CONFIG.ActiveEffect as unknown as { documentClass: new () => ConcealableEffect };
  config.documentClass = class ActiveEffect5e extends config.documentClass {
    override get isConcealed(): boolean {
      return (this.statuses.has(id) && isCreature(this.parent) && isHiddenFromUser(this.parent)) || super.isConcealed;
    }
  };
}

/** Redraws a creature's status icons on this client, after their visibility may have changed. */
export function rerenderStatusIcons(actor: Creature): void {
  for (const token of actor.getActiveTokens()) token.renderFlags.set({ redrawEffects: true });
  if (actor.inCombat) void ui.combat?.render();
}
