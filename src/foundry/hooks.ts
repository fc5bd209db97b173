import type { Changes } from "./module";
import type { SceneControls } from "./scene-controls";

export interface Documents {
  ActiveEffect: ActiveEffect.Implementation;
  Actor: Actor.Implementation;
  ChatMessage: ChatMessage.Implementation;
  Combat: Combat.Implementation;
  Combatant: Combatant.Implementation;
  Item: Item.Implementation;
  JournalEntry: JournalEntry.Implementation;
  JournalEntryPage: JournalEntryPage.Implementation;
  RollTable: RollTable.Implementation;
  Scene: Scene.Implementation;
  Setting: { key: string };
  Token: TokenDocument.Implementation;
  User: User.Implementation;
  Wall: WallDocument.Implementation;
}

export type DocumentName = keyof Documents;

type HooksWithChanges = {
  [Name in DocumentName as `${"preCreate" | "preUpdate" | "update"}${Name}`]: [
    Documents[Name],
    Changes,
    Changes,
    string,
  ];
};
type HooksWithout = {
  [Name in DocumentName as `${"create" | "preDelete" | "delete"}${Name}`]: [Documents[Name], Changes, string];
};

/** The arguments of each hook that the module listens to. `dnd5e/hooks.ts` adds the system's hooks. */
export interface HookMap extends HooksWithChanges, HooksWithout {
  setup: [];
  ready: [];
  canvasReady: [];
  pauseGame: [paused: boolean];
  updateWorldTime: [worldTime: number, delta: number];
  userConnected: [user: User.Implementation, connected: boolean];
  targetToken: [user: User.Implementation, token: Token.Implementation, targeted: boolean];
  controlToken: [token: Token.Implementation, controlled: boolean];
  getSceneControlButtons: [controls: SceneControls];
  getHeaderControlsActorSheetV2: [sheet: object, controls: object[]];
  diceSoNiceRollStart: [messageId: string | null, context: { blind?: boolean }];
}

export type RenderHook = `render${
  | "ActiveEffectConfig"
  | "ActivityChoiceDialog"
  | "ActivitySheet"
  | "ActorSheetV2"
  | "AdvancementManager"
  | "BaseConfigSheet"
  | "BaseRestDialog"
  | "ActivityUsageDialog"
  | "CombatTracker"
  | "DialogV2"
  | "DocumentSheetV2"
  | "HitPointsFlow"
  | "ItemSheet5e"
  | "ItemSheetV2"
  | "Players"
  | "RollConfigurationDialog"
  | "SceneConfig"
  | "SceneControls"
  | "SettingsConfig"
  | "TokenHUD"}`;

export type HookName = keyof HookMap | RenderHook;

export type HookArgs<Name extends HookName> = Name extends keyof HookMap ? HookMap[Name] : [object, HTMLElement];

export type Listener<Args extends unknown[]> = (...args: Args) => unknown;

/** This is declared as a method, so that a listener may ask for a narrower document or application type. */
type HookListener<Args extends unknown[]> = { listener(...args: Args): unknown }["listener"];

interface HookBus {
  events: Record<string, unknown[] | undefined>;
  on(name: string, listener: unknown): number;
  off(name: string, id: number): void;
  callAll(name: string, ...args: unknown[]): void;
}

const bus = (): HookBus => Hooks as object as HookBus;

/**
 * Registers a hook listener, and returns a function that removes it. With `first`, it runs before the listeners of
 * other modules, which may cancel the hook or act on its arguments.
 */
export function listen<Name extends HookName>(
  names: Name | Name[],
  listener: HookListener<HookArgs<Name>>,
  { first = false } = {},
): () => void {
  const ids = (Array.isArray(names) ? names : [names]).map((name) => {
    const id = bus().on(name, listener);
    const listeners = bus().events[name];
    if (first) listeners?.unshift(listeners.pop());
    return { name, id };
  });
  return () => ids.forEach(({ name, id }) => bus().off(name, id));
}

export const callHook = (name: `house-rules-5e.${string}`, ...args: unknown[]): void => bus().callAll(name, ...args);

export const changesTo = <Name extends DocumentName>(...types: Name[]): `${"create" | "update" | "delete"}${Name}`[] =>
  types.flatMap((type) => [`create${type}`, `update${type}`, `delete${type}`] as const);
