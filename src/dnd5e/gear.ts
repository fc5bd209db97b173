// Armor, ammunition, food and water, as the system's items describe them.
import { itemsOf, type Actor5e, type Item5e, type ItemData } from "./documents";
import type { DialogConfig } from "./rolls";
import { wrap } from "./wrap";

declare module "./documents" {
  interface ItemData {
    armor?: { value: number | null; dex: number | null; magicalBonus?: string | null };
    strength?: number | null;
    uses?: { max: number | string; spent: number; autoDestroy?: boolean };
  }
  interface SystemConfig {
    weightUnits: Record<string, { conversion: number }>;
  }
}

/** What an attack is about to do to its ammunition, or to a thrown weapon. */
export interface AmmoUpdate {
  id: string;
  quantity: number;
  destroy?: boolean;
}

/** An item's data as it is stored, before effects and rules change it. */
export const storedData = (item: Item5e): Omit<ItemData, "properties"> & { properties?: string[] } =>
  item._source.system as never;

/** Shields are not. */
export const isArmor = ({ type, system }: Item5e): boolean =>
  type === "equipment" && ["light", "medium", "heavy"].includes(system.type?.value ?? "");

export const wornArmor = (actor: Actor5e): Item5e[] =>
  itemsOf(actor).filter((item) => isArmor(item) && item.system.equipped);

export const isConsumable = ({ type, system }: Item5e, kind: "ammo" | "food"): boolean =>
  type === "consumable" && system.type?.value === kind;

/** The weight of one, by the system's own rates: a kilogram is 2.5 pounds. */
export function poundsOf({ system: { weight } }: Item5e): number {
  const { weightUnits } = CONFIG.DND5E;
  const rate = (weightUnits[weight?.units ?? ""]?.conversion ?? 1) / (weightUnits.lb?.conversion ?? 1);
  return Number(((weight?.value ?? 0) * rate).toFixed(6));
}

/** The choices of ammunition that an attack's dialog is about to offer. */
export const ammunitionChoices = ({ options }: DialogConfig): { value: string; disabled?: boolean }[] =>
  (options?.ammunitionOptions ?? []) as never;

export const EQUIPMENT_PREPARATION = "CONFIG.Item.dataModels.equipment.prototype.prepareBaseData";

/** Lets `alter` change a piece of equipment before its enchantments apply, and before its wearer's AC is worked out. */
export function whenEquipmentIsPrepared(alter: (item: Item5e) => void): void {
  wrap<{ parent: Item5e }, () => void>(EQUIPMENT_PREPARATION, function (wrapped) {
    wrapped();
    alter(this.parent);
  });
}

/** Prepares again, on this client, the items whose stored data matches, and whoever carries them. */
export function prepareAgain(matches: (data: { flags?: unknown }) => boolean): void {
  const carries = (actor: Actor5e | null): boolean => !!actor?.items.some(matches);
  const changedItems = (token: object): object[] =>
    (foundry.utils.getProperty(token, "_source.delta.items") ?? []) as object[];
  // A token's own actor is made on first use, so only those that matter are touched.
  const tokens = game.scenes.contents
    .flatMap((scene) => scene.tokens.contents)
    .filter((token) => !token.actorLink && (carries(token.baseActor ?? null) || changedItems(token).some(matches)));
  const documents = [
    ...game.items.filter(matches),
    ...game.actors.filter(carries),
    ...tokens.map(({ actor }) => actor),
  ];
  for (const document of documents) document?.reset();
}

/** Where a field goes among a roll dialog's own. */
export const rollDialogFields = (dialog: HTMLElement): HTMLElement | null =>
  dialog.querySelector('[data-application-part="configuration"]');
