// A write that creates or deletes a document. The id is kept, so it is always clear whether the write was applied.
import type { Actor5e } from "../../../dnd5e/documents";
import { documentAt, read } from "../../../foundry/lookup";
import { BY_MODULE, type Changes } from "../../../foundry/module";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { extendUndo } from "../undo-extensions";
import { defineWrite, type Write } from "./kind";
import { countOf, isValuesWrite, valuesWrite, type StoredDocument } from "./values";

export interface Deletable extends StoredDocument {
  id: string | null;
  documentName: string;
  parent: { uuid: string | null } | null;
  toObject(): object;
  delete(options?: object): Promise<unknown>;
}

interface DocumentClass {
  create(data: Changes, options: object): Promise<unknown>;
}

const schema = s.object({
  kind: s.string(),
  type: s.oneOf("ActiveEffect", "ChatMessage", "Item", "JournalEntry", "JournalEntryPage"),
  parent: s.optional(s.string()),
  id: s.string(),
  data: s.record(s.anything()),
  exists: s.boolean(),
  isMinor: s.optional(s.boolean()),
});

type ExistenceWrite = s.Infer<typeof schema>;

export const isExistenceWrite = (write: unknown): write is ExistenceWrite => schema.isValid(write);

export type CreatableType = ExistenceWrite["type"];

const QUANTITY = "system.quantity";

const uuidOf = ({ parent, type, id }: ExistenceWrite): string => [parent, type, id].filter(Boolean).join(".");

const find = (write: ExistenceWrite): Deletable | undefined => (documentAt(uuidOf(write)) as Deletable) || undefined;

async function apply(write: ExistenceWrite): Promise<void> {
  const { type, id, data, exists } = write;
  if (!exists) return void (await find(write)?.delete({ ...BY_MODULE }));
  if (find(write)) return;
  const parent = write.parent ? (documentAt(write.parent) ?? refuse("request.gone")) : undefined;
  const documentClass = getDocumentClass(type) as object as DocumentClass;
  const created = await documentClass.create({ ...foundry.utils.deepClone(data), _id: id }, { parent, keepId: true });
  if (!created) refuse("undo.notMade", { name: String(data.name ?? type) });
}

function inverse(write: ExistenceWrite, strict: boolean): Write[] {
  const document = find(write);
  if (!write.exists) {
    if (write.parent && !documentAt(write.parent)) return write.isMinor ? [] : refuse("undo.gone");
    return document ? [] : [{ ...write, exists: true } as Write];
  }
  const given = countOf(read(foundry.utils.expandObject(write.data), QUANTITY));
  const held = countOf(read(document?._source, QUANTITY));
  const isUsed =
    write.type === "Item"
      ? !document || held < given
      : strict && write.type === "ActiveEffect" && !document && !!documentAt(write.parent);
  if (isUsed) refuse("undo.used", { name: String(write.data.name) });
  if (!document) return [];
  // More items have been added to the stack since.
  if (given && held > given)
    return [valuesWrite({ holder: uuidOf(write), values: [{ path: QUANTITY, from: held, to: held - given }] })];
  return [{ ...write, exists: false, data: document.toObject() } as Write];
}

export const existenceWrite = defineWrite<ExistenceWrite>("existence", {
  schema,
  apply,
  inverse,
  progress: (write) => (!!find(write) === write.exists ? "applied" : "not applied"),
  isAllowedFor(write, user) {
    // A message that the GM's client created from a player's record would be trusted as the GM's own.
    if (write.type === "ChatMessage") return find(write)?.testUserPermission(user, "OWNER") ?? user.isSelf;
    const parent = documentAt(write.parent);
    return parent instanceof Actor && (parent as Actor5e).testUserPermission(user, "OWNER");
  },
});

export const messagesPostedBy = (writes: readonly Write[]): string[] =>
  writes.flatMap((write) =>
    schema.isValid(write) && write.exists && write.type === "ChatMessage" ? uuidOf(write) : [],
  );

/** If only the added quantity is left of a stack, Undo deletes the item instead of lowering its quantity. */
function asCreationOfStack(write: Write): Write {
  const [value, ...others] = isValuesWrite(write) ? write.values : [];
  const item = isValuesWrite(write) && documentAt(write.holder);
  if (!(item instanceof Item) || value?.path !== QUANTITY || others.length || !countOf(value.from)) return write;
  const added = countOf(value.to) - countOf(value.from);
  if (added <= 0 || added !== read(item._source, QUANTITY)) return write;
  const parent = item.parent?.uuid ?? undefined;
  return existenceWrite({ type: "Item", parent, id: item.id ?? "", data: { ...item.toObject() }, exists: true });
}

// A player may not undo at all once the stack has shrunk.
extendUndo({ revise: (writes, { user }) => (user.isGM ? writes.map(asCreationOfStack) : writes) });
