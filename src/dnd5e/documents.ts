// Types for the parts of dnd5e's documents that the module uses. Other files extend these interfaces.
import { documentAt } from "../foundry/lookup";
import type { Changes } from "../foundry/module";
import type { RestConfig, RestResult, RestType } from "./rests";
import type { D20Roll, DamageRoll, RollMethod } from "./rolls";

export interface Attributes {
  hp: { value: number; max: number; effectiveMax: number; temp: number | null; tempmax: number | null };
  hd: { value: number; max: number };
  ac: { value: number };
  death: { success: number; failure: number };
  exhaustion: number;
  inspiration?: boolean;
  prof: number;
  spellcasting: string;
}

export interface Details {
  level?: number;
  cr?: number | null;
  type?: { value: string; subtype?: string; custom?: string };
}

export interface Traits {
  size: "tiny" | "sm" | "med" | "lg" | "huge" | "grg";
  important?: boolean;
}

export interface Proficient {
  /** The multiplier is 0, 0.5, 1 or 2. */
  prof: { multiplier: number };
  ability: string;
  total: number;
}

/** The data that creatures and vehicles have in common. */
export interface CombatData {
  attributes: Pick<Attributes, "hp" | "ac">;
  currency: Record<string, number>;
}

export interface CreatureData {
  abilities: Record<string, { value: number; mod: number }>;
  attributes: Attributes;
  currency: Record<string, number>;
  details: Details;
  skills: Record<string, Proficient & { passive: number }>;
  tools: Record<string, Proficient>;
  traits: Traits;
}

export interface GroupData {
  members: { actor: Actor5e | null }[];
}

/** The data of every item type in one interface. A field is undefined on the types that lack it. */
export interface ItemData {
  activities?: Collection<Activity>;
  container?: string | null;
  equipped?: boolean;
  identified?: boolean;
  level?: number;
  price?: { value: number; denomination: string };
  properties?: Set<string>;
  quantity?: number;
  range?: { value: number | null; long: number | null; reach: number | null; units: string };
  rarity?: string;
  type?: { value: string; subtype?: string; baseItem?: string };
  weight?: { value: number; units: string };
}

export interface Activity {
  id: string;
  uuid: string;
  name: string;
  type: string;
  item: Item5e;
  actor: Actor5e | null;
  activation: { type: string; value?: number | null };
  use(usage?: object, dialog?: object, message?: object): Promise<{ message?: Message5e } | undefined>;
  rollAttack?: RollMethod<D20Roll>;
  rollDamage: RollMethod<DamageRoll>;
  getActionType(attackMode?: string): string;
  getRollData(): object;
}

export interface Damage {
  value: number;
  type?: string;
  properties?: Set<string>;
}

export interface Labelled {
  label: string;
}

export interface SystemConfig {
  abilities: Record<string, Labelled>;
  activityActivationTypes: Record<string, Labelled>;
  conditionEffects: Record<string, Set<string>>;
  damageTypes: Record<string, Labelled>;
  healingTypes: Record<string, Labelled>;
  restTypes: Record<string, RestType>;
  skills: Record<string, Labelled & { ability: string }>;
  statusEffects: Record<string, { name: string; img: string; statuses?: string[] }>;
}

export interface SystemApi {
  version: string;
}

export interface ActorMethods {
  applyDamage(damages: Damage[] | number, options?: object): Promise<unknown>;
  endConcentration(effect?: object): Promise<unknown>;
  hasConditionEffect(key: string): boolean;
  initiateRest(config: Partial<RestConfig>): Promise<RestResult | undefined>;
  rollAbilityCheck: RollMethod<D20Roll>;
  rollHitDie: RollMethod<Roll>;
  rollSavingThrow: RollMethod<D20Roll>;
  rollSkill: RollMethod<D20Roll>;
  rollToolCheck: RollMethod<D20Roll>;
}

export interface ItemMethods {
  readonly identifier: string;
  /** In dnd5e 6, an effect can hide an item. */
  readonly isHidden?: boolean;
}

export interface MessageMethods {
  getAssociatedActivity(): Activity | undefined;
  getAssociatedActor(): Actor5e | null | undefined;
  getAssociatedItem(): Item5e | undefined;
  getAssociatedRolls(type?: string): Message5e[];
  getOriginatingMessage(): Message5e;
}

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-unused-vars, @typescript-eslint/no-empty-object-type --
   These describe the system's classes to Foundry's types; the interfaces add the methods. */
