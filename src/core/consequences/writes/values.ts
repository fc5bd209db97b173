// Values on a document or in a setting. A counter goes back by its difference; any other only if it is as it was left.
import { NO_CONCENTRATION_SAVE } from "../../../dnd5e/damage";
import { update, type Updatable } from "../../../foundry/flags";
import { documentAt, read } from "../../../foundry/lookup";
import { MODULE_ID, type Changes } from "../../../foundry/module";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { findSetting, WorldSetting } from "../../../foundry/settings";
import { t } from "../../../foundry/text";
import { changeTo } from "../../../foundry/updates";
import { defineWrite, isSame, writeProgressOf, type Write, type WriteProgress } from "./kind";

export interface Stored extends Updatable {
  uuid: string | null;
  name?: string | null;
  _source: object;
  testUserPermission(user: User.Implementation, level: "OWNER"): boolean;
}

export type Holder = Stored | WorldSetting<unknown>;

const valueSchema = s.object({
  /** Dotted. In a setting, "" is the whole. */
  path: s.string(),
  from: s.anything(),
  to: s.anything(),
  /** Makes it a counter, which cannot go under `min`, and stops at `max`. */
  range: s.optional(s.object({ min: s.number(), max: s.optional(s.number()) })),
  /** If it has changed since, Undo leaves it and goes on. */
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

export const addressOfHolder = (holder: Holder): string =>
  holder instanceof WorldSetting ? SETTING + holder.key : (holder.uuid ?? "");

export const holderAt = (address: string): Holder | undefined =>
  address.startsWith(SETTING)
    ? findSetting(address.slice(SETTING.length))
    : (documentAt(address) as Stored) || undefined;

export function storedAt(holder: Holder | undefined, path: string): unknown {
  if (!(holder instanceof WorldSetting)) return read(holder?._source, path);
  return path ? read(holder.value, path) : holder.value;
}

/** A counter that has never been set, or is garbled, stands at 0. */
export const countOf = (value: unknown): number => (typeof value === "number" ? value : 0);

function valueAfter(now: unknown, { from, to, range }: ValueChange): unknown {
  if (!range || isSame(now, from)) return to;
  return Math.clamp(countOf(now) + countOf(to) - countOf(from), range.min, range.max ?? Infinity);
}

async function make({ holder: address, values, options }: ValuesWrite): Promise<void> {
  const holder = holderAt(address) ?? refuse("request.gone");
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
  await update(holder, changes, foundry.utils.deepClone({ ...options }));
}

/** Its values are stored together, so any one that is clear speaks for all. */
function progress({ holder: address, values }: ValuesWrite): WriteProgress {
  const holder = holderAt(address);
  const each = values.map(({ path, from, to }) => writeProgressOf(storedAt(holder, path), from, to));
  if (each.includes("made") !== each.includes("not made")) return each.includes("made") ? "made" : "not made";
  return "unclear";
}

function back(holder: Holder, value: ValueChange, strict: boolean): ValueChange[] {
  const { path, from, to, range, isMinor } = value;
  const now = storedAt(holder, path);
  const name = holder instanceof WorldSetting ? t("undo.world") : holder.name || t("undo.card");
  if (isSame(now, to)) return [{ ...value, from: now, to: from }];
  if (isMinor || (!range && isSame(now, from))) return [];
  if (!range) refuse("undo.changed", { name });
  // What is stored over the maximum, as on a drained creature, counts as the maximum.
  const within = (count: unknown): number => Math.min(countOf(count), range.max ?? Infinity);
  const gain = countOf(to) - within(from);
  const isUsed = strict && gain > 0 && within(now) < countOf(to);
  if (isUsed || within(now) - gain < range.min) refuse("undo.used", { name });
  return [{ ...value, from: now, to: within(within(now) - gain) }];
}

/** Where one value was set twice, Undo goes from the last result straight back to the first start. */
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

/** A counter that has filled up again has no room for what was spent. Only players and their creatures are named. */
function remarksOnUndo({ holder: address, values }: ValuesWrite): string[] {
  const holder = holderAt(address);
  if (!(holder instanceof User || (holder instanceof Actor && holder.hasPlayerOwner))) return [];
  const overflows = ({ path, from, to, range }: ValueChange): boolean =>
    countOf(storedAt(holder, path)) + countOf(from) - countOf(to) > Math.max(range?.max ?? Infinity, countOf(from));
  return values.some(overflows) ? [t("undo.noRoom", { name: holder.name })] : [];
}

/** An owner may write more than this, but the GM's client could be made to write still more in their name. */
const isOwnersPath = ({ path }: ValueChange): boolean =>
  ["system.", `flags.${MODULE_ID}.`].some((start) => path.startsWith(start)) && !/__proto__|prototype/.test(path);

export const valuesWrite = defineWrite<ValuesWrite>("values", {
  schema,
  apply: make,
  progress,
  remarksOnUndo,
  inverse(write, strict) {
    const holder = holderAt(write.holder);
    if (!holder) return write.values.every(({ isMinor }) => isMinor) ? [] : refuse("undo.gone");
    const values = write.values.flatMap((value) => back(holder, value, strict));
    const options = holder instanceof Actor ? { ...write.options, ...NO_CONCENTRATION_SAVE } : write.options;
    return values.length ? [{ ...write, values, options }] : [];
  },
  isAllowedFor({ holder: address, values }, user) {
    const holder = holderAt(address);
    if (holder instanceof WorldSetting || !values.every(isOwnersPath)) return false;
    return !holder || holder === user || holder.testUserPermission(user, "OWNER");
  },
});
