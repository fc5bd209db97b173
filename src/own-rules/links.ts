// A rule can refer to a roll table or an effect. It stores the name, which finds the document in another world, and the
// UUID, which still finds it in this world after it is renamed.
import { worldEffects } from "../dnd5e/world-effects";
import { documentAt, read } from "../foundry/lookup";

export type LinkedType = "RollTable" | "ActiveEffect" | "Macro";

export interface Linked {
  uuid: string;
  name: string;
}

export const uuidKey = (key: string): string => `${key}Uuid`;

export const linkableDocuments = (type: LinkedType): (Linked & { id: string | null })[] =>
  type === "ActiveEffect" ? worldEffects() : (type === "Macro" ? game.macros : game.tables).contents;

/** A macro is only run if the GM has picked it in this world's form, so a rule from anywhere else loses its link. */
export const withoutMacros = <Rule>(rule: Rule): Rule =>
  JSON.parse(JSON.stringify(rule, (key, value: unknown) => (key === uuidKey("macro") ? undefined : value)));

const isOfType = (uuid: string, type: LinkedType): boolean => uuid.split(".").at(-2) === type;

/** The reference can be a UUID or, except for a macro, an id or a name. */
export function findLinked(type: LinkedType, reference: string): Linked | undefined {
  const byUuid = isOfType(reference, type) && documentAt(reference);
  if (byUuid) return { uuid: reference, name: String(read(byUuid, "name")) };
  const all = type === "Macro" ? [] : linkableDocuments(type);
  return (
    all.find(({ id, name }) => [id, name].includes(reference)) ??
    all.find(({ name }) => name.toLowerCase() === reference.toLowerCase())
  );
}

/** Returns the UUID that is stored next to a field, if that document still exists. */
export function linkedUuid(data: Record<string, unknown>, key: string): string | undefined {
  const uuid = data[uuidKey(key)];
  return typeof uuid === "string" && documentAt(uuid) ? uuid : undefined;
}

export const linkedName = (type: LinkedType, reference: string): string =>
  findLinked(type, reference)?.name ?? reference;
