// What the system keeps and does about creatures at 0 hit points.
import { elementOf } from "../foundry/detached";
import { hasRunOut } from "../foundry/effect-duration";
import { Flag } from "../foundry/flags";
import { read } from "../foundry/lookup";
import type { Changes } from "../foundry/module";
import { isActive } from "../foundry/neighbours";
import * as s from "../foundry/schema";
import { foreignSetting } from "../foundry/settings";
import { itemsOf, type Creature, type Item5e, type Message5e } from "./documents";
import { isConcentration, itemBehind, type Effect5e } from "./effects";
import { damageOn } from "./roll-cards";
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

/** As the system's sheets decide it. */
export const rollsDeathSaves = (actor: Creature): boolean =>
  actor.type === "character" || !!actor.system.traits.important || itemsOf(actor).some(({ type }) => type === "class");

export function deathLimits(actor: Creature): { successes: number; failures: number } {
  const { threshold } = actor.system.attributes.death as { threshold?: { success?: number; failure?: number } };
  return { successes: threshold?.success ?? 3, failures: threshold?.failure ?? 3 };
}

/** What Custom D&D 5e sets on every death save, if that is not the book's 10. */
export function neighboursSaveDC(): number | undefined {
  const dc = isActive("custom-dnd5e") && Number(foreignSetting("custom-dnd5e", "death-saves-target-value"));
  return dc && dc !== 10 ? dc : undefined;
}

/** Whether another module is set to make the fallen unconscious, at the same moment as the rules do. */
export const neighbourMarksTheFallen = (): boolean =>
  (isActive("custom-dnd5e") && !!foreignSetting("custom-dnd5e", "apply-unconscious")) ||
  (isActive("midi-qol") && (read(foreignSetting("midi-qol", "ConfigSettings"), "addDead") ?? "none") !== "none");

/** Whether dnd5e 6 is adding this effect by itself, under its setting `autoApplyDowned`. */
export const isAutoDowned = (effect: object): boolean => !!read(effect, "flags.dnd5e.autoDowned");

export const isCriticalDamage = (card: Message5e | undefined): boolean =>
  !!card && damageOn(card).some((roll) => roll.options.isCritical);

/** A sheet that nobody has filled in has no maximum to lose. */
export const isDrained = ({ system }: Creature): boolean =>
  system.attributes.hp.max > 0 && !system.attributes.hp.effectiveMax;

/** Whether an update takes the hit point maximum to 0. */
export function drains(actor: Creature, changes: Changes): boolean {
  const { effectiveMax } = actor.system.attributes.hp;
  const tempMax = read(changes, TEMP_MAX_PATH);
  const shift = tempMax === undefined ? 0 : Number(tempMax) - Number(read(actor._source, TEMP_MAX_PATH) ?? 0);
  return effectiveMax > 0 && (effectiveMax + shift <= 0 || read(changes, "system.attributes.hp.max") === 0);
}

/** A shape with a store of hit points apart from the creature's, as in 2014. A change of looks alone has none. */
export const hasFormHitPoints = (actor: Creature): boolean =>
  isTransformed(actor) &&
  !keepsHitPoints(actor) &&
  ![read(actor, "flags.dnd5e.transformOptions.keep")].flat().includes("self");

/** The system hands back only the tokens of the viewed scene, and makes a new token for an unlinked one. */
export const canRevertHere = (shape: Creature): boolean =>
  shape.isToken
    ? game.user.isGM
    : game.scenes.contents.every(
        (scene) => scene === canvas.scene || !scene.tokens.some(({ actorId }) => actorId === shape.id),
      );

/** On the effect that the module gives for a Death Ward that has none of its own. */
export const wardFlag = new Flag("deathWard", s.boolean());

export const isDeathWardWithoutEffect = (item: Item5e | undefined): boolean =>
  item?.identifier === "death-ward" && !item.effects.size;

/** An effect that a table has made by hand is known by its name. */
const isDeathWard = (effect: Effect5e): boolean =>
  !!wardFlag.get(effect) || [itemBehind(effect)?.identifier, effect.name.slugify()].includes("death-ward");

export const deathWardOn = (actor: Creature): Effect5e | undefined =>
  actor.effects.find((effect) => effect.active && isDeathWard(effect) && !hasRunOut(effect));

export const isStabilising = (effect: Effect5e): boolean => itemBehind(effect)?.identifier === "spare-the-dying";

/** What goes when a creature stops concentrating: the effects and items that hang on it, then the effects themselves. */
export function keptByConcentration(actor: Creature): (Effect5e | Item5e)[] {
  const effects = actor.effects.filter(isConcentration);
  const dependents = effects.flatMap((effect) => (effect as { getDependents?(): unknown[] }).getDependents?.() ?? []);
  const isEmbedded = (document: unknown): document is Effect5e | Item5e =>
    document instanceof ActiveEffect || document instanceof Item;
  return [...new Set([...dependents.filter(isEmbedded), ...effects])];
}

/** The loss that a change of a sheet's field asks for, such as "-25". The system keeps only the hit points left. */
export function lossTypedIn(change: Event): number | undefined {
  const field = elementOf(change) as HTMLInputElement | undefined;
  if (!field?.matches("input") || (field.name || field.dataset.tidyField) !== HP_PATH) return undefined;
  return /^-\d+$/.test(field.value.trim()) ? -Number(field.value) : undefined;
}

/** Draws one side of a tally on a sheet in place of the stored one. `set` takes a click on a pip, or a typed number. */
export function drawTally(sheet: HTMLElement, path: string, count: number, set: (count: number) => void): void {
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
    // Without its name the form leaves it out.
    field.removeAttribute("name");
    field.type = "number";
    field.value = String(count);
    field.onchange = (event) => {
      event.stopPropagation();
      set(Math.max(0, Math.floor(Number(field.value))));
    };
  }
}
