// A step that is stored in one write with what caused it, by whoever did. It waits on the actor until it is followed up.
import { defineWrite } from "../../core/consequences/writes/kind";
import { HP_PATH, TALLY_PATHS, TEMP_HP_PATH, TEMP_MAX_PATH } from "../../dnd5e/death";
import { creatureAt, type Creature } from "../../dnd5e/documents";
import { Flag, parseJSON } from "../../foundry/flags";
import { read } from "../../foundry/lookup";
import type { Changes } from "../../foundry/module";
import * as s from "../../foundry/schema";
import { changeTo, deleting } from "../../foundry/updates";
import { appliesDyingRules } from "./options";
import {
  fallFlag,
  fallOf,
  hitsFlag,
  recordAfter,
  recordFor,
  recordSchema,
  savedInFlag,
  valuesOf,
  type FallRecord,
} from "./record";
import type { FallEvent } from "./state-machine";

/** All that a step may change. A player writes the list of its changes, so Undo is trusted with no more. */
const PATHS = [
  HP_PATH,
  TEMP_HP_PATH,
  TEMP_MAX_PATH,
  ...Object.values(TALLY_PATHS),
  fallFlag.path,
  savedInFlag.path,
  hitsFlag.path,
];

const storedSchema = s.object({
  record: recordSchema,
  values: s.list(s.object({ path: s.oneOf(...PATHS), from: s.anything(), to: s.anything() })),
});

export type StoredStep = s.Infer<typeof storedSchema>;

/** As JSON text, each under its id, so that steps which are stored at once do not overwrite each other. */
export const waitingFlag = new Flag("fallSteps", s.record(s.string()), { ofBody: true, uncopied: true });

export const waitingSteps = (actor: Creature): StoredStep[] =>
  Object.values(waitingFlag.get(actor) ?? {})
    .map(parseJSON)
    .filter((stored) => storedSchema.isValid(stored));

/** The change that leaves a step to be followed up. */
export const waiting = (stored: StoredStep): Changes => ({
  [`${waitingFlag.path}.${stored.record.id}`]: JSON.stringify(stored),
});

const followedSchema = s.object({ kind: s.string(), actor: s.string(), id: s.string() });

const isWaiting = (actor: Creature | undefined, id: string): actor is Creature => !!waitingFlag.get(actor)?.[id];

/** Takes a step off those that wait. Undo does not put it back, or it would be followed up again. */
export const followedWrite = defineWrite<s.Infer<typeof followedSchema>>("fallFollowed", {
  schema: followedSchema,
  async apply({ actor: uuid, id }) {
    const actor = creatureAt(uuid);
    if (isWaiting(actor, id)) await actor.update(deleting(`${waitingFlag.path}.${id}`));
  },
  progress: ({ actor, id }) => (isWaiting(creatureAt(actor), id) ? "not made" : "made"),
  inverse: () => [],
  isAllowedFor: ({ actor }, user) => creatureAt(actor)?.testUserPermission(user, "OWNER") ?? true,
});

/** The changes that store a step. `cause` is the rest of the same update. */
export function changesForStep(actor: Creature, record: FallRecord | undefined, cause: Changes = {}): Changes {
  if (!record) return {};
  const own = valuesOf(actor, record);
  const changes: Changes = {};
  for (const [path, value] of Object.entries(own))
    Object.assign(changes, changeTo(path, read(actor._source, path), value));
  const values = PATHS.flatMap((path) => {
    const to = path in own ? own[path] : (cause[path] ?? read(cause, path));
    if (to === undefined && !(path in own)) return [];
    return { path, from: read(actor._source, path), to: path === HP_PATH ? Math.max(0, Number(to)) : to };
  });
  return { ...changes, ...(appliesDyingRules(actor) && waiting({ record, values })) };
}

/** Stores an event in one write with `more`. For an owner of the creature. */
export async function storeFallEvent(
  actor: Creature,
  event: FallEvent,
  more: Changes = {},
): Promise<FallRecord | undefined> {
  const record = recordAfter(actor, event);
  const changes = { ...changesForStep(actor, record), ...more };
  if (Object.keys(changes).length) await actor.update(changes);
  return record;
}

/** Stores a fall again, which moves its tally to where it belongs: the sheet or the secret record. */
export async function storeFallAgain(actor: Creature, fall = fallOf(actor)): Promise<void> {
  await actor.update(changesForStep(actor, recordFor(actor, { fall, news: [] }, "rewrite")));
}
