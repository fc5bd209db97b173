// A status whose icon only some users see. The system hides its own Bloodied in the same way, through `isConcealed`.
import { isCreature, type Creature } from "./documents";
import { SHOWN_AS_TEMPORARY } from "./effects";
import { registerStatus } from "./statuses";

interface ConcealableEffect {
  statuses: ReadonlySet<string>;
  parent: unknown;
  get isConcealed(): boolean;
}

/** Like `registerStatus`, for a status that only its rule puts on a token. Call from the rule's `init`. */
export function registerConcealedStatus(
  id: string,
  status: { name: string; img: string },
  isHiddenFromUser: (actor: Creature) => boolean,
): void {
  // Foundry 14 always draws a status's icon, unless it is told to draw it only while the effect is temporary.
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

/** Draws a creature's status icons again on this client, for when one may have come into or gone out of view. */
export function rerenderStatusIcons(actor: Creature): void {
  for (const token of actor.getActiveTokens()) token.renderFlags.set({ redrawEffects: true });
  if (actor.inCombat) void ui.combat?.render();
}
