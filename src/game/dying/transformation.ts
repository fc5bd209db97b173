// A fall carries over between forms that share hit points. A form with its own hit points reverts at 0.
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
import { changesToQueue } from "./pending-steps";
import { fallFlag, fallOf, fallRecordOf, hitsFlag, recordFor, sheetTally, valuesOf } from "./record";

/** The excess damage from a form that reverted, until the original actor has taken it. */
export const carriedFlag = new Flag("damageCarried", s.number({ min: 0 }), {
  staysOnForm: true,
  removedFromDuplicates: true,
});

const isSpent = (form: Creature): boolean =>
  hasFormHitPoints(form) && form.system.attributes.hp.value <= 0 && !!fallRecordOf(form)?.news.includes("lostShape");

function carryBack(form: Creature, carry: (changes: Changes) => void): void {
  const last = fallRecordOf(form);
  if (isSpent(form)) {
    // The hit that ended the form starts again from 0 against the creature's own hit points.
    const hit = hitsFlag.get(form)?.findLast(({ atZero }) => atZero?.felled && atZero.fellIn === last?.fellIn);
    const hits = hit && [{ ...hit, amount: 0, atZero: undefined }];
    return carry({ [carriedFlag.path]: last?.blow?.excess || undefined, [hitsFlag.path]: hitsFlag.encode(hits ?? []) });
  }
  if (!last || !keepsHitPoints(form)) return;
  const record = { ...recordFor(form, { fall: fallOf(form), news: [] }, "rewrite"), formerly: form.uuid };
  carry({
    [HP_PATH]: form.system.attributes.hp.value,
    ...valuesOf(form, record),
    ...changesToQueue({ record, values: [] }),
  });
}

/** dnd5e copies the fall's record to a new form, but takes the death saves from the source creature. */
function carryInto(form: Actor5e): void {
  const before = isTransformed(form) && currentFormOf(originalOf(form));
  if (!isCreature(before) || !isCreature(form) || !fallRecordOf(form)) return;
  const { successes, failures } = sheetTally(before);
  const tally: Changes = { [TALLY_PATHS.successes]: successes, [TALLY_PATHS.failures]: failures };
  form.updateSource(hasFormHitPoints(form) ? fallFlag.change(form, undefined) : tally);
}

export async function revertSpentForm(form: Creature): Promise<void> {
  if (isSpent(form) && canRevertHere(form)) await form.revertOriginalForm();
}

/** The flag is removed in the same update, so that the damage is only taken once. */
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
