// Rules add to Foundry's and dnd5e's windows in these events. Elements that were marked with `markAsAdded` are removed
// before each one.
import { GameEvent, Subscription } from "../../core/events";
import type { Activity, Actor5e, Item5e } from "../../dnd5e/documents";
import type { RestDialog } from "../../dnd5e/rests";
import type { RollDialog } from "../../dnd5e/rolls";
import type { RenderHook } from "../../foundry/hooks";
import { removeAdded } from "../../foundry/rerender";

export function renderEvent<App extends object>(...hooks: RenderHook[]): GameEvent<[app: App, element: HTMLElement]> {
  const onRender = (app: App, element: HTMLElement): void => {
    removeAdded(element);
    event.emit(app, element);
  };
  const event = new GameEvent<[App, HTMLElement]>(new Subscription((on) => on.hook(hooks, onRender)));
  return event;
}

export interface Sheet<Document> {
  document: Document;
  isEditable: boolean;
  render(): unknown;
}

export const actorSheetRendered = renderEvent<Sheet<Actor5e>>("renderActorSheetV2");
export const itemSheetRendered = renderEvent<Sheet<Item5e>>("renderItemSheet5e", "renderItemSheetV2");
export const actorConfigRendered = renderEvent<object>("renderBaseConfigSheet");
export const restDialogRendered = renderEvent<RestDialog>("renderBaseRestDialog");
export const rollDialogRendered = renderEvent<RollDialog>("renderRollConfigurationDialog");
export const trackerRendered = renderEvent<{ viewed: Combat.Implementation | null }>("renderCombatTracker");
export const tokenHudRendered = renderEvent<{ object: Token.Implementation }>("renderTokenHUD");
export const playersRendered = renderEvent<object>("renderPlayers");
export const activityChoiceRendered = renderEvent<{ item: Item5e }>("renderActivityChoiceDialog");
export const usageDialogRendered = renderEvent<{ activity: Activity; config: object }>("renderActivityUsageDialog");
export const activitySheetRendered = renderEvent<{ item: Item5e; close(): unknown }>("renderActivitySheet");
export const effectSheetRendered = renderEvent<{ document: ActiveEffect.Implementation; close(): unknown }>(
  "renderActiveEffectConfig",
);
