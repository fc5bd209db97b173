import { listen } from "../foundry/hooks";
import { read } from "../foundry/lookup";
import { MODULE_ID, type Changes } from "../foundry/module";
import { MountPoint } from "../foundry/mount-points";
import { foreignSetting } from "../foundry/settings";
import { isCreature, isGroup, type Actor5e, type Creature, type Message5e } from "./documents";
import { usesLegacyRules } from "./edition";

export interface RestType {
  label: string;
  icon: string;
  duration: Record<"normal" | "gritty" | "epic", number>;
  chat?: string;
  dialogClass?: unknown;
  exhaustionDelta?: number;
  recoverHitDice?: boolean;
  recoverHitPoints?: boolean;
  recoverPeriods?: string[];
}

export interface RestConfig {
  type: string;
  duration: number;
  advanceTime?: boolean;
  autoHD?: boolean;
  autoHDThreshold?: number;
  /** A group's members rest at once on the same client. This is passed on to each member's configuration. */
  autoRest?: boolean;
  chat?: boolean;
  dialog?: boolean;
  dialogClass?: unknown;
  /** The module sets this when the creature drinks enough during the rest, so that its dehydration is ignored. */
  drinksFirst?: boolean;
  exhaustionDelta?: number;
  /** The fraction of hit dice that is recovered. */
  fraction?: number;
  maxHitDice?: number;
  newDay?: boolean;
  recoverLongRestResources?: boolean;
  recoverTemp?: boolean;
  recoverTempMax?: boolean;
  /** The group's card that requested this rest. */
  request?: Message5e;
  /** The ids of the group members who rest. By default they all do. */
  targets?: string[];
}

export interface RestResult {
  type: string;
  clone?: Actor5e;
  deltas: { hitDice: number; hitPoints: number };
  /** The change in hit points that the card reports. */
  dhp?: number;
  /** The change in hit dice that the card reports. */
  dhd?: number;
  newDay?: boolean;
  rolls: Roll[];
  longRest?: boolean;
  message?: Message5e;
  updateData: Changes;
  updateItems: Changes[];
  deleteItems: string[];
}

export interface RestDialog {
  actor: Actor5e;
  config: RestConfig;
  render(): unknown;
  close(): unknown;
  position: { width: number | "auto" };
  setPosition(position: { width: number }): unknown;
}

/** Sheets show a button for each enumerable rest type. */
function defineRestType(type: string, value: RestType | undefined, enumerable: boolean): void {
  Object.defineProperty(CONFIG.DND5E.restTypes, type, { value, enumerable, writable: true, configurable: true });
}

const hideRestType = (type: string): void => defineRestType(type, CONFIG.DND5E.restTypes.short, false);

/** dnd5e's two rest types, and those that rules have reserved. */
export const restTypes = new Set(["short", "long"]);

/** Returns the hooks before and after a rest's dialog. All rest types get the same arguments. */
export const hooksOfRest = (type: string): { before: "dnd5e.preLongRest"; after: "dnd5e.longRest" } => ({
  before: `dnd5e.pre${type.capitalize()}Rest` as "dnd5e.preLongRest",
  after: `dnd5e.${type}Rest` as "dnd5e.longRest",
});

/** Registers a rest type without a button, because dnd5e throws on an unknown type. */
export function reserveRestType(type: string, mayBegin: () => boolean): void {
  hideRestType(type);
  restTypes.add(type);
  listen(hooksOfRest(type).before, mayBegin);
}

/** Adds a rest type with a button on every sheet, and returns a function that removes it. */
export function addRestType(type: string, definition: RestType): () => void {
  defineRestType(type, definition, true);
  return () => {
    for (const dialog of openRestDialogs()) if (dialog.config.type === type) dialog.close();
    hideRestType(type);
  };
}

export function openRestDialogs(): RestDialog[] {
  const apps = [...foundry.applications.instances.values()];
  return apps.filter((app): app is typeof app & RestDialog => app.options.classes.includes("rest"));
}

const BODY = new MountPoint("restBody", '[data-application-part="content"]');

/** The dialog's markup is not an API, so any of these parts may be missing. */
export function restDialogParts(
  dialog: HTMLElement,
): Record<"body" | "hint" | "hitDie" | "autoHitDice", HTMLElement | null> {
  return {
    body: BODY.container(dialog),
    hint: dialog.querySelector(".note.info"),
    hitDie: dialog.querySelector('[data-action="rollHitDie"]'),
    autoHitDice: dialog.querySelector('[name="autoHD"]')?.closest(".form-group") ?? null,
  };
}

