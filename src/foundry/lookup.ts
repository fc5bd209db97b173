/** Reads a dotted path from untyped data. */
export const read = (source: unknown, path: string): unknown => foundry.utils.getProperty(Object(source), path);

/** Returns the document or compendium index entry with this UUID, or null. */
export const documentAt = (uuid: unknown): unknown =>
  uuid && typeof uuid === "string" ? fromUuidSync(uuid, { strict: false }) : null;
