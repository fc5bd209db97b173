// The book's answers to a fall: features that leave a creature at 1 hit point, and a spell or a kit that stabilises.
import { targetedCreatures } from "../../dnd5e/creatures";
import { HP_PATH } from "../../dnd5e/death";
import { activitiesOf, creatureAt, isCreature, itemsOf, type Creature, type Item5e } from "../../dnd5e/documents";
import { itemOfCard } from "../../dnd5e/messages";
import { read } from "../../foundry/lookup";
import { ownerIds } from "../../foundry/messages";
import { Refusal, refuse, showFailure } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { Query, type Listens } from "../../rulebook/moment";
import { Card } from "../cards/card";
import { Consequence } from "../consequences/consequence";
import type { Write } from "../consequences/writes/kind";
import { addressOf, valuesWrite } from "../consequences/writes/values";
import { nameOf } from "../creatures/names";
import { afterUse, beforeUse, type Use } from "../moments/activities";
import { updated } from "../moments/documents";
import { beforeDamageApplied } from "../moments/hit-points";
import { defineRequest, requireGM, requireOwner } from "../requests/request";
import { enactStep, keepUprightIn, stepIn } from "./following";
import { isDying, recordFlag, recordOf, type FallRecord } from "./record";

const ENDURANCES = ["relentless-endurance", "relentless"];
const STABILISERS = ["spare-the-dying", "healers-kit"];

/** Why one creature cannot stabilise another, in words. */
export const aidObstacle = new Query<[helper: Creature, patient: Creature], string>((_helper, patient) => patient);

const isEndurance = (item: Item5e | undefined): boolean => ENDURANCES.includes(item?.identifier ?? "");

const isStabiliser = (item: Item5e | undefined): boolean => STABILISERS.includes(item?.identifier ?? "");

const unspentEndurance = (actor: Creature): Item5e | undefined =>
  itemsOf(actor).find((item) => isEndurance(item) && Number(read(item, "system.uses.value")) > 0);

/** The use of the feature with which a creature has endured a fall, as writes that an Undo can reverse. */
export function spendingOfEndurance(actor: Creature): Write[] {
  const feature = itemsOf(actor).find((item) => isEndurance(item) && item.system.uses?.spent);
  const spent = feature?.system.uses?.spent ?? 0;
  const values = [{ path: "system.uses.spent", from: spent - 1, to: spent }];
  return feature ? [valuesWrite({ holder: addressOf(feature), values })] : [];
}

/** Only straight after the blow, and not one that killed outright. */
const canBeEndured = (record: FallRecord | undefined): boolean =>
  !!record?.blow && record.fall.phase !== "up" && !record.news.includes("killedOutright");

const enduranceCard = new Card({
  kind: "endurance",
  schema: s.object({ actor: s.string(), step: s.string(), text: s.string() }),
  icon: "fa-hand-fist",
  template: "dying/endurance",
  view({ actor: uuid, step, text }) {
    const actor = creatureAt(uuid);
    const record = actor && recordOf(actor);
    return { text, feature: actor && record?.fellIn === step && canBeEndured(record) && unspentEndurance(actor)?.name };
  },
  actions: ({ actor: uuid }) => ({
    endure() {
      const feature = unspentEndurance(creatureAt(uuid) ?? refuse("request.gone")) ?? refuse("falling.tooLate");
      return activitiesOf(feature)[0]?.use({}, { configure: false });
    },
  }),
});

export function offerEndurance(actor: Creature, record: FallRecord, consequence: Consequence): void {
  const feature = record.id === record.fellIn && canBeEndured(record) && unspentEndurance(actor);
  if (!feature) return;
  const text = t("falling.mayEndure", { name: nameOf(actor, "owners") });
  const posting = { summary: text, whisper: ownerIds(actor) };
  consequence.post(enduranceCard, { actor: actor.uuid, step: record.id, text }, posting);
}

const endure = defineRequest({
  name: "endure",
  schema: s.string(),
  worksWithoutGM: true,
  run(uuid, sender) {
    const actor = requireOwner(sender, creatureAt(uuid));
    if (!canBeEndured(recordOf(actor)) || !itemsOf(actor).some(isEndurance)) refuse("falling.tooLate");
    const consequence = new Consequence(undefined).update(actor, { [HP_PATH]: 1 });
    // It never fell, so no rule is to hear that it rose.
    stepIn(consequence, actor, { type: "endure" });
    keepUprightIn(consequence, actor);
    return enactStep(consequence);
  },
});

const stabilise = defineRequest({
  name: "stabilise",
  schema: s.object({ helper: s.string(), patient: s.string(), card: s.optional(s.string()) }),
  run(data, sender) {
    const helper = requireOwner(sender, creatureAt(data.helper));
    const patient = creatureAt(data.patient) ?? refuse("request.gone");
    // A kit's last use takes it off the sheet, and leaves only its card.
    const card = game.messages.get(data.card ?? "");
    const means = [...itemsOf(helper), card?.author === sender ? itemOfCard(card) : undefined];
    if (!means.some(isStabiliser)) requireGM(sender);
    if (!isDying(patient)) refuse("falling.notDying", { name: nameOf(patient) });
    const obstacle = !sender.isGM && aidObstacle.ask(helper, patient);
    if (obstacle) throw new Refusal(obstacle);
    const consequence = new Consequence(undefined, { name: "stabilise", by: sender });
    stepIn(consequence, patient, { type: "stabilise" });
    return enactStep(consequence);
  },
});

const patientOf = ({ activity }: Use): Creature | undefined =>
  isStabiliser(activity.item) ? targetedCreatures().find(isDying) : undefined;

export function offerRemedies(on: Listens): void {
  on(beforeUse, (use) => {
    const helper = use.activity.actor;
    const patient = patientOf(use);
    const obstacle = patient && isCreature(helper) && aidObstacle.ask(helper, patient);
    if (obstacle) use.refuse(obstacle);
  });
  on(afterUse, (use) => {
    const { actor, item } = use.activity;
    if (!isCreature(actor)) return;
    const patient = patientOf(use);
    const endures = isEndurance(item) && canBeEndured(recordOf(actor));
    if (patient)
      stabilise({ helper: actor.uuid, patient: patient.uuid, card: use.card?.id ?? undefined }).catch(showFailure);
    if (endures) endure(actor.uuid).catch(showFailure);
    if (patient || endures) use.skipRolls();
  });
  // The feature's card still offers its 1 point of healing, which has been had.
  on(beforeDamageApplied, ({ actor, card, cancel }) => {
    if (isCreature(actor) && recordOf(actor)?.cause === "endure" && isEndurance(itemOfCard(card))) cancel();
  });
  on(updated("Actor"), (actor, { changes }) => {
    if (recordFlag.isIn(changes) && itemsOf(actor).some(isEndurance)) enduranceCard.redraw();
  });
}
