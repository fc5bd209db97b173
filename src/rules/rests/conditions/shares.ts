import { restoreSpellSlots, spellSlotGroupsOf, type SpellSlots } from "../../../dnd5e/rest-recovery";
import { defaultHitDiceFraction, type RestConfig } from "../../../dnd5e/rests";
import { t } from "../../../foundry/text";
import type { Planner } from "../conditions/plan";

// The shares of hit points, hit dice and spell slots that a rest restores.

export const SHARES: Record<string, number | undefined> = { all: 1, half: 0.5, quarter: 0.25, none: 0 };

/** Asks how many slots of each level come back, within a number of spell levels. The default is the highest first. */
function chooseFromPool(groups: SpellSlots[], share: number, { ask, say }: Planner): number[] {
  const pool = Math.ceil(share * groups.reduce((sum, { level, max }) => sum + level * max, 0));
  const spent = groups.reduce((sum, { level, max, value }) => sum + level * Math.max(0, max - value), 0);
  let left = pool;
  const counts = groups.map(({ level, value, max }) => {
    const most = Math.clamp(max - value, 0, Math.floor(left / level));
    const choices = Object.fromEntries(Array.from({ length: most + 1 }, (_, count) => [count, String(count)]));
    const label = t("full-hit-dice.askSlots", { level });
    const isChoice = most > 0 && spent > pool;
    const count = isChoice
      ? Number(ask({ label, choices, id: `slots${level}`, initial: String(most), lasts: "rest" }))
      : most;
    left -= level * count;
    return count;
  });
  if (spent > pool) say("note", t("full-hit-dice.pool", { pool, used: pool - left }));
  return counts;
}

/** Pact slots come back in full, unless the rest restores no slots at all. */
function planSpellSlots(planner: Planner): void {
  const { slotShare: choice = "all", slotsByLevel } = planner.config;
  const all = spellSlotGroupsOf(planner.sleeper);
  const levelled = all.filter(({ isPact }) => !isPact);
  const share = SHARES[choice] ?? 0;
  const counts =
    slotsByLevel || !share
      ? levelled.map(({ max }) => Math.ceil(max * share))
      : chooseFromPool(levelled, share, planner);

  planner.change((result) => {
    for (const slots of all) {
      const count = slots.isPact ? (choice === "none" ? 0 : slots.max) : (counts[levelled.indexOf(slots)] ?? 0);
      restoreSpellSlots(result, slots, Math.clamp(slots.max - slots.value, 0, count));
    }
  });
}

const withPlannedSlots = new WeakSet<RestConfig>();

/** The slots are chosen once, after every rule has set or limited their share. */
export function setSlotShare(planner: Planner, slotShare: string): void {
  planner.config.slotShare = slotShare;
  if (withPlannedSlots.has(planner.config)) return;
  withPlannedSlots.add(planner.config);
  planner.finally(() => planner.finally(() => planSpellSlots(planner)));
}

/** Lets a long rest restore at most these shares, whatever other rules make of it. */
export function limitRecovery(planner: Planner, limits: { hitPoints: string; hitDice: string; slots?: string }): void {
  const { config } = planner;
  const [hitPoints = 1, hitDice = 1, slots = 1] = [limits.hitPoints, limits.hitDice, limits.slots].map(
    (key) => SHARES[key ?? ""],
  );
  planner.finally(() => {
    if (hitPoints < 1) config.hitPointShare = Math.min(config.hitPointShare ?? 1, hitPoints);
    if (hitDice < 1) config.fraction = Math.min(config.fraction ?? defaultHitDiceFraction(), hitDice);
    if (!hitDice) config.maxHitDice = 0;
    if (limits.slots && slots < (SHARES[config.slotShare ?? "all"] ?? 0)) setSlotShare(planner, limits.slots);
  });
}
