import { PrimarySheet, sheetPart } from "./sheet.mjs";

export class ItemSheet5e extends PrimarySheet(foundry.applications.api.DocumentSheetV2) {
  static DEFAULT_OPTIONS = { classes: ["item"], position: { width: 480 } };
  static TAB_LABELS = { description: "Description", details: "Details" };
  static PARTS = {
    header: sheetPart("item-header"),
    tabs: sheetPart("tabs"),
    description: sheetPart("description"),
    details: sheetPart("item-details"),
  };

  get item() {
    return this.document;
  }

  get actor() {
    return this.document.actor;
  }

  #facts() {
    const { price, weight, armor, strength, rarity, identified } = this.item.system;
    const known = identified !== false || game.user.isGM;
    const facts = [
      known && CONFIG.DND5E.itemRarity[rarity],
      this.item.labels.activation,
      known && armor?.value && `AC ${armor.value}`,
      strength && `Strength ${strength}`,
      known && price?.value && `${price.value} ${price.denomination}`,
      weight?.value && `${weight.value} ${weight.units}`,
    ];
    return [game.i18n.localize(CONFIG.Item.typeLabels[this.item.type]), ...facts].filterJoin(" · ");
  }

  #fields() {
    const { system } = this.item;
    if (!("quantity" in system)) return [];
    const bags = (this.actor?.itemTypes.container ?? [])
      .filter(({ id }) => id !== this.item.id)
      .map(({ id, name }) => ({ value: id, label: name }));
    const fields = [
      { name: "system.quantity", label: "Quantity", value: system.quantity, number: true },
      bags.length && {
        name: "system.container",
        label: "Kept in",
        value: system.container,
        options: [{ value: "", label: "" }, ...bags],
      },
      system.attunement && { name: "system.attuned", label: "Attuned", value: system.attuned },
      game.user.isGM && { name: "system.identified", label: "Identified", value: system.identified },
    ];
    return fields.filter(Boolean);
  }

  _partData(partId) {
    if (partId !== "details") return { facts: this.#facts(), description: this.item.visibleDescription };
    const { validProperties, properties, identified } = this.item.system;
    const boxes = [...validProperties].map((id) => ({
      name: `system.properties.${id}`,
      label: CONFIG.DND5E.itemProperties[id].label,
      value: properties.has(id),
    }));
    return {
      formSections: [
        { fields: this.#fields() },
        { legend: "Properties", fields: identified !== false || game.user.isGM ? boxes : [] },
      ],
    };
  }

  _changesFor(name, value) {
    const property = name.match(/^system\.properties\.(.+)/)?.[1];
    if (!property) return super._changesFor(name, value);
    const others = this.item._source.system.properties.filter((id) => id !== property);
    return { "system.properties": value ? [...others, property] : others };
  }
}
