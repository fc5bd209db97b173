// The book's answers to a fall: features that leave a creature at 1 hit point, and a spell or a kit that stabilises.
import { targetedCreatures } from "../../dnd5e/creatures";
import { HP_PATH } from "../../dnd5e/death";
import { creatureAt, isCreature, itemsOf, type Creature, type Item5e } from "../../dnd5e/documents";
import { itemOfCard } from "../../dnd5e/messages";
import { Refusal, refuse, showFailure } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { Query, type Listens } from "../../rulebook/moment";
import { Consequence } from "../consequences/consequence";
import { nameOf } from "../creatures/names";
import { afterUse, beforeUse, type Use } from "../moments/activities";
import { updated } from "../moments/documents";
import { beforeDamageApplied } from "../moments/hit-points";
import { defineRequest, requireGM, requireOwner } from "../requests/request";
import { canBeEndured, enduranceCard, isEndurance } from "./endurance";
import { enactStep, keepUprightIn, stepIn } from "./following";
import { isDying, recordFlag, recordOf } from "./record";

const STABILISERS = ["spare-the-dying", "healers-kit"];

/** Why one creature cannot stabilise another, in words. */
export const aidObstacle = new Query<[helper: Creature, patient: Creature], string>((_helper, patient) => patient);

const isStabiliser = (item: Item5e | undefined): boolean => STABILISERS.includes(item?.identifier ?? "");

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
