// The system's rests: their types, configuration, result and dialogs.
import { listen } from "../foundry/hooks";
import { read } from "../foundry/lookup";
import { MODULE_ID, type Changes } from "../foundry/module";
import { MountPoint } from "../foundry/mount-points";
import { foreignSetting } from "../foundry/settings";
import { isCreature, isGroup, type Actor5e, type Creature, type Damage, type Message5e } from "./documents";

declare module "./documents" {
  interface ActorMethods {
    calculateDamage(damages: Damage[], options?: object): { amount: number } | false;
  }
}

export interface RestType {
  label: string;
  icon: string;
  /** Minutes, for each of the system's rest variants. */
  duration: Record<"normal" | "gritty" | "epic", number>;
  /** The key of the card's text. */
  chat?: string;
  dialogClass?: unknown;
  exhaustionDelta?: number;
  recoverHitDice?: boolean;
  recoverHitPoints?: boolean;
  recoverPeriods?: string[];
}

export interface RestConfig {
  type: string;
  /** Minutes. */
  duration: number;
  advanceTime?: boolean;
  autoHD?: boolean;
  autoHDThreshold?: number;
  /** A group's members rest at once, on the same client. Passed on to their own configuration. */
  autoRest?: boolean;
  chat?: boolean;
  dialog?: boolean;
  /** Ours: the creature drinks its fill, so its dehydration does not count. */
  drinksFirst?: boolean;
  exhaustionDelta?: number;
  /** The share of hit dice that comes back. */
  fraction?: number;
  maxHitDice?: number;
  newDay?: boolean;
  recoverLongRestResources?: boolean;
  recoverTemp?: boolean;
  recoverTempMax?: boolean;
  /** The group's card that asked for this rest. */
  request?: Message5e;
  /** The ids of the members of a group who rest. Without it, all do. */
  targets?: string[];
}

