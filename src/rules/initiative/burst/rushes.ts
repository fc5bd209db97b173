import { defineWrite, type Write } from "../../../core/consequences/writes/kind";
import type { Combatant5e } from "../../../foundry/combat";
import { Flag, update } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import { patchOf } from "../../../foundry/patch";
import * as s from "../../../foundry/schema";
import { keepActedFirst } from "../../../foundry/turn-order";
import { showStatus } from "../../../game/actions";
import { COMBATANT_FIELDS, combatantAt } from "../address";
import { burstOptions } from "./options";

/** The status of a creature that has the penalties of a burst of speed. */
export const WINDED = "hrWinded";

const rushSchema = s.object({
  round: s.integer(),
  bonus: s.number(),
  /** True once the penalties were given, so that they stay off if the GM lifts them. Format 1 did not store this. */
  winded: s.optional(s.boolean()),
});

export type Rush = s.Infer<typeof rushSchema>;

export const rushesFlag = new Flag("rushes", s.record(rushSchema));

/** This reads the source data, because a combatant is prepared before its combat is. */
export const rushOf = (combatant: Combatant5e): Rush | undefined =>
  rushesFlag.get(combatant.parent?._source)?.[combatant.id ?? ""];

const hasRushed = (combatant: Combatant5e, round: number): boolean => round > (rushOf(combatant)?.round ?? Infinity);

export const rushBonus = (combatant: Combatant5e, round: number): number =>
  hasRushed(combatant, round) ? (rushOf(combatant)?.bonus ?? 0) : 0;

/** Returns true if the combatant automatically gets the slot that its own roll created. */
export const hasFirstClaim = (combatant: Combatant5e, round: number): boolean =>
  !!burstOptions().firstClaim && hasRushed(combatant, round);

export async function storeRush({ id, parent: combat }: Combatant5e, rush: Rush | undefined): Promise<void> {
  if (!combat || !id) return;
  const others = Object.entries(rushesFlag.get(combat) ?? {}).filter(([other]) => other !== id);
  const rushes = Object.fromEntries(rush ? [...others, [id, rush]] : others);
  await update(combat, patchOf(rushesFlag, combat, rushes), { turnEvents: false });
}

export async function removeRush(combatant: Combatant5e): Promise<void> {
  const { actor, parent: combat } = combatant;
  if (combat && hasRushed(combatant, combat.round)) await keepActedFirst(combat);
  if (actor) await showStatus(actor, WINDED, false);
  await storeRush(combatant, undefined);
}

const writeSchema = s.object({ kind: s.oneOf("rush"), ...COMBATANT_FIELDS, rush: rushSchema, stands: s.boolean() });

type RushWrite = s.Infer<typeof writeSchema>;

function isStored(write: RushWrite): boolean {
  const combatant = combatantAt(write);
  return !!combatant && rushOf(combatant)?.round === write.rush.round;
}

export const rushWrite = defineWrite<RushWrite>("rush", {
  schema: writeSchema,
  isAllowedFor: () => false,
  progress: (write) => (isStored(write) === write.stands ? "applied" : "not applied"),
  apply(write) {
    const combatant = combatantAt(write) ?? refuse("request.gone");
    return write.stands ? storeRush(combatant, write.rush) : removeRush(combatant);
  },
  inverse(write) {
    if (!combatantAt(write)) refuse("initiative.fightOver");
    return isStored(write) === write.stands ? [{ ...write, stands: !write.stands }] : [];
  },
});

export const isRushOf = (combatant: Combatant5e, write: Write): boolean =>
  writeSchema.isValid(write) && combatantAt(write) === combatant;
