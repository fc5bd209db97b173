// A step of a fall is stored in the same update as its cause, by the user who caused it. It then waits on the actor
// until the active GM turns it into a consequence, with its statuses and its card.
import { defineWrite } from "../../core/consequences/writes/kind";
import { HP_PATH, TALLY_PATHS, TEMP_HP_PATH, TEMP_MAX_PATH } from "../../dnd5e/death";
import { creatureAt, type Creature } from "../../dnd5e/documents";
import { Flag, parseJSON } from "../../foundry/flags";
import { read } from "../../foundry/lookup";
import type { Changes } from "../../foundry/module";
import * as s from "../../foundry/schema";
import { changeTo, deleting } from "../../foundry/updates";
import { usesDyingRules } from "./options";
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

/** A step may only change these paths. A player writes the list of changes, so Undo must not trust any others. */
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

/** Each step is JSON text under its own id, so that steps stored at the same time do not overwrite each other. */
export const pendingStepsFlag = new Flag("fallSteps", s.record(s.string()), {
  staysOnForm: true,
  removedFromDuplicates: true,
});

export const pendingSteps = (actor: Creature): StoredStep[] =>
  Object.values(pendingStepsFlag.get(actor) ?? {})
    .map(parseJSON)
    .filter((stored) => storedSchema.isValid(stored));

export const changesToQueue = (stored: StoredStep): Changes => ({
  [`${pendingStepsFlag.path}.${stored.record.id}`]: JSON.stringify(stored),
});

const processedSchema = s.object({ kind: s.string(), actor: s.string(), id: s.string() });

const isPending = (actor: Creature | undefined, id: string): actor is Creature => !!pendingStepsFlag.get(actor)?.[id];

/** Removes a step from the pending ones. Undo does not put it back, because it would be processed again. */
export const processedWrite = defineWrite<s.Infer<typeof processedSchema>>("fallFollowed", {
  schema: processedSchema,
  async apply({ actor: uuid, id }) {
    const actor = creatureAt(uuid);
    if (isPending(actor, id)) await actor.update(deleting(`${pendingStepsFlag.path}.${id}`));
  },
  progress: ({ actor, id }) => (isPending(creatureAt(actor), id) ? "not applied" : "applied"),
  inverse: () => [],
  isAllowedFor: ({ actor }, user) => creatureAt(actor)?.testUserPermission(user, "OWNER") ?? true,
});

/** Returns the update data that stores a step. `cause` is the rest of the same update. */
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
  return { ...changes, ...(usesDyingRules(actor) && changesToQueue({ record, values })) };
}

/** Stores an event in one update together with `more`. The user must own the creature. */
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

/** Stores a fall again, which moves its death saves to the sheet or to the secret record, as the rules now require. */
export async function refreshStoredFall(actor: Creature, fall = fallOf(actor)): Promise<void> {
  await actor.update(changesForStep(actor, recordFor(actor, { fall, news: [] }, "rewrite")));
}