declare class SystemActor<Type extends Actor.SubType = Actor.SubType> extends Actor<Type> {
  override update(
    changes: Changes | Actor.UpdateData | Actor.Implementation | undefined,
    options?: object,
  ): Promise<this | undefined>;
}
interface SystemActor<Type> extends ActorMethods {}

declare class SystemItem<Type extends Item.SubType = Item.SubType> extends Item<Type> {
  override update(changes: Changes | Item.UpdateData | undefined, options?: object): Promise<this | undefined>;
}
interface SystemItem<Type> extends ItemMethods {}

declare class SystemMessage<Type extends ChatMessage.SubType = ChatMessage.SubType> extends ChatMessage<Type> {}
interface SystemMessage<Type> extends MessageMethods {}
/* eslint-enable @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-unused-vars, @typescript-eslint/no-empty-object-type */

type ItemType =
  | "background"
  | "class"
  | "consumable"
  | "container"
  | "equipment"
  | "feat"
  | "loot"
  | "race"
  | "spell"
  | "subclass"
  | "tool"
  | "weapon";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface DocumentClassConfig {
    Actor: typeof SystemActor;
    Item: typeof SystemItem;
    ChatMessage: typeof SystemMessage;
  }
  interface ConfiguredActor<SubType extends Actor.SubType> {
    document: SystemActor<SubType>;
  }
  interface ConfiguredItem<SubType extends Item.SubType> {
    document: SystemItem<SubType>;
  }
  interface ConfiguredChatMessage<SubType extends ChatMessage.SubType> {
    document: SystemMessage<SubType>;
  }
  interface SourceConfig {
    Actor: Record<"character" | "npc" | "group" | "vehicle", object>;
    Item: Record<ItemType, object>;
  }
  interface DataConfig {
    Actor: { character: CreatureData; npc: CreatureData; group: GroupData; vehicle: CombatData };
    Item: Record<ItemType, ItemData>;
  }
}

declare global {
  interface CONFIG {
    DND5E: SystemConfig;
  }
  const dnd5e: SystemApi;
}

export type Actor5e = Actor.Implementation;
export type Item5e = Item.Implementation & { system: ItemData };
export type Message5e = ChatMessage.Implementation;

export type Creature = Actor5e & { system: CreatureData; uuid: string };
/** A creature or a vehicle, which is anything that can take damage, have a status or hold currency. */
export type Target = Actor5e & { system: CombatData; uuid: string };
export type Group = Actor5e & { system: GroupData };

export const isCreature = (actor: unknown): actor is Creature =>
  actor instanceof Actor && ["character", "npc"].includes(actor.type);

export const isTarget = (actor: unknown): actor is Target =>
  isCreature(actor) || (actor instanceof Actor && actor.type === "vehicle");

export const isCharacter = (actor: unknown): actor is Creature => isCreature(actor) && actor.type === "character";

export const isGroup = (actor: unknown): actor is Group => actor instanceof Actor && actor.type === "group";

/** Accepts the UUID of an actor or of a token. */
export function creatureAt(uuid: string | null | undefined): Creature | undefined {
  const found = documentAt(uuid);
  const actor = found instanceof TokenDocument ? found.actor : found;
  return isCreature(actor) ? actor : undefined;
}

export function targetAt(uuid: string | null | undefined): Target | undefined {
  const found = documentAt(uuid);
  return isTarget(found) ? found : undefined;
}

export const itemsOf = (actor: Actor5e): Item5e[] =>
  (actor.items.contents as Item5e[]).filter((item) => !item.isHidden);

export const itemOf = (actor: Actor5e | null | undefined, id: string | null | undefined): Item5e | undefined =>
  actor?.items.get(id ?? "") as Item5e | undefined;

export function itemAt(uuid: unknown): Item5e | undefined {
  const found = documentAt(uuid);
  return found instanceof Item ? (found as Item5e) : undefined;
}

export const activitiesOf = (item: Item5e): Activity[] => item.system.activities?.contents ?? [];

/** The id of the temporary documents that a rule is tried on. See `throwaway.ts`. */
export const THROWAWAY_ID = "throwaway0000000";

export const isThrowaway = ({ id }: { id: string | null }): boolean => id === THROWAWAY_ID;
