import * as s from "../foundry/schema";
import { elementOf } from "../foundry/detached";
import { hasRunOut } from "../foundry/effect-duration";
import { Flag } from "../foundry/flags";
import { read } from "../foundry/lookup";
import type { Changes } from "../foundry/module";
import { isModuleActive } from "../foundry/neighbours";
import { foreignSetting } from "../foundry/settings";
import { type Creature, type Item5e, itemsOf, type Message5e } from "./documents";
import { type Effect5e, isConcentration, sourceItemOf } from "./effects";
import { damageOn } from "./roll-cards";
import { forcedOutcomeOf } from "./roll-results";
import type { D20Roll, RollMethod } from "./rolls";
import { isTransformed, keepsHitPoints } from "./transformation";

declare module "./documents" {
  interface ActorMethods {
    rollDeathSave: RollMethod<D20Roll>;
    revertOriginalForm(): Promise<unknown>;
  }
}

export const HP_PATH = "system.attributes.hp.value";
export const TEMP_HP_PATH = "system.attributes.hp.temp";
export const TEMP_MAX_PATH = "system.attributes.hp.tempmax";
export const TALLY_PATHS = {
  successes: "system.attributes.death.success",
  failures: "system.attributes.death.failure",
} as const;

/** The second argument of `dnd5e.rollDeathSave`. */
export interface DeathSaveDetails {
  subject: Creature;
  updates?: Changes;
}

/** This is the same test that dnd5e's sheets use. */
export const rollsDeathSaves = (actor: Creature): boolean =>
  actor.type === "character" || !!actor.system.traits.important || itemsOf(actor).some(({ type }) => type === "class");

export function deathLimits(actor: Creature): { successes: number; failures: number } {
  const { threshold } = actor.system.attributes.death as { threshold?: { success?: number; failure?: number } };
  return { successes: threshold?.success ?? 3, failures: threshold?.failure ?? 3 };
}

/** Returns the death save DC that Custom D&D 5e sets, unless it is the standard 10. */
export function customDeathSaveDC(): number | undefined {
  const dc = isModuleActive("custom-dnd5e") && Number(foreignSetting("custom-dnd5e", "death-saves-target-value"));
  return dc && dc !== 10 ? dc : undefined;
}

/** Returns true if another module also makes creatures unconscious at 0 hit points. */
export const otherModuleAppliesUnconscious = (): boolean =>
  (isModuleActive("custom-dnd5e") && !!foreignSetting("custom-dnd5e", "apply-unconscious")) ||
  (isModuleActive("midi-qol") && (read(foreignSetting("midi-qol", "ConfigSettings"), "addDead") ?? "none") !== "none");

/** Returns true if dnd5e 6 is adding this effect itself, under its setting `autoApplyDowned`. */
export const isAutoDowned = (effect: object): boolean => !!read(effect, "flags.dnd5e.autoDowned");

export const isCriticalDamage = (card: Message5e | undefined): boolean =>
  !!card && damageOn(card).some((roll) => roll.options.isCritical);

/** An actor whose hit points were never filled in has a maximum of 0, but has not been drained. */
export const isDrained = ({ system }: Creature): boolean =>
  system.attributes.hp.max > 0 && !system.attributes.hp.effectiveMax;

/** Returns true if an update reduces the hit point maximum to 0. */
export function drainsMaximum(actor: Creature, changes: Changes): boolean {
  const { effectiveMax } = actor.system.attributes.hp;
  const tempMax = read(changes, TEMP_MAX_PATH);
  const shift = tempMax === undefined ? 0 : Number(tempMax) - Number(read(actor._source, TEMP_MAX_PATH) ?? 0);
  return effectiveMax > 0 && (effectiveMax + shift <= 0 || read(changes, "system.attributes.hp.max") === 0);
}

/** Returns true if a form has its own hit points, as under the 2014 rules. A change of appearance alone does not. */
export const hasFormHitPoints = (actor: Creature): boolean =>
  isTransformed(actor) &&
  !keepsHitPoints(actor) &&
  ![read(actor, "flags.dnd5e.transformOptions.keep")].flat().includes("self");

