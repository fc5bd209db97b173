// Hides what dnd5e's sheets, tooltips and cards would reveal about an unidentified item.
import { documentAt, read } from "../foundry/lookup";
import { itemAt, itemsOf, type Actor5e, type Item5e } from "./documents";
import { sourceItemOf, type Effect5e } from "./effects";
import { isMasked, UNKNOWN, type SheetContext } from "./masks";
import { parseDescription, serialise } from "./prose";
import { wrap } from "./wrap";

/** Foundry 14 renamed `name` to `label` and `condition` to `visible`, but still reads the old keys. */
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

/** These inventory filters would reveal what an item does. */
const REVEALING_FILTERS = ["mgc", "action", "bonus", "reaction"];

export const isRevealingFilter = (filters: Set<string>): boolean => REVEALING_FILTERS.some((key) => filters.has(key));

export const maskedItemsOf = (actor: unknown): Item5e[] =>
  actor instanceof Actor ? itemsOf(actor as Actor5e).filter(isMasked) : [];

const findAll = (root: Element, selector: string): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(selector)];

function showAsUnknown(root: Element | null, selector: string): void {
  for (const element of root ? findAll(root, selector) : []) {
    element.textContent = UNKNOWN;
    element.classList.remove("empty", "negative");
  }
}

function showMenuEntries(entries: MenuEntry[], labels: string[], isShown: boolean): void {
  for (const entry of entries) {
    if (!labels.includes(entry.label ?? entry.name ?? "")) continue;
    entry["visible" in entry ? "visible" : "condition"] = () => isShown;
  }
}

export const hideRecharge = (entries: MenuEntry[]): void =>
  showMenuEntries(entries, ["DND5E.ContextMenuActionCharge", "DND5E.ContextMenuActionExpendCharge"], false);

export const showAttuneEntry = (entries: MenuEntry[]): void =>
  showMenuEntries(entries, ["DND5E.ContextMenuActionAttune"], true);

/** Adds the attunement button to an item's row. Only a character's sheet has these buttons. */
export function showAttuneButton(item: Item5e, context: SheetContext, title: string): void {
  if (String(item.actor?.type) !== "character") return;
  const attunement = { applicable: true, disabled: !item.isOwner, icon: "fa-sun", cls: "", title };
  Object.assign(context.itemContext?.[item.id ?? ""] ?? {}, { attunement });
}

/** Hides bonuses, DCs, charges and activities on an item's own sheet and in its owner's inventory. */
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

/** Only the character sheet hides an unidentified item's price, and even that still shows the denomination. */
export function maskInventory(sheet: HTMLElement): void {
  for (const row of findAll(sheet, ".item-list > [data-item-id][data-uuid]")) {
    const item = itemAt(row.dataset.uuid);
    if (item && isMasked(item)) showAsUnknown(row, ".item-price, .item-capacity .max");
  }
}

/** The source dialog reveals the item's true name, in its identifier and in its compendium link. */
export function maskItemSheet(sheet: HTMLElement): void {
  showAsUnknown(sheet, ".encumbrance .max");
  for (const book of findAll(sheet, ".source-book > span")) book.textContent = "";
  for (const button of findAll(sheet, '.source-book > [data-config="source"]')) button.hidden = true;
}

/** The dialogs for Armor Class and hit points list what each item and effect adds. */
export function maskContributions(dialog: HTMLElement): void {
  for (const link of findAll(dialog, ".form-group a[data-uuid]")) {
    const linked = documentAt(link.dataset.uuid);
    const item = linked instanceof ActiveEffect ? sourceItemOf(linked as Effect5e) : itemAt(link.dataset.uuid);
    if (item && isMasked(item))
      showAsUnknown(link.closest(".form-group"), ".armor-value, .magical-bonus, .form-fields");
  }
}

/** The lines of an attribution tooltip can only be matched by the name of their source. */
function maskAttribution(actor: Actor5e, html: string): string {
  const names = maskedItemsOf(actor).map(({ name }) => name);
  if (!names.length) return html;
  const root = parseDescription(html);
  for (const label of findAll(root, "tr:not(.total) > .attribution-label"))
    if (names.includes(label.textContent ?? "")) showAsUnknown(label.parentElement, ".attribution-value");
  return serialise(root);
}

/** A card that the GM's client created lists the item's properties as the GM sees them. */
export const itemCardDetails = (card: HTMLElement): Element[] =>
  findAll(card, ":is(.item-card, .activation-card) > :is(.card-footer, .supplement), .activation-card .subtitle");

/** Returns the lines of a rest or turn card that say that a masked item has recharged or can be used. */
export function itemReminders(card: HTMLElement, actor: () => unknown): Element[] {
  const lines = findAll(card, ".deltas .delta-item, .activities [data-item-uuid]");
  const items = lines.length ? maskedItemsOf(actor()) : [];
  const isAbout = (line: HTMLElement, { uuid, name }: Item5e): boolean =>
    line.dataset.itemUuid === uuid || !!line.querySelector(".label")?.textContent?.startsWith(name);
  return lines.filter((line) => items.some((item) => isAbout(line, item)));
}

/** There is no hook for an inventory's expanded row or an attribution tooltip. Call this once, at `init`. */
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
 * dnd5e stacks a dropped consumable with others from the same source, which would identify it. While `isOn` returns
 * true, the source of an unidentified one is hidden from that check. Call this once, at `init`.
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
