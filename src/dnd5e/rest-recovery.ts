import { read } from "../foundry/lookup";
import type { Changes } from "../foundry/module";
import { itemOf, type Creature } from "./documents";
import type { RestResult } from "./rests";

// Changes the spell slots and the uses that a rest's result restores.

export interface SpellSlots {
  key: string;
  level: number;
  value: number;
  max: number;
  /** These come back on a short rest by the standard rules, as a warlock's do. */
  isPact: boolean;
}

/** Returns the slots that a creature has, highest level first. */
export function spellSlotGroupsOf(actor: Creature): SpellSlots[] {
  const shortRestTypes = new Set(
    read(CONFIG.DND5E.restTypes.short, "recoverSpellSlotTypes") as Set<string> | undefined,
  );
  return Object.entries<Omit<SpellSlots, "key" | "isPact"> & { type: string }>(Object(read(actor, "system.spells")))
    .filter(([, { max }]) => max > 0)
    .map(([key, { level, value, max, type }]) => ({ key, level, value, max, isPact: shortRestTypes.has(type) }))
    .sort((a, b) => b.level - a.level);
}

/** Merging other changes into a result may have expanded its dotted keys. */
const flat = (changes: Changes): Changes => foundry.utils.flattenObject(changes) as Changes;

export function restoreSpellSlots(result: RestResult, { key, value }: SpellSlots, count: number): void {
  result.updateData = { ...flat(result.updateData), [`system.spells.${key}.value`]: value + count };
}

interface Uses {
  max: number;
  spent: number;
  value: number;
  recovery?: { period: string }[];
}

/** dnd5e prefers a daily recovery, which does not depend on the rest. */
const comesBackByDay = ({ recovery = [] }: Uses, { newDay }: RestResult): boolean =>
  !!newDay && recovery.some(({ period }) => ["day", "dawn", "dusk"].includes(period));

/** Lets each feature, item and resource regain at most a share of its maximum uses, rounded up. */
export function limitRecoveredUses(actor: Creature, result: RestResult, share: number): void {
  const limited = (changes: Changes, usesAt: (path: string) => unknown): Changes => {
    const entries = Object.entries(flat(changes)).map(([path, next]) => {
      const uses = usesAt(path) as Uses | undefined;
      if (!uses || comesBackByDay(uses, result)) return [path, next];
      const most = Math.ceil(uses.max * share);
      return [
        path,
        path.endsWith(".spent") ? Math.max(Number(next), uses.spent - most) : Math.min(Number(next), uses.value + most),
      ];
    });
    return Object.fromEntries(entries);
  };
  result.updateData = limited(result.updateData, (path) => {
    const [, resource] = /^(system\.resources\.\w+)\.(?:value|spent)$/.exec(path) ?? [];
    return resource && read(actor, resource);
  });
  result.updateItems = result.updateItems.map((changes) =>
    limited(changes, (path) => {
      const [match, activity] = /^system\.(?:activities\.(\w+)\.)?uses\.spent$/.exec(path) ?? [];
      const item = match ? itemOf(actor, String(changes._id)) : undefined;
      return read(activity ? item?.system.activities?.get(activity) : item?.system, "uses");
    }),
  );
}