/** dnd5e only reverts the tokens on the viewed scene, and it creates a new token for an unlinked actor. */
export const canRevertHere = (form: Creature): boolean =>
  form.isToken
    ? game.user.isGM
    : game.scenes.contents.every(
        (scene) => scene === canvas.scene || !scene.tokens.some(({ actorId }) => actorId === form.id),
      );

/** Marks the effect that the module creates for a Death Ward spell that has no effect of its own. */
export const wardFlag = new Flag("deathWard", s.boolean());

export const isDeathWardWithoutEffect = (item: Item5e | undefined): boolean =>
  item?.identifier === "death-ward" && !item.effects.size;

/** An effect that a GM made by hand is recognized by its name. */
const isDeathWard = (effect: Effect5e): boolean =>
  !!wardFlag.get(effect) || [sourceItemOf(effect)?.identifier, effect.name.slugify()].includes("death-ward");

export const deathWardOn = (actor: Creature): Effect5e | undefined =>
  actor.effects.find((effect) => effect.active && isDeathWard(effect) && !hasRunOut(effect));

export const isStabilising = (effect: Effect5e): boolean => sourceItemOf(effect)?.identifier === "spare-the-dying";

/**
 * Returns what is deleted when a creature stops concentrating: the dependent documents, then the effects themselves.
 */
export function keptByConcentration(actor: Creature): (Effect5e | Item5e)[] {
  const effects = actor.effects.filter(isConcentration);
  const dependents = effects.flatMap((effect) => (effect as { getDependents?(): unknown[] }).getDependents?.() ?? []);
  const isEmbedded = (document: unknown): document is Effect5e | Item5e =>
    document instanceof ActiveEffect || document instanceof Item;
  return [...new Set([...dependents.filter(isEmbedded), ...effects])];
}

/** Returns a change typed into a sheet's hit point field, such as "-25". dnd5e's update only has the new value. */
export function changeTypedIn(change: Event): number | undefined {
  const field = elementOf(change) as HTMLInputElement | undefined;
  if (!field?.matches("input") || (field.name || field.dataset.tidyField) !== HP_PATH) return undefined;
  return /^[-+]\d+$/.test(field.value.trim()) ? Number(field.value) : undefined;
}

/** dnd5e counts a death save by its total, so this counts one whose outcome a rule has forced. */
export function countForcedDeathSave(roll: D20Roll, details: DeathSaveDetails): void {
  if (!forcedOutcomeOf(roll)) return;
  const { success, failure } = details.subject.system.attributes.death;
  const limits = deathLimits(details.subject);
  const failures = Math.min(limits.failures, failure + (roll.isFumble ? 2 : 1));
  const cleared = { [TALLY_PATHS.successes]: 0, [TALLY_PATHS.failures]: 0 };
  // dnd5e 5.3 reports a string, and 6 an outcome.
  const count = (updates: Changes, outcome?: string, text?: string): void =>
    void Object.assign(details, { updates, outcome, chatString: text && `DND5E.DeathSave${text}` });
  if (roll.isCritical) count({ ...cleared, [HP_PATH]: 1 }, "revive", "CriticalSuccess");
  else if (!roll.isSuccess && failures < limits.failures) count({ [TALLY_PATHS.failures]: failures });
  else if (!roll.isSuccess) count({ [TALLY_PATHS.failures]: failures }, "death", "Failure");
  else if (success + 1 < limits.successes) count({ [TALLY_PATHS.successes]: success + 1 });
  else count(cleared, "stable", "Success");
}

/** Shows `count` on a sheet's death save pips instead of the stored value. `set` is called when the user changes it. */
export function renderTally(sheet: HTMLElement, path: string, count: number, set: (count: number) => void): void {
  for (const pip of sheet.querySelectorAll<HTMLElement>(`.pips[data-prop="${path}"] [data-n]`)) {
    const place = Number(pip.dataset.n);
    pip.classList.toggle("filled", place <= count);
    pip.setAttribute("aria-pressed", String(place <= count));
    pip.onclick = (event) => {
      event.stopPropagation();
      set(place === count ? place - 1 : place);
    };
  }
  for (const field of sheet.querySelectorAll<HTMLInputElement>(`input[name="${path}"]`)) {
    field.removeAttribute("name");
    field.type = "number";
    field.value = String(count);
    field.onchange = (event) => {
      event.stopPropagation();
      set(Math.max(0, Math.floor(Number(field.value))));
    };
  }
}