export function checkedMembers(dialog: HTMLElement): string[] | undefined {
  const boxes = [...dialog.querySelectorAll<HTMLInputElement>('[name^="targets."]')];
  const ids = boxes.filter(({ checked }) => checked).map((box) => box.getAttribute("name")?.split(".")[1] ?? "");
  return boxes.length ? ids : undefined;
}

/** Returns the creature itself, or the members of a group who rest. */
export function restingCreaturesOf(actor: Actor5e, targets?: string[]): Creature[] {
  if (!isGroup(actor)) return isCreature(actor) ? [actor] : [];
  const members = actor.system.members.map((member) => member.actor).filter(isCreature);
  return members.filter(({ id }) => !targets || targets.includes(id ?? ""));
}

/** Returns the length of a rest type under the world's rest variant. */
export const defaultRestMinutes = (type: string): number =>
  CONFIG.DND5E.restTypes[type]?.duration[(foreignSetting("dnd5e", "restVariant") ?? "normal") as "normal"] ?? 0;

/** Changes a rest type, and returns a function that restores it. */
export function changeRestType(type: string, changes: Partial<RestType>): () => void {
  const definition = CONFIG.DND5E.restTypes[type] ?? {};
  const before = Object.keys(changes).map((key) => [key, read(definition, key)]);
  Object.assign(definition, changes);
  return () => void Object.assign(definition, Object.fromEntries(before));
}

/** The short rest's dialog can spend hit dice. A group keeps its own if that asks about a bastion turn. */
export function useHitDiceDialog(actor: Actor5e, config: RestConfig): void {
  if (!isGroup(actor) || !read(foreignSetting("dnd5e", "bastionConfiguration"), "enabled"))
    config.dialogClass = CONFIG.DND5E.restTypes.short?.dialogClass;
}

export const durationForAllVariants = (minutes: number): RestType["duration"] => ({
  normal: minutes,
  gritty: minutes,
  epic: minutes,
});

/** Returns the hit points that a creature regains if a rest restores a fraction of its maximum. */
export function hitPointsRegained({ system }: Creature, { recoverTempMax }: RestConfig, share: number): number {
  const { hp } = system.attributes;
  const max = Math.max(0, recoverTempMax ? hp.max : hp.effectiveMax);
  return Math.min(max - hp.value, Math.floor(max * share));
}

/** Changes a rest's result to restore this many hit points, in addition to those from hit dice. */
export function restoreHitPoints(actor: Creature, result: RestResult, count: number): void {
  const { value } = actor.system.attributes.hp;
  const path = "system.attributes.hp.value";
  // Merging other changes into the result may have expanded its dotted keys.
  const changes = foundry.utils.flattenObject(result.updateData) as Changes;
  const standardAmount = Math.max(0, Number(changes[path] ?? value) - value);
  result.updateData = { ...changes, [path]: value + count };
  result.deltas.hitPoints += Math.max(0, count) - standardAmount;
  result.dhp = result.deltas.hitPoints;
}

export const defaultHitDiceFraction = (): number => (usesLegacyRules() ? 0.5 : 1);

export const DEHYDRATION = "dehydration";

/** These dnd5e conditions stop a rest from removing exhaustion. */
export const isStarved = ({ statuses }: Actor5e, { drinksFirst }: RestConfig): boolean =>
  statuses.has("malnutrition") || (statuses.has(DEHYDRATION) && !drinksFirst);

/** Returns the type of the rest that a card reports, if it is a rest's card. */
export const restTypeOn = (card: Message5e): string | undefined =>
  String(card.type) === "rest" ? String(read(card, "system.type")) : undefined;

export const isRestRequest = (message: Message5e): boolean =>
  String(message.type) === "request" && read(message, "system.handler") === "rest";

/** A rest's card lists every number that changed, and would show the module's flags by their raw paths. */
export function hideOwnFlags(card: Message5e): void {
  const listed = (read(card, "_source.system.deltas.actor") ?? []) as { keyPath: string }[];
  const others = listed.filter(({ keyPath }) => !keyPath.startsWith(`flags.${MODULE_ID}.`));
  if (others.length < listed.length) card.updateSource({ "system.deltas.actor": others } as object);
}
