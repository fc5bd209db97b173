// Features such as Relentless Endurance leave a creature at 1 hit point. A card offers them after a fall.
import { Card } from "../../core/cards/card";
import { Consequence } from "../../core/consequences/consequence";
import type { Write } from "../../core/consequences/writes/kind";
import { addressOfTarget, valuesWrite } from "../../core/consequences/writes/values";
import { activitiesOf, creatureAt, itemsOf, type Creature, type Item5e } from "../../dnd5e/documents";
import { read } from "../../foundry/lookup";
import { ownerIds } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { nameOf } from "../creatures/names";
import { fallRecordOf, type FallRecord } from "./record";
const ENDURANCES = ["relentless-endurance", "relentless"];

export const isEndurance = (item: Item5e | undefined): boolean => ENDURANCES.includes(item?.identifier ?? "");

const unspentEndurance = (actor: Creature): Item5e | undefined =>
  itemsOf(actor).find((item) => isEndurance(item) && Number(read(item, "system.uses.value")) > 0);

/** Returns the write that spent the feature's use, so that an Undo can revert it. */
export function spendingOfEndurance(actor: Creature): Write[] {
  const feature = itemsOf(actor).find((item) => isEndurance(item) && item.system.uses?.spent);
  const spent = feature?.system.uses?.spent ?? 0;
  const values = [{ path: "system.uses.spent", from: spent - 1, to: spent }];
  return feature ? [valuesWrite({ holder: addressOfTarget(feature), values })] : [];
}

/** The feature can only be used right after the damage, and not if that killed outright. */
export const canBeEndured = (record: FallRecord | undefined): boolean =>
  !!record?.blow && record.fall.phase !== "up" && !record.news.includes("killedOutright");

export const enduranceCard = new Card({
  kind: "endurance",
  schema: s.object({ actor: s.string(), step: s.string(), text: s.string() }),
  icon: "fa-hand-fist",
  template: "dying/endurance",
  view({ actor: uuid, step, text }) {
    const actor = creatureAt(uuid);
    const record = actor && fallRecordOf(actor);
    return { text, feature: actor && record?.fellIn === step && canBeEndured(record) && unspentEndurance(actor)?.name };
  },
  actions: ({ actor: uuid }) => ({
    endure() {
      const feature = unspentEndurance(creatureAt(uuid) ?? refuse("request.gone")) ?? refuse("falling.tooLate");
      return activitiesOf(feature)[0]?.use({}, { configure: false });
    },
  }),
});

export function planEnduranceCard(actor: Creature, record: FallRecord, consequence: Consequence): void {
  const feature = record.id === record.fellIn && canBeEndured(record) && unspentEndurance(actor);
  if (!feature) return;
  const text = t("falling.mayEndure", { name: nameOf(actor, "owners") });
  const postOptions = { summary: text, whisper: ownerIds(actor) };
  consequence.postFollowUp(enduranceCard, { actor: actor.uuid, step: record.id, text }, postOptions);
}
