// Parsing and resolving document UUIDs.

function absolute(uuid, relative) {
  if (uuid.startsWith(".")) {
    if (!relative) return null;
    const parts = uuid.slice(1).split(".");
    // A leading bare id names a sibling; a leading type names a child.
    return parts.length % 2 ? relative.uuid?.replace(/[^.]+$/, parts.join(".")) : relative.uuid + uuid;
  }
  const redirect = Object.entries(CONFIG.compendium.uuidRedirects).find(([from]) => `${uuid}.`.startsWith(`${from}.`));
  return redirect ? redirect[1] + uuid.slice(redirect[0].length) : uuid;
}

export function parseUuid(text, { relative } = {}) {
  const uuid = typeof text === "string" && text && absolute(text, relative);
  if (!uuid) return null;
  const parts = uuid.split(".");
  let collection;
  let prefix = [];
  if (parts[0] === "Compendium") {
    prefix = parts.splice(0, 3);
    collection = game.packs.get(prefix.slice(1).join("."));
    if (parts.length % 2) parts.unshift(collection?.documentName);
  } else collection = game.collections.get(parts[0]);
  const [documentType, documentId, ...embedded] = parts;
  return {
    uuid: [...prefix, ...parts].filterJoin("."),
    collection,
    embedded,
    documentType,
    documentId,
    type: parts.at(-2),
    id: parts.at(-1),
    primaryType: embedded.length ? documentType : undefined,
    primaryId: embedded.length ? documentId : undefined,
  };
}

function descend(document, embedded) {
  for (let i = 0; document && i < embedded.length; i += 2) {
    const isTokenActor = document.documentName === "Token" && embedded[i] === "Actor";
    document = isTokenActor ? document.actor : document.getEmbeddedDocument(embedded[i], embedded[i + 1]);
  }
  return document ?? null;
}

/** A relative UUID below its anchor resolves from the anchor itself, which may not be stored. */
function fromAnchor(uuid, relative) {
  const parts = uuid?.startsWith?.(".") ? uuid.slice(1).split(".") : [];
  return relative && parts.length && parts.length % 2 === 0 ? descend(relative, parts) : undefined;
}

export async function fromUuid(uuid, options = {}) {
  const { collection, documentId } = parseUuid(uuid, options) ?? {};
  await collection?.getDocument?.(documentId);
  return fromUuidSync(uuid, { ...options, strict: false });
}

/** For a compendium document that is not loaded yet, this gives its index entry. */
export function fromUuidSync(uuid, { relative, strict = true } = {}) {
  const local = fromAnchor(uuid, relative);
  if (local !== undefined) return local;
  const { collection, documentId, embedded } = parseUuid(uuid, { relative }) ?? {};
  if (!collection) return null;
  if (collection.has(documentId) || !collection.index) return descend(collection.get(documentId), embedded);
  if (!embedded.length) return collection.index.get(documentId) ?? null;
  if (strict) throw new Error(`${uuid} is embedded in a compendium document and cannot be fetched synchronously`);
  return null;
}
