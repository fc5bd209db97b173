// RollTable and its results.
import { askedMode, modeOptions } from "./chat.mjs";
import { Document, common } from "./document.mjs";
import { EmbeddedCollectionField } from "./embedded.mjs";
import * as f from "./fields.mjs";
import { escapeHTML, mergeObject } from "./utils.mjs";

export class TableResult extends Document {
  static metadata = { name: "TableResult", collection: "results", coreTypes: ["text", "document"] };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      type: new f.StringField({ required: true, initial: "text" }),
      name: new f.StringField({ required: true }),
      img: new f.FilePathField(),
      description: new f.HTMLField(),
      documentUuid: new f.DocumentUUIDField(),
      weight: new f.NumberField({ required: true, nullable: false, integer: true, initial: 1 }),
      range: new f.ArrayField(new f.NumberField({ integer: true })),
      drawn: new f.BooleanField(),
    };
  }

  get icon() {
    return this.img || "icons/svg/d20-black.svg";
  }

  async getHTML() {
    const description = await CONFIG.ux.TextEditor.enrichHTML(this.description);
    return `<strong class="name">${escapeHTML(this.name)}</strong><div class="description">${description}</div>`;
  }
}

export class RollTable extends Document {
  static metadata = { name: "RollTable", collection: "tables", label: "DOCUMENT.RollTable" };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...common.owned(),
      name: common.name(),
      img: new f.FilePathField(),
      description: new f.HTMLField(),
      results: new EmbeddedCollectionField(TableResult),
      formula: new f.StringField(),
      replacement: new f.BooleanField({ initial: true }),
      displayRoll: new f.BooleanField({ initial: true }),
    };
  }

  getResultsForRoll(value) {
    return this.results.filter(({ drawn, range }) => !drawn && value.between(...range));
  }

  /** Rolls until a result that has not been drawn comes up. A result that is a table is rolled in its turn. */
  async roll({ roll = Roll.create(this.formula || `1d${this.results.size}`), recursive = true } = {}) {
    const [least, most] = await Promise.all([roll.reroll({ minimize: true }), roll.reroll({ maximize: true })]);
    if (!this.results.some(({ drawn, range }) => !drawn && range[0] <= most.total && range[1] >= least.total)) {
      ui.notifications.warn("TABLE.NoAvailableResults");
      return { roll, results: [] };
    }
    let found = [];
    while (!found.length) found = this.getResultsForRoll((roll = await roll.reroll()).total);

    const results = [];
    for (const result of found) {
      const inner = recursive && result.type === "document" && (await fromUuid(result.documentUuid));
      results.push(...(inner instanceof RollTable ? (await inner.roll()).results : [result]));
    }
    return { roll, results };
  }

  async draw({ roll, recursive, results = [], displayChat = true, ...options } = {}) {
    const messageOptions = modeOptions(askedMode(options));
    if (!results.length) ({ roll, results } = await this.roll({ roll, recursive }));
    if (!results.length) return { roll, results };
    if (!this.replacement && !this.pack) {
      const drawn = results.filter(({ parent }) => parent === this).map(({ id }) => ({ _id: id, drawn: true }));
      await this.updateEmbeddedDocuments("TableResult", drawn);
    }
    if (displayChat) await this.toMessage(results, { roll, messageOptions });
    return { roll, results };
  }

  async toMessage(results, { roll, messageData = {}, messageOptions = {} } = {}) {
    const rows = await Promise.all(results.map(async (r) => `<li data-result-id="${r.id}">${await r.getHTML()}</li>`));
    const dice = roll && this.displayRoll ? await roll.render() : "";
    const data = {
      flavor: `Draws from ${escapeHTML(this.name)}`,
      speaker: ChatMessage.getSpeaker(),
      rolls: roll ? [roll] : [],
      content: `<div class="table-draw" data-table-id="${this.id}">${dice}<ul class="table-results">${rows.join("")}</ul></div>`,
      flags: { core: { RollTable: this.id } },
    };
    return ChatMessage.create(mergeObject(data, messageData), messageOptions);
  }
}
