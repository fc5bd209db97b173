// The create, update and delete workflows. The client that asks runs the pre-methods and hooks, which may veto, and
// checks permissions as the server would. Every client then commits the server's answer and runs the post-hooks.
import { DOCUMENT_OWNERSHIP_LEVELS } from "./constants.mjs";
import { NumberField, SchemaField, TypeDataField } from "./fields.mjs";
import { toOperators, toPrefixes } from "./operators.mjs";
import { track } from "./pending.mjs";
import { is14 } from "./release.mjs";
import { deepClone, duplicate, expandObject, isEmpty, isPlainObject, randomID } from "./utils.mjs";

/** One operation by one user on one collection. */
class Operation {
  constructor(action, cls, { parent = null, pack = null, ...options }, user = game.user) {
    if (pack || parent?.pack) throw new Error("Compendium packs are read-only");
    Object.assign(this, { action, cls, parent, user, Action: action.capitalize() });
    this.options = { action, parent, pack, modifiedTime: Date.now(), render: true, ...options };

    // An unlinked token's actor has the token as its parent but is in no collection of it.
    this.synthetic = cls.documentName === "Actor" && parent?.documentName === "Token";
    this.collection = parent ? parent.collections[cls.collectionName] : game.collections.get(cls.documentName);
    if (!this.collection && !this.synthetic) throw new Error(`${cls.documentName} needs a suitable parent document`);
  }

  get(id) {
    return this.synthetic ? this.parent.actor : this.collection.get(id, { strict: true });
  }

  /** The document's own pre-method, then the pre-hook. Either may veto. */
  async allows(document, ...data) {
    if ((await document[`_pre${this.Action}`](...data, this.options, this.user)) === false) return false;
    const hook = `pre${this.Action}${this.cls.documentName}`;
    return this.options.noHook || Hooks.call(hook, document, ...data, this.options, this.user.id);
  }

  async allowsBatch(documents) {
    if (!documents.length) return false;
    return (await this.cls[`_pre${this.Action}Operation`](documents, this.options, this.user)) !== false;
  }

  /** Foundry reports invalid data and carries on with the rest of the batch. */
  attempt(step) {
    try {
      return step();
    } catch (error) {
      Hooks.onError(`${this.action} ${this.cls.documentName}`, error, { log: "error", notify: "error" });
    }
  }

  /** Cross the wire: only JSON survives, and the server refuses what the user may not do. */
  send(documents, payloads) {
    const {
      action,
      user,
      cls: { documentName },
    } = this;
    for (const [index, document] of documents.entries()) {
      if (document.canUserModify(user, action, payloads[index])) continue;
      throw new Error(`User ${user.name} lacks permission to ${action} ${documentName} [${document.id}]`);
    }
    const { parent, data, updates, ids, ...options } = this.options;
    return game._link.request({ type: "modify", action, documentName, parentUuid: parent?.uuid, payloads, options });
  }

  commit(payload) {
    if (this.action === "create") {
      const document = new this.cls(deepClone(payload), { parent: this.parent, strict: false });
      this.collection._insert(document);
      return document;
    }
    const document = this.get(payload._id ?? payload);
    if (this.action === "delete") this.collection._remove(document.id);
    else document.updateSource(deepClone(payload), { recursive: this.options.recursive });
    return document;
  }

  /** Commit, re-prepare the ancestors, then tell the documents, the hooks and the ancestors. */
  async respond(payloads) {
    const { parent, options, user, Action, cls } = this;
    const ancestors = [];
    for (let a = this.synthetic ? null : parent; a; a = a.isEmbedded ? a.parent : null) ancestors.push(a);

    for (const a of ancestors)
      a[`_pre${Action}DescendantDocuments`](parent, cls.collectionName, payloads, options, user.id);
    const documents = payloads.map((payload) => this.commit(payload));
    ancestors.findLast((a) => a.documentName !== "Scene")?.reset();
    for (const [index, document] of documents.entries()) {
      const chain = [document, ...ancestors];
      chain.forEach((link, depth) => link._afterCommit(depth ? chain[depth - 1] : null, payloads[index], options));
    }

    for (const [index, document] of documents.entries()) {
      const data =
        this.action === "delete" ? [] : [this.action === "update" ? toOperators(payloads[index]) : payloads[index]];
      this.attempt(() => document[`_on${Action}`](...data, options, user.id));
      Hooks.callAll(
        `${this.action}${cls.documentName}`,
        document,
        ...(this.action === "update" ? data : []),
        options,
        user.id,
      );
    }
    for (const a of ancestors) {
      this.attempt(() =>
        a[`_on${Action}DescendantDocuments`](parent, cls.collectionName, documents, payloads, options, user.id),
      );
    }
    await cls[`_on${Action}Operation`](documents, options, user);
    if (!parent && options.render) this.collection.render();
    return documents;
  }
}

