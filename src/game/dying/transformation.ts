// A fall carries over between forms that share hit points. A form with its own hit points reverts at 0.
import * as s from "../../foundry/schema";
import type { SharedListener } from "../../core/events";
import { hasFormHitPoints, HP_PATH, TALLY_PATHS, TEMP_HP_PATH } from "../../dnd5e/death";
import { type Actor5e, type Creature, isCreature } from "../../dnd5e/documents";
import { currentFormOf, isTransformed, keepsHitPoints, originalOf } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import { BY_MODULE, type Changes, isByModule } from "../../foundry/module";
import { formReverting } from "../creatures/transformation";
import { beforeCreate, type DocumentEvent } from "../events/documents";
import { changesForDamage } from "./damage";
import { changesToQueue } from "./pending-steps";
import { fallFlag, fallOf, fallRecordOf, hitsFlag, recordFor, sheetTally, valuesOf } from "./record";
import { stepStoredBy } from "./recorded-steps";
import { isSpentForm, revertedFlag } from "./reverting";

/** The excess damage from a form that reverted, until the original actor has taken it. */
export const carriedFlag = new Flag("damageCarried", s.number({ min: 0 }), {
  staysOnForm: true,
  removedFromDuplicates: true,
});

function carryBack(form: Creature, carry: (changes: Changes) => void): void {
  const last = fallRecordOf(form);
  if (last && isSpentForm(form)) {
    // The hit that ended the form starts again from 0 against the creature's own hit points.
    const hit = hitsFlag.get(form)?.findLast(({ atZero }) => atZero?.felled && atZero.fellIn === last.fellIn);
    const hits = hit && [{ ...hit, amount: 0, atZero: undefined }];
    return carry({
      [revertedFlag.path]: revertedFlag.encode({ step: last.id }),
      [carriedFlag.path]: last.blow?.excess || undefined,
      [hitsFlag.path]: hitsFlag.encode(hits ?? []),
    });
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
function carryInto(form: Actor5e, { options }: DocumentEvent): void {
  const before = !isByModule(options) && isTransformed(form) && currentFormOf(originalOf(form));
  if (!isCreature(before) || !isCreature(form) || !fallRecordOf(form)) return;
  const { successes, failures } = sheetTally(before);
  const tally: Changes = { [TALLY_PATHS.successes]: successes, [TALLY_PATHS.failures]: failures };
  form.updateSource(hasFormHitPoints(form) ? fallFlag.change(form, undefined) : tally);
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
  const lost = { value: value - loss[HP_PATH], temp: (temp ?? 0) - loss[TEMP_HP_PATH] };
  const reverted = { step: revertedFlag.get(actor)?.step ?? "", lost, caused: stepStoredBy(changes) };
  await actor.update(
    {
      ...loss,
      ...changes,
      ...revertedFlag.change(actor, reverted),
      ...carriedFlag.change(actor, undefined),
    },
    { ...BY_MODULE },
  );
}

export function carryFallsAcrossForms(on: SharedListener): void {
  on(formReverting, carryBack);
  on(beforeCreate("Actor"), carryInto);
}