export interface RestResult {
  type: string;
  /** The creature as it was before. */
  clone?: Actor5e;
  deltas: { hitDice: number; hitPoints: number };
  /** The hit points that the card tells of. */
  dhp?: number;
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

/** The sheets draw a button for each type that can be listed. */
function defineRestType(type: string, value: RestType | undefined, enumerable: boolean): void {
  Object.defineProperty(CONFIG.DND5E.restTypes, type, { value, enumerable, writable: true, configurable: true });
}

const hideRestType = (type: string): void => defineRestType(type, CONFIG.DND5E.restTypes.short, false);

/** The book's two, and those that rules have reserved. */
export const restTypes = new Set(["short", "long"]);

/** The hooks before and after a rest's dialog. The system names them after its type, and hands all the same. */
export const hooksOfRest = (type: string): { before: "dnd5e.preLongRest"; after: "dnd5e.longRest" } => ({
  before: `dnd5e.pre${type.capitalize()}Rest` as "dnd5e.preLongRest",
  after: `dnd5e.${type}Rest` as "dnd5e.longRest",
});

/** Makes a type of rest known, with no button, as the system throws at one that it does not know. */
export function reserveRestType(type: string, mayBegin: () => boolean): void {
  hideRestType(type);
  restTypes.add(type);
  listen(hooksOfRest(type).before, mayBegin);
}

/** Adds a type of rest, with its button on every sheet. Returns the function that takes it away again. */
export function addRestType(type: string, definition: RestType): () => void {
  defineRestType(type, definition, true);
  return () => {
    for (const dialog of openRestDialogs()) if (dialog.config.type === type) dialog.close();
    hideRestType(type);
  };
}

/** The rest dialogs that are open on this client. */
export function openRestDialogs(): RestDialog[] {
  const apps = [...foundry.applications.instances.values()];
  return apps.filter((app): app is typeof app & RestDialog => app.options.classes.includes("rest"));
}

const BODY = new MountPoint("restBody", '[data-application-part="content"]');

/** Parts of a rest dialog. They are no API, so any may be missing. */
export function restDialogParts(
  dialog: HTMLElement,
): Record<"body" | "hint" | "hitDie" | "autoHitDice", HTMLElement | null> {
  return {
    body: BODY.holder(dialog),
    hint: dialog.querySelector(".note.info"),
    hitDie: dialog.querySelector('[data-action="rollHitDie"]'),
    autoHitDice: dialog.querySelector('[name="autoHD"]')?.closest(".form-group") ?? null,
  };
}

/** The members that a group's dialog has ticked. */
export function tickedMembers(dialog: HTMLElement): string[] | undefined {
  const boxes = [...dialog.querySelectorAll<HTMLInputElement>('[name^="targets."]')];
  const ids = boxes.filter(({ checked }) => checked).map((box) => box.getAttribute("name")?.split(".")[1] ?? "");
  return boxes.length ? ids : undefined;
}

/** The creature itself, or those of a group's members who rest. */
export function restersOf(actor: Actor5e, targets?: string[]): Creature[] {
  if (!isGroup(actor)) return isCreature(actor) ? [actor] : [];
  const members = actor.system.members.map((member) => member.actor).filter(isCreature);
  return members.filter(({ id }) => !targets || targets.includes(id ?? ""));
}

/** How long a type of rest takes under the world's rest variant. */
export const usualMinutes = (type: string): number =>
  CONFIG.DND5E.restTypes[type]?.duration[(foreignSetting("dnd5e", "restVariant") ?? "normal") as "normal"] ?? 0;

/** Gives a type of rest one length under every rest variant. Returns the function that puts its own back. */
export function setRestLength(type: string, minutes: number): () => void {
  const definition = CONFIG.DND5E.restTypes[type];
  if (!definition) return () => undefined;
  const { duration } = definition;
  definition.duration = lasting(minutes);
  return () => void (definition.duration = duration);
}

export const lasting = (minutes: number): RestType["duration"] => ({ normal: minutes, gritty: minutes, epic: minutes });

/** The hit points that a rest gives a creature when a share of its maximum comes back. */
export function hitPointsBack({ system }: Creature, { recoverTempMax }: RestConfig, share: number): number {
  const { hp } = system.attributes;
  const max = Math.max(0, recoverTempMax ? hp.max : hp.effectiveMax);
  return Math.min(max - hp.value, Math.floor(max * share));
}

/** Makes a rest that has been worked out restore this many hit points, beside those from hit dice. */
export function restoreHitPoints(actor: Creature, result: RestResult, count: number): void {
  const { value } = actor.system.attributes.hp;
  const path = "system.attributes.hp.value";
  // Merging changes into a result may have unfolded its dotted keys.
  const changes = foundry.utils.flattenObject(result.updateData) as Changes;
  const byTheBook = Math.max(0, Number(changes[path] ?? value) - value);
  result.updateData = { ...changes, [path]: value + count };
  result.deltas.hitPoints += Math.max(0, count) - byTheBook;
  result.dhp = result.deltas.hitPoints;
}

/** The share of hit dice that a long rest restores by the book. */
export const usualHitDiceShare = (): number => (foreignSetting("dnd5e", "rulesVersion") === "legacy" ? 0.5 : 1);

export const DEHYDRATION = "dehydration";

/** The system's own conditions that keep a rest from removing exhaustion. */
export const isStarved = ({ statuses }: Actor5e, { drinksFirst }: RestConfig): boolean =>
  statuses.has("malnutrition") || (statuses.has(DEHYDRATION) && !drinksFirst);

export const isRestRequest = (message: Message5e): boolean =>
  String(message.type) === "request" && read(message, "system.handler") === "rest";

/** A rest's card lists every number that the rest changed, and would show the module's flags by their raw paths. */
export function hideOwnFlags(card: Message5e): void {
  const listed = (read(card, "_source.system.deltas.actor") ?? []) as { keyPath: string }[];
  const others = listed.filter(({ keyPath }) => !keyPath.startsWith(`flags.${MODULE_ID}.`));
  if (others.length < listed.length) card.updateSource({ "system.deltas.actor": others } as object);
}
