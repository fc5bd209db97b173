// A form with its own hit points reverts at 0. The GM's client records that, so that undoing the damage restores the form.
import { planAnnouncement } from "../../core/cards/announcement";
import { Consequence } from "../../core/consequences/consequence";
import { extendUndo } from "../../core/consequences/undo-extensions";
import { defineWrite, type Write } from "../../core/consequences/writes/kind";
import { creaturesWith } from "../../dnd5e/creatures";
import { canRevertHere, hasFormHitPoints, HP_PATH, TEMP_HP_PATH } from "../../dnd5e/death";
import { type Creature, creatureAt } from "../../dnd5e/documents";
import { restoreForm, snapshotOf, snapshotSchema } from "../../dnd5e/form-snapshots";
import { currentFormOf, isTransformed } from "../../dnd5e/transformation";
import { Flag } from "../../foundry/flags";
import { gmIds } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { nameOf } from "../creatures/names";
import { fallOf, fallRecordOf } from "./record";
import { cardOfStep, fallRecordsIn } from "./recorded-steps";

/** Set on a creature whose form has ended at 0 hit points. */
export const revertedFlag = new Flag(
  "reverted",
  s.object({
    /** The id of the step that ended the form. */
    step: s.string(),
    /** The hit points that the damage which carried over has cost. */
    lost: s.optional(s.object({ value: s.number(), temp: s.number() })),
    /** The id of the step that this damage caused. Undoing that step restores the hit points instead. */
    caused: s.optional(s.string()),
  }),
  { asText: true, staysOnForm: true, removedFromDuplicates: true },
);

export const isSpentForm = (form: Creature): boolean =>
  hasFormHitPoints(form) && form.system.attributes.hp.value <= 0 && !!fallRecordOf(form)?.news.includes("lostShape");

const schema = s.object({
  kind: s.string(),
  form: s.string(),
  step: s.string(),
  snapshot: snapshotSchema,
  reverts: s.boolean(),
});

type RevertWrite = s.Infer<typeof schema>;

const revertedIn = (step: string): Creature | undefined =>
  creaturesWith(revertedFlag).find((actor) => !isTransformed(actor) && revertedFlag.get(actor)?.step === step);

function inverse(write: RevertWrite): Write[] {
  if (!write.reverts) return [{ ...write, reverts: true } as Write];
  const own = revertedIn(write.step) ?? refuse("undo.gone");
  if (currentFormOf(own) !== own) refuse("falling.revertFirst", { name: own.name });
  if (fallOf(own).phase !== "up") refuse("undo.changed", { name: own.name });
  const { lost, caused } = revertedFlag.get(own) ?? {};
  const refund = new Consequence(undefined);
  if (lost && !caused)
    refund
      .add(own, HP_PATH, lost.value, { max: own.system.attributes.hp.effectiveMax })
      .add(own, TEMP_HP_PATH, lost.temp);
  return [...refund.writes, { ...write, reverts: false } as Write];
}

const revertWrite = defineWrite<RevertWrite>("revertForm", {
  schema,
  inverse,
  isAllowedFor: () => false,
  progress: ({ form, reverts }) => (!creatureAt(form) === reverts ? "applied" : "not applied"),
  async apply({ form, step, snapshot, reverts }) {
    if (reverts) await creatureAt(form)?.revertOriginalForm();
    else await restoreForm(revertedIn(step) ?? refuse("undo.gone"), snapshot);
  },
});

export async function revertSpentForm(form: Creature): Promise<void> {
  const step = fallRecordOf(form)?.id;
  if (!step || !isSpentForm(form) || !canRevertHere(form)) return;
  // A player's record could not be trusted to create an actor.
  if (!game.user.isGM) return void (await form.revertOriginalForm());
  const consequence = new Consequence(undefined, { follows: step, isPart: true });
  planAnnouncement(consequence, t("falling.reverted", { name: nameOf(form, "owners") }), { whisper: gmIds() });
  await consequence.write(revertWrite({ step, form: form.uuid, snapshot: snapshotOf(form), reverts: true })).commit();
}

extendUndo({
  steps: (writes) => fallRecordsIn(writes).flatMap(({ id, news }) => (news.includes("lostShape") ? id : [])),
  dependents: (_context, writes) =>
    writes
      .filter((write) => schema.isValid(write))
      .flatMap(({ step }) => cardOfStep(revertedFlag.get(revertedIn(step))?.caused) ?? []),
});
