// Sheets that descend from Foundry's and not from the system's, with Tidy's class names. As under Svelte, the frame's
// elements last from one render to the next.
const { ActorSheetV2, ItemSheetV2 } = foundry.applications.sheets;

let bank = {};
const api = { config: { actorInspiration: { configureBankedInspiration: (config) => (bank = config) } } };

const isClassic = (document) => document.flags.core?.sheetClass === "dnd5e.Tidy5eCharacterSheet";
const tab = (id) => `<div class="tidy-tab ${id}" data-tab-contents-for="${id}"><div data-live="${id}"></div></div>`;

const Tidy = (Base) =>
  class extends Base {
    _initializeApplicationOptions(options) {
      const all = super._initializeApplicationOptions(options);
      return {
        ...all,
        classes: [...all.classes, "tidy5e-sheet", isClassic(options.document) ? "classic" : "quadrone"],
      };
    }
    async _renderHTML() {
      const context = await this.context();
      if (!isClassic(this.document)) Hooks.callAll("tidy5e-sheet.prepareSheetContext", this.document, this, context);
      return this.parts(context);
    }
    _replaceHTML(parts, content) {
      if (!content.children.length) content.innerHTML = this.frame();
      for (const live of content.querySelectorAll("[data-live]")) live.innerHTML = parts[live.dataset.live];
    }
    _toggleDisabled() {}
  };

class Tidy5eCharacterSheetQuadrone extends Tidy(ActorSheetV2) {
  static DEFAULT_OPTIONS = {
    actions: {
      rest(_event, { dataset }) {
        void this.actor.initiateRest({ type: dataset.type });
      },
      async increaseInspiration() {
        await bank.change(this, this.actor, 1);
        this.actor.render();
      },
    },
  };

  async context() {
    const rows = this.actor.items.map(({ id, system }) => [
      id,
      { save: { ...system.activities?.find(({ save }) => save)?.save } },
    ]);
    const inspiration = bank.change && (await bank.getData?.(this, this.actor));
    return { inspiration, itemContext: Object.fromEntries(rows) };
  }
  frame() {
    const body = isClassic(this.actor) ? "tidy-sheet-body" : "sheet-body";
    return `<header data-live="header"></header><div class="${body}">${tab("inventory")}</div>`;
  }
  parts({ inspiration, itemContext }) {
    const classic = isClassic(this.actor);
    const rests = classic ? ["short", "long"] : Object.keys(CONFIG.DND5E.restTypes);
    const { success, failure } = this.actor.system.attributes.death;
    const counter = `<button type="button" class="inspiration" data-tidy-sheet-part="banked-inspiration-value">${inspiration?.value}</button>
      <button type="button" data-action="increaseInspiration"></button>`;
    const tick = `<div class="inspiration"><input type="checkbox" name="system.attributes.inspiration"></div>`;
    return {
      header: `${rests.map((type) => `<button type="button" data-action="rest" data-type="${type}"></button>`).join("")}
        <span class="death-saves">${success}/${failure}</span>${classic || !inspiration ? tick : counter}`,
      inventory: Object.entries(itemContext)
        .map(([id, { save }]) => `<div data-item-id="${id}">${save.dc?.value ?? ""}</div>`)
        .join(""),
    };
  }
}

class Tidy5eCharacterSheet extends Tidy5eCharacterSheetQuadrone {}

class Tidy5eItemSheetQuadrone extends Tidy(ItemSheetV2) {
  context() {
    return { labels: this.item.labels };
  }
  frame() {
    const tabs = this.item.system.identified === false ? ["description"] : ["description", "details", "effects"];
    return `<ul class="pills" data-live="sidebar"></ul>${tabs.map(tab).join("")}`;
  }
  parts({ labels }) {
    const { system, effects } = this.item;
    const dc = system.activities?.find(({ save }) => save)?.save.dc.value;
    const pills = [labels?.toHit, dc && `<span>${game.i18n.localize("DND5E.AbbreviationDC")}</span> ${dc}`];
    return {
      sidebar: pills.map((pill) => (pill ? `<li class="pill">${pill}</li>` : "")).join(""),
      description: `<section class="collapsible-editor"><a class="edit"></a>
        ${system.identified === false ? system.unidentified.description : system.description.value}</section>`,
      details: "",
      effects: effects.map(({ id, name }) => `<div data-effect-id="${id}">${name}</div>`).join(""),
    };
  }
}

class Tidy5eContainerSheetQuadrone extends Tidy5eItemSheetQuadrone {}

Hooks.once("ready", () => {
  const { DocumentSheetConfig } = foundry.applications.apps;
  DocumentSheetConfig.registerSheet(Actor, "dnd5e", Tidy5eCharacterSheet);
  DocumentSheetConfig.registerSheet(Actor, "dnd5e", Tidy5eCharacterSheetQuadrone);
  DocumentSheetConfig.registerSheet(Item, "dnd5e", Tidy5eItemSheetQuadrone);
  DocumentSheetConfig.registerSheet(Item, "dnd5e", Tidy5eContainerSheetQuadrone, { types: ["container"] });
  game.modules.get("tidy5e-sheet").api = api;
  Hooks.callAll("tidy5e-sheet.ready", api);
});
