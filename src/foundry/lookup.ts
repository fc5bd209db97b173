/** The value at a dotted path, for data that has no type of ours. */
export const read = (source: unknown, path: string): unknown => foundry.utils.getProperty(Object(source), path);

/** The document with a UUID, or its entry in a compendium's index. Null for anything that names none. */
export const documentAt = (uuid: unknown): unknown =>
  uuid && typeof uuid === "string" ? fromUuidSync(uuid, { strict: false }) : null;
