// Types for dnd5e's hooks, and the methods that must exist for them to fire.
import type { Changes } from "../foundry/module";
import type { AttackDetails } from "./ammunition";
import type { CalculatedDamage } from "./damage";
import type { DeathSaveDetails } from "./death";
import type { Activity, Actor5e, Damage, Item5e, Message5e } from "./documents";
import type { SheetContext } from "./masks";
import type { RestConfig, RestResult } from "./rests";
import type { D20Roll, DamageRoll, DialogConfig, MessageConfig, ProcessConfig, RollConfig } from "./rolls";
import type { Usage } from "./spell-use";

type BeforeRoll = [config: ProcessConfig, dialog: DialogConfig, message: MessageConfig];
type AfterD20 = [rolls: D20Roll[], details?: object];
type Rest = [actor: Actor5e, config: RestConfig];

export interface DamageOptions {
  originatingMessage?: Message5e;
  multiplier?: number;
  ignore?: unknown;
  /** False if healing is counted as a positive number, which is never done for applying it. */
  invertHealing?: boolean;
  /** False if a token's bar was set to a number. */
  isDelta?: boolean;
}

type RestHooks = Record<"dnd5e.preLongRest" | "dnd5e.longRest", Rest>;
type BeforeRollHooks = Record<
  `dnd5e.preRoll${"Attack" | "AbilityCheck" | "SavingThrow" | "D20Test" | "DeathSave" | "Damage" | "HitDie"}`,
  BeforeRoll
>;
type AfterD20Hooks = Record<`dnd5e.roll${"AbilityCheck" | "SavingThrow" | "Skill" | "ToolCheck"}`, AfterD20>;

declare module "../foundry/hooks" {
  interface HookMap extends RestHooks, BeforeRollHooks, AfterD20Hooks {
    "dnd5e.postD20TestRollConfiguration": [rolls: D20Roll[], ...BeforeRoll];
    "dnd5e.postDamageRollConfiguration": [rolls: DamageRoll[], ...BeforeRoll];
    "dnd5e.postRollConfiguration": [rolls: Roll[], ...BeforeRoll];
    "dnd5e.postBuildDamageRollConfig": [config: ProcessConfig, roll: RollConfig];
    "dnd5e.postBuildD20TestRollConfig": [config: ProcessConfig, roll: RollConfig, index: number];
    "dnd5e.preConfigureInitiative": [actor: Actor5e, roll: RollConfig];
    "dnd5e.rollAttack": [rolls: D20Roll[], details?: AttackDetails];
    "dnd5e.rollDamage": [rolls: DamageRoll[], details?: { subject?: Activity }];
    "dnd5e.rollDeathSave": [rolls: D20Roll[], details: DeathSaveDetails];
    "dnd5e.postRollDeathSave": [rolls: D20Roll[]];
    "dnd5e.rollHitDie": [rolls: Roll[], details: { subject: Actor5e; updates: { actor: Changes } }];
    "dnd5e.postRollHitDie": [rolls: Roll[], details: { subject: Actor5e }];
    "dnd5e.preUseActivity": [activity: Activity, usage: Usage, dialog: DialogConfig, message: MessageConfig];
    "dnd5e.preActivityConsumption": [activity: Activity, usage: Usage, message: MessageConfig];
    "dnd5e.preCreateUsageMessage": [activity: Activity, message: MessageConfig];
    "dnd5e.preDisplayCard": [item: Item5e, message: MessageConfig];
    "dnd5e.postUseActivity": [activity: Activity, usage: Usage, results: { message?: Message5e }];
    "dnd5e.preCalculateDamage": [actor: Actor5e, damages: Damage[], options: DamageOptions];
    "dnd5e.calculateDamage": [actor: Actor5e, damages: CalculatedDamage, options: DamageOptions];
    "dnd5e.preApplyDamage": [actor: Actor5e, amount: number, updates: Changes, options: DamageOptions];
    "dnd5e.applyDamage": [actor: Actor5e, amount: number, options: DamageOptions];
    "dnd5e.damageActor": [actor: Actor5e, lost: object, changes: Changes, userId: string];
    "dnd5e.preRestCompleted": [actor: Actor5e, result: RestResult, config: RestConfig];
    "dnd5e.restCompleted": [actor: Actor5e, result: RestResult, config: RestConfig];
    "dnd5e.groupRestCompleted": [group: Actor5e, results: Map<Actor5e, unknown>];
    "dnd5e.transformActorV2": [actor: Actor5e, source: Actor5e, data: object];
    "dnd5e.revertOriginalForm": [form: Actor5e];
    "dnd5e.renderChatMessage": [message: Message5e, card: HTMLElement];
    "dnd5e.prepareSheetContext": [sheet: { document: Item5e | Actor5e }, part: string, context: SheetContext];
    "tidy5e-sheet.prepareSheetContext": [document: Item5e | Actor5e, sheet: object, context: SheetContext];
    "tidy5e-sheet.ready": [api: object];
  }
}

// There is no way to check that a hook exists, so the module checks for the method that calls it.
const ACTOR = "CONFIG.Actor.documentClass.prototype";
const ACTIVITY = "CONFIG.DND5E.activityTypes.attack.documentClass.prototype";

const SOURCES: [RegExp, string][] = [
  [/UseActivity|ActivityConsumption|UsageMessage/, `${ACTIVITY}.use`],
  [/RollAttack/i, `${ACTIVITY}.rollAttack`],
  [/RollDamage|DamageRoll/i, `${ACTIVITY}.rollDamage`],
  [/CalculateDamage/, `${ACTOR}.calculateDamage`],
  [/ApplyDamage|damageActor/i, `${ACTOR}.applyDamage`],
  [/DeathSave/, `${ACTOR}.rollDeathSave`],
  [/HitDie/, `${ACTOR}.rollHitDie`],
  [/rollSkill/, `${ACTOR}.rollSkill`],
  [/Rest(Completed)?$/i, `${ACTOR}.initiateRest`],
];

/** Returns the path, from the global scope, of the method that calls one of dnd5e's hooks. */
export const sourceOfHook = (name: string): string | undefined =>
  name.startsWith("dnd5e.") ? SOURCES.find(([pattern]) => pattern.test(name))?.[1] : undefined;
