// A fall across a change of shape. With the creature's own hit points it goes along; a shape's own end the shape.
import type { SharedListener } from "../../core/events";
import { canRevertHere, hasFormHitPoints, HP_PATH, TALLY_PATHS, TEMP_HP_PATH } from "../../dnd5e/death";
import { isCreature, type Actor5e, type Creature } from "../../dnd5e/documents";
import { currentFormOf, isTransformed, keepsHitPoints, originalOf } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import * as s from "../../foundry/schema";
import { formReverting } from "../creatures/transformation";
import { beforeCreate } from "../events/documents";
import { changesForDamage } from "./damage";
import { waiting } from "./pending-steps";
import { fallFlag, fallOf, fallRecordOf, hitsFlag, recordFor, sheetTally, valuesOf } from "./record";

/** The damage that was left over when a shape ended, until the creature has taken it. */
export const carriedFlag = new Flag("damageCarried", s.number({ min: 0 }), { ofBody: true, uncopied: true });

const isSpent = (shape: Creature): boolean =>
  hasFormHitPoints(shape) && shape.system.attributes.hp.value <= 0 && !!fallRecordOf(shape)?.news.includes("lostShape");

function carryBack(shape: Creature, carry: (changes: Changes) => void): void {
  const last = fallRecordOf(shape);
  if (isSpent(shape)) {
    // The hit that ended the shape starts afresh against the creature's own hit points.
    const hit = hitsFlag.get(shape)?.findLast(({ atZero }) => atZero?.felled && atZero.fellIn === last?.fellIn);
    const hits = hit && [{ ...hit, amount: 0, atZero: undefined }];
    return carry({ [carriedFlag.path]: last?.blow?.excess || undefined, [hitsFlag.path]: hitsFlag.encode(hits ?? []) });
  }
  if (!last || !keepsHitPoints(shape)) return;
  const record = { ...recordFor(shape, { fall: fallOf(shape), news: [] }, "rewrite"), formerly: shape.uuid };
  carry({
    [HP_PATH]: shape.system.attributes.hp.value,
    ...valuesOf(shape, record),
    ...waiting({ record, values: [] }),
  });
}

/** The system copies the record to a new shape, and takes the tally from the beast. */
function carryInto(shape: Actor5e): void {
  const before = isTransformed(shape) && currentFormOf(originalOf(shape));
  if (!isCreature(before) || !isCreature(shape) || !fallRecordOf(shape)) return;
  const { successes, failures } = sheetTally(before);
  const tally: Changes = { [TALLY_PATHS.successes]: successes, [TALLY_PATHS.failures]: failures };
  shape.updateSource(hasFormHitPoints(shape) ? fallFlag.change(shape, undefined) : tally);
}

export async function endSpentShape(shape: Creature): Promise<void> {
  if (isSpent(shape) && canRevertHere(shape)) await shape.revertOriginalForm();
}

/** In one write with the flag's removal, so that it is taken once. */
export async function takeCarriedDamage(actor: Creature): Promise<void> {
  const amount = carriedFlag.get(actor);
  if (!amount) return;
  const { value, temp } = actor.system.attributes.hp;
  const excess = amount - value - (temp ?? 0);
  const loss = { [HP_PATH]: Math.clamp(-excess, 0, value), [TEMP_HP_PATH]: Math.max(0, (temp ?? 0) - amount) };
  const hit = hitsFlag.get(actor)?.find((each) => !each.amount);
  const changes = changesForDamage(actor, { amount, link: hit && { id: hit.id, isRider: true } }, loss);
  await actor.update({ ...loss, ...changes, ...carriedFlag.change(actor, undefined) });
}

export function carryFallsAcrossForms(on: SharedListener): void {
  on(formReverting, carryBack);
  on(beforeCreate("Actor"), carryInto);
}
