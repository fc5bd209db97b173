// Moments at which a rule can add to Foundry's and the system's windows. Each render starts clean: whatever was put
// there with `mark` before is removed first.
import type { Activity, Actor5e, Item5e } from "../../dnd5e/documents";
import type { RestDialog } from "../../dnd5e/rests";
import type { RollDialog } from "../../dnd5e/rolls";
import type { RenderHook } from "../../foundry/hooks";
import { unmark } from "../../foundry/redraw";
import { Moment, Source } from "../../rulebook/moment";

/** The moment at which windows that fire one of `hooks` have been drawn. */
export function drawn<App extends object>(...hooks: RenderHook[]): Moment<[app: App, element: HTMLElement]> {
  const draw = (app: App, element: HTMLElement): void => {
    unmark(element);
    moment.emit(app, element);
  };
  const moment = new Moment<[App, HTMLElement]>(new Source((on) => on.hook(hooks, draw)));
  return moment;
}

export interface Sheet<Document> {
  document: Document;
  isEditable: boolean;
  render(): unknown;
}

export const actorSheetDrawn = drawn<Sheet<Actor5e>>("renderActorSheetV2");
export const itemSheetDrawn = drawn<Sheet<Item5e>>("renderItemSheet5e", "renderItemSheetV2");
/** The dialogs that configure one part of an actor, such as its Armor Class. */
export const actorConfigDrawn = drawn<object>("renderBaseConfigSheet");
export const restDialogDrawn = drawn<RestDialog>("renderBaseRestDialog");
export const rollDialogDrawn = drawn<RollDialog>("renderRollConfigurationDialog");
export const trackerDrawn = drawn<{ viewed: Combat.Implementation | null }>("renderCombatTracker");
export const tokenHudDrawn = drawn<{ object: Token.Implementation }>("renderTokenHUD");
export const playersDrawn = drawn<object>("renderPlayers");
export const activityChoiceDrawn = drawn<{ item: Item5e }>("renderActivityChoiceDialog");
export const usageDialogDrawn = drawn<{ activity: Activity; config: object }>("renderActivityUsageDialog");
export const activitySheetDrawn = drawn<{ item: Item5e; close(): unknown }>("renderActivitySheet");
export const effectSheetDrawn = drawn<{ document: ActiveEffect.Implementation; close(): unknown }>(
  "renderActiveEffectConfig",
);
