// Journals, macros and folders: stored and readable, with no behaviour of their own.
import { Document, common } from "./document.mjs";
import { EmbeddedCollectionField } from "./embedded.mjs";
import * as f from "./fields.mjs";

export class JournalEntryPage extends Document {
  static metadata = { name: "JournalEntryPage", collection: "pages", coreTypes: ["text", "image", "pdf", "video"] };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...common.typed(this, "text"),
      name: common.name(),
      title: new f.ObjectField(),
      text: new f.ObjectField(),
      src: new f.FilePathField(),
      sort: new f.IntegerSortField(),
    };
  }
}

const namedDocument = (metadata, extraFields) =>
  class extends Document {
    static metadata = metadata;
    static defineSchema() {
      return { ...super.defineSchema(), name: common.name(), ...common.owned(), ...extraFields() };
    }
  };

export class JournalEntry extends namedDocument({ name: "JournalEntry", collection: "journal" }, () => ({
  pages: new EmbeddedCollectionField(JournalEntryPage),
})) {}

export class Macro extends namedDocument({ name: "Macro", collection: "macros" }, () => ({
  type: new f.StringField({ initial: "chat" }),
  img: new f.FilePathField(),
  command: new f.StringField(),
})) {
  /** A script gets each key of the scope as a variable. */
  async execute(scope = {}) {
    const AsyncFunction = async function () {}.constructor;
    if (this.type === "script")
      return new AsyncFunction("scope", ...Object.keys(scope), this.command)(scope, ...Object.values(scope));
  }
}

export class Folder extends namedDocument({ name: "Folder", collection: "folders" }, () => ({
  type: new f.StringField(),
})) {}
