// What the system's sheets, tooltips and cards would show of a veiled item, although it is unidentified.
import { documentAt, read } from "../foundry/lookup";
import { itemAt, itemsOf, type Actor5e, type Item5e } from "./documents";
import { itemBehind, type Effect5e } from "./effects";
import { isMasked, UNKNOWN, type SheetContext } from "./masks";
import { parseDescription, serialise } from "./prose";
import { wrap } from "./wrap";

/** An entry of a context menu. Foundry 14 calls these keys `label` and `visible`, and still reads the old ones. */
export interface MenuEntry {
  name?: string;
  label?: string;
  condition?: unknown;
  visible?: unknown;
}

declare module "../foundry/hooks" {
  interface HookMap {
    "dnd5e.getItemContextOptions": [item: Item5e, entries: MenuEntry[]];
    "dnd5e.filterItem": [sheet: object, item: Item5e, filters: Set<string>];
  }
}

/** The inventory's filters that go by what an item does. */
const TELLING_FILTERS = ["mgc", "action", "bonus", "reaction"];

export const isTellingFilter = (filters: Set<string>): boolean => TELLING_FILTERS.some((key) => filters.has(key));

export const maskedItemsOf = (actor: unknown): Item5e[] =>
  actor instanceof Actor ? itemsOf(actor as Actor5e).filter(isMasked) : [];

const findAll = (root: Element, selector: string): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(selector)];

function showAsUnknown(root: Element | null, selector: string): void {
  for (const element of root ? findAll(root, selector) : []) {
    element.textContent = UNKNOWN;
    element.classList.remove("empty", "negative");
  }
}

/** Shows or hides the entries of an item's context menu that have one of these labels. */
function showMenuEntries(entries: MenuEntry[], labels: string[], isShown: boolean): void {
  for (const entry of entries) {
    if (!labels.includes(entry.label ?? entry.name ?? "")) continue;
    entry["visible" in entry ? "visible" : "condition"] = () => isShown;
  }
}

export const hideRecharge = (entries: MenuEntry[]): void =>
  showMenuEntries(entries, ["DND5E.ContextMenuActionCharge", "DND5E.ContextMenuActionExpendCharge"], false);

export const offerAttuneEntry = (entries: MenuEntry[]): void =>
  showMenuEntries(entries, ["DND5E.ContextMenuActionAttune"], true);

/** Gives an item's row the button that attunes to it, under this label. Only a character's sheet has such buttons. */
export function offerAttuneButton(item: Item5e, context: SheetContext, title: string): void {
  if (String(item.actor?.type) !== "character") return;
  const attunement = { applicable: true, disabled: !item.isOwner, icon: "fa-sun", cls: "", title };
  Object.assign(context.itemContext?.[item.id ?? ""] ?? {}, { attunement });
}

/** The bonuses, DCs, charges and activities, on an item's own sheet and in its holder's inventory. */
export function maskSheetContext(document: unknown, context: SheetContext, sheet: object): void {
  if (document instanceof Item && isMasked(document as Item5e)) context.info = [];
  // A group's sheet may list the cargo of its vehicle.
  for (const item of maskedItemsOf(read(sheet, "inventorySource") ?? document)) {
    const subtitle = read(item, "system.type.label") ?? "";
    Object.assign(context.itemContext?.[item.id ?? ""] ?? {}, {
      toHit: null,
      save: {},
      uses: {},
      activities: [],
      subtitle,
    });
  }
}

/** Only the character sheet hides a price, and it still shows the coin. */
export function maskInventory(sheet: HTMLElement): void {
  for (const row of findAll(sheet, ".item-list > [data-item-id][data-uuid]")) {
    const item = itemAt(row.dataset.uuid);
    if (item && isMasked(item)) showAsUnknown(row, ".item-price, .item-capacity .max");
  }
}

/** The source's dialog has the item's true name, in its identifier and in the link to its compendium. */
export function maskItemSheet(sheet: HTMLElement): void {
  showAsUnknown(sheet, ".encumbrance .max");
  for (const book of findAll(sheet, ".source-book > span")) book.textContent = "";
  for (const button of findAll(sheet, '.source-book > [data-config="source"]')) button.hidden = true;
}

/** The dialogs for Armor Class and hit points list what each item and effect adds. */
export function maskContributions(dialog: HTMLElement): void {
  for (const link of findAll(dialog, ".form-group a[data-uuid]")) {
    const linked = documentAt(link.dataset.uuid);
    const item = linked instanceof ActiveEffect ? itemBehind(linked as Effect5e) : itemAt(link.dataset.uuid);
    if (item && isMasked(item))
      showAsUnknown(link.closest(".form-group"), ".armor-value, .magical-bonus, .form-fields");
  }
}

/** The lines of an attribution tooltip have only the name of their source. */
function maskAttribution(actor: Actor5e, html: string): string {
  const names = maskedItemsOf(actor).map(({ name }) => name);
  if (!names.length) return html;
  const root = parseDescription(html);
  for (const label of findAll(root, "tr:not(.total) > .attribution-label"))
    if (names.includes(label.textContent ?? "")) showAsUnknown(label.parentElement, ".attribution-value");
  return serialise(root);
}

/** A card that the GM's client wrote lists the item's properties, as the GM sees them. */
export const itemCardDetails = (card: HTMLElement): Element[] =>
  findAll(card, ":is(.item-card, .activation-card) > :is(.card-footer, .supplement), .activation-card .subtitle");

/** The lines of a rest's or a turn's card that say what an item has regained, or that it can be used now. */
export function itemReminders(card: HTMLElement, actor: () => unknown): Element[] {
  const lines = findAll(card, ".deltas .delta-item, .activities [data-item-uuid]");
  const items = lines.length ? maskedItemsOf(actor()) : [];
  const isAbout = (line: HTMLElement, { uuid, name }: Item5e): boolean =>
    line.dataset.itemUuid === uuid || !!line.querySelector(".label")?.textContent?.startsWith(name);
  return lines.filter((line) => items.some((item) => isAbout(line, item)));
}

/** Call once, at `init`. No hook stands before an inventory's expanded row or an attribution tooltip. */
export function wrapSheetData(): void {
  wrap<Item5e, () => Promise<object>>(
    "CONFIG.Item.documentClass.prototype.getChatData",
    async function (wrapped, ...args) {
      const data = await wrapped(...args);
      return isMasked(this) ? { ...data, properties: [] } : data;
    },
  );
  wrap<Actor5e, () => Promise<string>>(
    "CONFIG.Actor.documentClass.prototype.getAttributionData",
    async function (wrapped, ...args) {
      return maskAttribution(this, await wrapped(...args));
    },
  );
}

/**
 * Call once, at `init`. A consumable that is dropped on a sheet joins a stack with its true name and source, which
 * would identify it and lose its disguise. While `isOn`, an unidentified one is offered without its source.
 */
export function keepOutOfStacks(isOn: () => boolean): void {
  wrap<object, (event: unknown, data: object, options?: object) => unknown>(
    "dnd5e.applications.actor.BaseActorSheet.prototype._onDropStackConsumables",
    (wrapped, event, data, options) => {
      const staysApart = isOn() && read(data, "system.identified") === false;
      return wrapped(event, staysApart ? { ...data, _stats: {}, flags: {} } : data, options);
    },
  );
}
