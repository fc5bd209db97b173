// Automates the standard ways to help at 0 hit points: endurance features, Spare the Dying and a healer's kit.
import { Consequence } from "../../core/consequences/consequence";
import { Query, type SharedListener } from "../../core/events";
import { defineRequest, requireGM, requireOwner } from "../../core/requests";
import { targetedCreatures } from "../../dnd5e/creatures";
import { HP_PATH } from "../../dnd5e/death";
import { creatureAt, isCreature, itemsOf, type Creature, type Item5e } from "../../dnd5e/documents";
import { itemOfCard } from "../../dnd5e/messages";
import { Refusal, refuse, showFailure } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { nameOf } from "../creatures/names";
import { afterUse, beforeUse, type Use } from "../events/activities";
import { updated } from "../events/documents";
import { beforeDamageApplied } from "../events/hit-points";
import { canBeEndured, enduranceCard, isEndurance } from "./endurance";
import { fallFlag, fallRecordOf, isDying } from "./record";
import { planFallStep, planStayingUpright } from "./steps";

const STABILISERS = ["spare-the-dying", "healers-kit"];

/** A rule answers with the reason why one creature cannot stabilize another. */
export const aidBlockReason = new Query<[helper: Creature, patient: Creature], string>((_helper, patient) => patient);

const isStabiliser = (item: Item5e | undefined): boolean => STABILISERS.includes(item?.identifier ?? "");

const endure = defineRequest({
  name: "endure",
  schema: s.string(),
  worksWithoutGM: true,
  run(uuid, sender) {
    const actor = requireOwner(sender, creatureAt(uuid));
    if (!canBeEndured(fallRecordOf(actor)) || !itemsOf(actor).some(isEndurance)) refuse("falling.tooLate");
    const consequence = new Consequence(undefined).update(actor, { [HP_PATH]: 1 });
    // The creature never fell, so the rules must not be told that it got up.
    planFallStep(consequence, actor, { type: "endure" });
    planStayingUpright(consequence, actor);
    return consequence.commit();
  },
});

const stabilise = defineRequest({
  name: "stabilise",
  schema: s.object({ helper: s.string(), patient: s.string(), card: s.optional(s.string()) }),
  run(data, sender) {
    const helper = requireOwner(sender, creatureAt(data.helper));
    const patient = creatureAt(data.patient) ?? refuse("request.gone");
    // A kit's last use deletes the item, so only its card is left to check.
    const card = game.messages.get(data.card ?? "");
    const means = [...itemsOf(helper), card?.author === sender ? itemOfCard(card) : undefined];
    if (!means.some(isStabiliser)) requireGM(sender);
    if (!isDying(patient)) refuse("falling.notDying", { name: nameOf(patient) });
    const blockReason = !sender.isGM && aidBlockReason.ask(helper, patient);
    if (blockReason) throw new Refusal(blockReason);
    const consequence = new Consequence(undefined, { name: "stabilise", by: sender });
    planFallStep(consequence, patient, { type: "stabilise" });
    return consequence.commit();
  },
});

const patientOf = ({ activity }: Use): Creature | undefined =>
  isStabiliser(activity.item) ? targetedCreatures().find(isDying) : undefined;

export function watchRemedies(on: SharedListener): void {
  on(beforeUse, (use) => {
    const helper = use.activity.actor;
    const patient = patientOf(use);
    const blockReason = patient && isCreature(helper) && aidBlockReason.ask(helper, patient);
    if (blockReason) use.refuse(blockReason);
  });
  on(afterUse, (use) => {
    const { actor, item } = use.activity;
    if (!isCreature(actor)) return;
    const patient = patientOf(use);
    const endures = isEndurance(item) && canBeEndured(fallRecordOf(actor));
    if (patient)
      stabilise({ helper: actor.uuid, patient: patient.uuid, card: use.card?.id ?? undefined }).catch(showFailure);
    if (endures) endure(actor.uuid).catch(showFailure);
    if (patient || endures) use.skipRolls();
  });
  // The feature's card still offers its 1 point of healing, which has already been given.
  on(beforeDamageApplied, ({ actor, card, cancel }) => {
    if (isCreature(actor) && fallRecordOf(actor)?.cause === "endure" && isEndurance(itemOfCard(card))) cancel();
  });
  on(updated("Actor"), (actor, { changes }) => {
    if (fallFlag.isIn(changes) && itemsOf(actor).some(isEndurance)) enduranceCard.rerender();
  });
}
