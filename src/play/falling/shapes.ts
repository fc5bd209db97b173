// A fall across a change of shape. With the creature's own hit points it goes along; a shape's own end the shape.
import { canRevertHere, hasShapesHitPoints, HP_PATH, TALLY_PATHS, TEMP_HP_PATH } from "../../dnd5e/death";
import { isCreature, type Actor5e, type Creature } from "../../dnd5e/documents";
import { currentShapeOf, isTransformed, keepsHitPoints, originalOf } from "../../dnd5e/shapes";
import { Flag } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import * as s from "../../foundry/schema";
import type { Listens } from "../../rulebook/moment";
import { shapeEnding } from "../creatures/shapes";
import { beforeCreate } from "../moments/documents";
import { storingDamage } from "./damage";
import { fallOf, hitsFlag, recordFlag, recordFor, recordOf, sheetTally, valuesOf } from "./record";
import { waiting } from "./storing";

/** The damage that was left over when a shape ended, until the creature has taken it. */
export const carriedFlag = new Flag("damageCarried", s.number({ min: 0 }), { ofBody: true, uncopied: true });

const isSpent = (shape: Creature): boolean =>
  hasShapesHitPoints(shape) && shape.system.attributes.hp.value <= 0 && !!recordOf(shape)?.news.includes("lostShape");

function carryBack(shape: Creature, carry: (changes: Changes) => void): void {
  const last = recordOf(shape);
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
  const before = isTransformed(shape) && currentShapeOf(originalOf(shape));
  if (!isCreature(before) || !isCreature(shape) || !recordOf(shape)) return;
  const { successes, failures } = sheetTally(before);
  const tally: Changes = { [TALLY_PATHS.successes]: successes, [TALLY_PATHS.failures]: failures };
  shape.updateSource(hasShapesHitPoints(shape) ? recordFlag.change(shape, undefined) : tally);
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
  const changes = storingDamage(actor, { amount, link: hit && { id: hit.id, isRider: true } }, loss);
  await actor.update({ ...loss, ...changes, ...carriedFlag.change(actor, undefined) });
}

export function followShapes(on: Listens): void {
  on(shapeEnding, carryBack);
  on(beforeCreate("Actor"), carryInto);
}
