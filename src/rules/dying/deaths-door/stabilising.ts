// A creature on Death's Door does not look like it is dying, so a helper must notice before they can stabilize it.
import * as s from "../../../foundry/schema";
import { Card } from "../../../core/cards/card";
import type { Consequence } from "../../../core/consequences/consequence";
import { consequencesAfter } from "../../../core/consequences/finding";
import { extendUndo } from "../../../core/consequences/undo-extensions";
import { isValuesWrite } from "../../../core/consequences/writes/values";
import { defineRequest, requireOwner } from "../../../core/requests";
import type { On } from "../../../core/rules/rule";
import { rerenderStatusIcons } from "../../../dnd5e/concealed-statuses";
import { selectedCreatures } from "../../../dnd5e/creatures";
import { type Creature, creatureAt, isCreature } from "../../../dnd5e/documents";
import { canAct } from "../../../dnd5e/statuses";
import { currentFormAt, currentFormOf, isSameCreature, originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { creatureFrom } from "../../../game/creatures/arguments";
import { nameAndAudienceOf, nameOf } from "../../../game/creatures/names";
import {
  aidBlockReason,
  DEATHS_DOOR_STATUS,
  fallOf,
  fallStepsIn,
  planFallStep,
  rollRequestsOf,
} from "../../../game/dying";
import { statusChanged, updated } from "../../../game/events/documents";
import { passes } from "../../../game/rolls/answers";
import { type RollRequest, RollRequestType } from "../../../game/rolls/roll-requests";
import { options, RULE } from "./options";
import { EXHAUSTION_APPLIED } from "./owed-exhaustion";

const MEDICINE_DC = 10;

const aidSchema = s.object({ patient: s.string(), step: s.oneOf("notice", "treat") });

type Aid = s.Infer<typeof aidSchema>;

/** The UUIDs of the creatures that have noticed. */
const noticedFlag = new Flag("noticedBy", s.list(s.string()));

function patientAt(uuid: string): Creature | undefined {
  const patient = currentFormAt(uuid);
  return patient && fallOf(patient).atDoor ? patient : undefined;
}

const looksWell = (patient: Creature): boolean =>
  !!options().noticeDC && fallOf(patient).atDoor && !["prone", "unconscious"].some((id) => patient.statuses.has(id));

const mustNotice = (helper: Creature, patient: Creature): boolean =>
  !isSameCreature(helper, patient) &&
  looksWell(patient) &&
  !noticedFlag.get(patient)?.includes(originalOf(helper).uuid);

/** Returns true if this user neither owns the creature nor has a character who has noticed that it is dying. */
export const isHiddenFromUser = (patient: Creature): boolean =>
  !patient.isOwner && looksWell(patient) && !noticedFlag.get(patient)?.some((uuid) => creatureAt(uuid)?.isOwner);

const dcOf = ({ step }: Pick<Aid, "step">): number => (step === "notice" ? options().noticeDC : MEDICINE_DC);

function rollRequestFor(helper: Creature, patient: Creature, step: Aid["step"]): RollRequest<Aid> {
  return {
    who: originalOf(helper),
    dc: dcOf({ step }),
    audience: "owners",
    isPrivate: true,
    test: step === "notice" ? { kind: "check", ability: "wis" } : { kind: "skill", skill: "med" },
    prompt: t(`deaths-door.${step}`, { helper: nameOf(helper, "owners"), name: nameOf(patient) }),
    data: { patient: originalOf(patient).uuid, step },
  };
}

export const aidRoll: RollRequestType<Aid> = new RollRequestType({
  name: "doorAid",
  rule: RULE,
  schema: aidSchema,
  answered(data, answer, helper, consequence) {
    const patient = patientAt(data.patient);
    if (!patient || !helper) refuse("ask.closed");
    if (!passes(answer, dcOf(data))) return;
    if (data.step === "treat") return void planFallStep(consequence, patient, { type: "stabilise" });
    consequence.setFlag(patient, noticedFlag, [...(noticedFlag.get(patient) ?? []), originalOf(helper).uuid]);
    aidRoll.planRequest(consequence, rollRequestFor(helper, patient, "treat"));
  },
  revisable: (data, answer) => !passes(answer, dcOf(data)) && !!patientAt(data.patient),
  isStillNeeded: (data) => !!patientAt(data.patient),
});

const requestAid = defineRequest({
  name: "stabiliseAtDoor",
  schema: s.object({ helper: s.string(), patient: s.string() }),
  rule: RULE,
  async run(data, sender) {
    const helper = requireOwner(sender, creatureAt(data.helper));
    const patient = patientAt(data.patient) ?? refuse("deaths-door.over");
    if (isSameCreature(helper, patient) || !canAct(helper)) refuse("deaths-door.noHelper");
    if (
      aidRoll.waiting((asked, uuid) => patientAt(asked.patient) === patient && rollRequestsOf(helper)(asked, uuid))
        .length
    )
      return;
    await aidRoll.ask(rollRequestFor(helper, patient, mustNotice(helper, patient) ? "notice" : "treat"));
  },
});

export async function tryToStabilise(helper: Creature, patient: Creature): Promise<void> {
  await requestAid({ helper: creatureFrom(helper).uuid, patient: creatureFrom(patient).uuid });
}

function helpWithOwnCreature(patient: string): Promise<void> {
  const own: unknown[] = [...selectedCreatures(), game.user.character];
  const helper = own.filter(isCreature).find((actor) => !isSameCreature(actor, creatureAt(patient)));
  return requestAid({ helper: currentFormOf(helper ?? refuse("deaths-door.noHelper")).uuid, patient });
}

/** This card has no rule name, because that would tell the table what they have not noticed yet. */
const doorCard = new Card({
  kind: "deathsDoor",
  schema: s.object({ patient: s.string(), text: s.string() }),
  icon: "fa-person",
  template: "dying/door",
  view({ patient: uuid, text }) {
    const patient = patientAt(uuid);
    return { text, open: !!patient, knows: patient?.isOwner, looksWell: !!patient && looksWell(patient) };
  },
  actions: ({ patient }) => ({ stabilise: () => helpWithOwnCreature(patient) }),
});

export function planStandCard(consequence: Consequence, patient: Creature): void {
  const { name, whisper } = nameAndAudienceOf(patient);
  const text = t("deaths-door.stands", { name });
  consequence.postCard(doorCard, { patient: originalOf(patient).uuid, text }, { summary: text, whisper });
  consequence.setFlag(patient, noticedFlag, undefined, { isMinor: true });
}

// Undoing the save also undoes its exhaustion and the helpers' checks.
extendUndo({
  dependents({ card }, writes) {
    const patient = fallStepsIn(writes).find(({ after }) => after.news.includes("stood"))?.actor;
    if (!patient) return [];
    const later = consequencesAfter(card).filter(
      ({ record, writes }) =>
        record.rule === RULE && writes.some((write) => isValuesWrite(write) && write.holder === patient.uuid),
    );
    const exhaustion = later.find(({ record }) => record.name === EXHAUSTION_APPLIED);
    const checks = later.filter(({ record }) => record.name === aidRoll.spec.name);
    return [...(exhaustion ? [exhaustion] : []), ...checks].map((each) => each.card);
  },
});

export function requireNoticing(on: On): void {
  on.answer(aidBlockReason, (helper, patient) => {
    const textData = { helper: nameOf(helper, "me"), name: nameOf(patient), dc: options().noticeDC };
    return mustNotice(helper, patient) ? t("deaths-door.unnoticed", textData) : undefined;
  });
  on(statusChanged, (_actor, { statuses }) => {
    if (statuses.has(DEATHS_DOOR_STATUS) || statuses.has("prone")) doorCard.rerender();
  });
  on(updated("Actor"), (actor, { changes }) => {
    if (isCreature(actor) && noticedFlag.isIn(changes)) rerenderStatusIcons(actor);
  });
}