/** The server has stored a change that this client or another asked for. */
export function receive({ action, documentName, parentUuid, payloads, options, userId }) {
  const key = { create: "data", update: "updates", delete: "ids" }[action];
  const context = { ...options, [key]: payloads, parent: parentUuid ? fromUuidSync(parentUuid) : null };
  return new Operation(action, getDocumentClass(documentName), context, game.users.get(userId)).respond(payloads);
}

export const create = track(async (cls, data, options) => {
  const operation = new Operation("create", cls, { renderSheet: false, ...options });
  const { parent, user } = operation;
  const drafts = [];
  for (const entry of data) {
    const source = expandObject(entry.toObject?.() ?? entry);
    if (!options.keepId) delete source._id;
    const draft = operation.attempt(() => new cls(deepClone(source), { parent }));
    if (draft && (await operation.allows(draft, source))) drafts.push(draft);
  }
  for (const draft of drafts) draft._source._id ??= randomID();
  if (!(await operation.allowsBatch(drafts))) return [];

  const sources = drafts.map((draft) => duplicate(draft._source));
  for (const source of sources) {
    if (source.ownership && !parent) source.ownership[user.id] = DOCUMENT_OWNERSHIP_LEVELS.OWNER;
    Object.assign(source._stats, {
      coreVersion: game.version,
      systemId: game.system.id,
      systemVersion: game.system.version,
      createdTime: Date.now(),
      modifiedTime: Date.now(),
      lastModifiedBy: user.id,
    });
  }
  return operation.send(drafts, sources);
});

/** Foundry 14 cleans changes before the pre-methods see them: unknown keys are gone, and numbers are in range. */
function cleanAhead(schema, changes, document) {
  for (const [key, value] of Object.entries(changes)) {
    const field = schema.get(key);
    const inner = field instanceof TypeDataField ? document._typeModel?.schema : field;
    if (!field) delete changes[key];
    else if (field instanceof NumberField && typeof value === "number") changes[key] = field.clean(value);
    else if (inner instanceof SchemaField && isPlainObject(value)) cleanAhead(inner, value, document);
  }
}

export const update = track(async (cls, updates, options) => {
  const operation = new Operation("update", cls, { diff: true, recursive: true, ...options });
  const documents = [];
  const changed = (operation.options.updates = []);
  for (const entry of updates.map((update) => toPrefixes(update.toObject?.() ?? update))) {
    if (!entry._id) throw new Error("Every update needs an _id");
    const document = operation.get(entry._id);
    const changes = cls.migrateDataSafe(toOperators(expandObject(entry)));
    if (is14()) cleanAhead(cls.schema, changes, document);
    if (!(await operation.allows(document, changes))) continue;
    const { recursive, diff: diffed } = operation.options;
    const diff = operation.attempt(() => document.updateSource(changes, { dryRun: true, recursive }));
    if (!diff || (diffed && isEmpty(diff))) continue;
    documents.push(document);
    changed.push({ ...(diffed && recursive ? diff : toPrefixes(changes)), _id: document.id });
  }
  if (!(await operation.allowsBatch(documents))) return [];

  const stamp = { modifiedTime: operation.options.modifiedTime, lastModifiedBy: operation.user.id };
  return operation.send(
    documents,
    changed.map((change) => ({ ...change, _stats: { ...change._stats, ...stamp } })),
  );
});

export const remove = track(async (cls, ids, options) => {
  const operation = new Operation("delete", cls, options);
  const documents = [];
  for (const id of options.deleteAll ? [...operation.collection.keys()] : ids) {
    const document = operation.get(id);
    if (await operation.allows(document)) documents.push(document);
  }
  operation.options.ids = documents.map((document) => document.id);
  if (!(await operation.allowsBatch(documents))) return [];
  return operation.send(documents, operation.options.ids);
});
