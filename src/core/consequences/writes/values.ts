// A write that changes values on a document or in a setting. Undo reverts a counter by its difference, and any other
// value only if it has not changed since.
import * as s from "../../../foundry/schema";
import { NO_CONCENTRATION_SAVE } from "../../../dnd5e/damage";
import { RSR_ROLLS } from "../../../dnd5e/merging";
import { type Updatable, update } from "../../../foundry/flags";
import { documentAt, read } from "../../../foundry/lookup";
import { BY_MODULE, type Changes, MODULE_ID } from "../../../foundry/module";
import { refuse } from "../../../foundry/notify";
import { findSetting, WorldSetting } from "../../../foundry/settings";
import { t } from "../../../foundry/text";
import { changeTo } from "../../../foundry/updates";
import { defineWrite, isSame, type Write, type WriteProgress, writeProgressOf } from "./kind";

export interface StoredDocument extends Updatable {
  uuid: string | null;
  name?: string | null;
  _source: object;
  testUserPermission(user: User.Implementation, level: "OWNER"): boolean;
}

export type WriteTarget = StoredDocument | WorldSetting<unknown>;

const valueSchema = s.object({
  path: s.string(),
  from: s.anything(),
  to: s.anything(),
  /** With a range, the value is a counter that is clamped to it. */
  range: s.optional(s.object({ min: s.number(), max: s.optional(s.number()) })),
  isMinor: s.optional(s.boolean()),
});

const schema = s.object({
  kind: s.string(),
  holder: s.string(),
  values: s.list(valueSchema),
  options: s.optional(s.record(s.anything())),
});

export type ValueChange = s.Infer<typeof valueSchema>;
export type ValuesWrite = s.Infer<typeof schema>;

const SETTING = "setting:";

export const isValuesWrite = (write: unknown): write is ValuesWrite => schema.isValid(write);

export const addressOfTarget = (holder: WriteTarget): string =>
  holder instanceof WorldSetting ? SETTING + holder.key : (holder.uuid ?? "");

export const writeTargetAt = (address: string): WriteTarget | undefined =>
  address.startsWith(SETTING)
    ? findSetting(address.slice(SETTING.length))
    : (documentAt(address) as StoredDocument) || undefined;

export function storedAt(holder: WriteTarget | undefined, path: string): unknown {
  if (!(holder instanceof WorldSetting)) return read(holder?._source, path);
  return path ? read(holder.value, path) : holder.value;
}

/** A counter that is unset or invalid counts as 0. */
export const countOf = (value: unknown): number => (typeof value === "number" ? value : 0);

function valueAfter(now: unknown, { from, to, range }: ValueChange): unknown {
  if (!range || isSame(now, from)) return to;
  return Math.clamp(countOf(now) + countOf(to) - countOf(from), range.min, range.max ?? Infinity);
}

async function apply({ holder: address, values, options }: ValuesWrite): Promise<void> {
  const holder = writeTargetAt(address) ?? refuse("request.gone");
  if (holder instanceof WorldSetting) {
    const next = { value: foundry.utils.deepClone(holder.value) };
    for (const value of values) {
      const path = value.path ? `value.${value.path}` : "value";
      foundry.utils.setProperty(next, path, valueAfter(read(next, path), value));
    }
    return holder.set(next.value);
  }
  const changes: Changes = {};
  for (const value of values) {
    const now = storedAt(holder, value.path);
    Object.assign(changes, changeTo(value.path, now, valueAfter(now, value)));
  }
  await update(holder, changes, foundry.utils.deepClone({ ...options, ...BY_MODULE }));
}

/** The values are saved in one update, so any value with a clear state decides for all. */
function progress({ holder: address, values }: ValuesWrite): WriteProgress {
  const holder = writeTargetAt(address);
  const each = values.map(({ path, from, to }) => writeProgressOf(storedAt(holder, path), from, to));
  if (each.includes("applied") !== each.includes("not applied"))
    return each.includes("applied") ? "applied" : "not applied";
  return "unclear";
}

function inverseOf(holder: WriteTarget, value: ValueChange, strict: boolean): ValueChange[] {
  const { path, from, to, range, isMinor } = value;
  const now = storedAt(holder, path);
  const name = holder instanceof WorldSetting ? t("undo.world") : holder.name || t("undo.card");
  if (isSame(now, to)) return [{ ...value, from: now, to: from }];
  if (isMinor || (!range && isSame(now, from))) return [];
  if (!range) refuse("undo.changed", { name });
  // A stored value above the maximum, as on a creature whose maximum was drained, counts as the maximum.
  const within = (count: unknown): number => Math.min(countOf(count), range.max ?? Infinity);
  const gain = countOf(to) - within(from);
  const isUsed = strict && gain > 0 && within(now) < countOf(to);
  if (isUsed || within(now) - gain < range.min) refuse("undo.used", { name });
  return [{ ...value, from: now, to: within(within(now) - gain) }];
}

/** If a value was set twice, Undo goes from the last result straight back to the first original value. */
export function mergeRepeatedValues(writes: Write[]): Write[] {
  const first = new Map<string, ValueChange>();
  return writes.map((write) => {
    if (!isValuesWrite(write)) return write;
    const values = write.values.flatMap((value) => {
      const key = `${write.holder} ${value.path}`;
      const earlier = first.get(key);
      if (earlier && !value.range) {
        earlier.to = value.to;
        return [];
      }
      const copy = { ...value };
      first.set(key, copy);
      return copy;
    });
    return { ...write, values };
  });
}

/** A counter that has refilled has no room for a refund. Only players and their actors are named in the remark. */
function remarksOnUndo({ holder: address, values }: ValuesWrite): string[] {
  const holder = writeTargetAt(address);
  if (!(holder instanceof User || (holder instanceof Actor && holder.hasPlayerOwner))) return [];
  const overflows = ({ path, from, to, range }: ValueChange): boolean =>
    countOf(storedAt(holder, path)) + countOf(from) - countOf(to) > Math.max(range?.max ?? Infinity, countOf(from));
  return values.some(overflows) ? [t("undo.noRoom", { name: holder.name })] : [];
}

/** These paths are all that a player's record may change, because the GM's client would apply it with more rights. */
const isOwnersPath = ({ path }: ValueChange): boolean =>
  ["system.", "rolls", RSR_ROLLS, `flags.${MODULE_ID}.`].some((start) => path.startsWith(start)) &&
  !/__proto__|prototype/.test(path);

export const valuesWrite = defineWrite<ValuesWrite>("values", {
  schema,
  apply,
  progress,
  remarksOnUndo,
  inverse(write, strict) {
    const holder = writeTargetAt(write.holder);
    if (!holder) return write.values.every(({ isMinor }) => isMinor) ? [] : refuse("undo.gone");
    const values = write.values.flatMap((value) => inverseOf(holder, value, strict));
    const options = holder instanceof Actor ? { ...write.options, ...NO_CONCENTRATION_SAVE } : write.options;
    return values.length ? [{ ...write, values, options }] : [];
  },
  isAllowedFor({ holder: address, values }, user) {
    const holder = writeTargetAt(address);
    if (holder instanceof WorldSetting || !values.every(isOwnersPath)) return false;
    return !holder || holder === user || holder.testUserPermission(user, "OWNER");
  },
});
