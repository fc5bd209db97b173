// The caster of the Identify spell picks an item on the spell's chat card.
import { cardRendered } from "../../../core/cards/card";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, requireOwner } from "../../../core/requests";
import type { On } from "../../../core/rules/rule";
import { consumableType } from "../../../dnd5e/consumables";
import { party } from "../../../dnd5e/creatures";
import { isCreature, itemAt, itemsOf, type Creature, type Item5e, type Message5e } from "../../../dnd5e/documents";
import { isUnidentified, shownNameOf } from "../../../dnd5e/magic-items";
import { bodyOf, itemOfCard } from "../../../dnd5e/messages";
import { flagCard } from "../../../dnd5e/rolls";
import { uniqueCreatures } from "../../../dnd5e/transformation";
import { bindActions, valueOf } from "../../../foundry/actions";
import { Flag } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { beforeItemCard } from "../../../game/events/activities";
import { holderOf } from "../checks";
import { spellOn } from "../scrolls/reading";
import { withUniqueLabels } from "./labels";
import { currentRecord, planLearning } from "./learning";
import { options } from "./options";
import { knowingAllButCurses } from "./properties";

/** This is true on an Identify card until its item has been picked. */
const waitsFlag = new Flag("identifies", s.boolean());

const pickerTemplate = template("lore/identify");

const isIdentify = (item: Item5e | undefined): boolean =>
  !!item && (item.type === "spell" ? item : spellOn(item))?.identifier === "identify";

/** Any potion may be a poison in disguise. */
const isWorthCasting = (item: Item5e): boolean => isUnidentified(item) || consumableType(item) === "potion";

const companyOf = (caster: Creature): Creature[] =>
  uniqueCreatures([caster, ...(caster.hasPlayerOwner ? party() : [])]);

const identify = defineRequest({
  name: "identifyBySpell",
  rule: "identify-items",
  schema: s.object({ message: s.string(), item: s.string() }),
  async run(data, sender) {
    const card = game.messages.get(data.message) ?? refuse("request.gone");
    const caster = requireOwner(sender, card.getAssociatedActor() ?? undefined);
    const item = itemAt(data.item);
    const holder = holderOf(item);
    if (!options().spell || !waitsFlag.get(card) || !isIdentify(itemOfCard(card))) refuse("identify-items.spellSpent");
    if (!isCreature(caster) || !item || !holder || !companyOf(caster).includes(holder)) refuse("request.gone");
    const before = await currentRecord(item);
    const textData = { name: nameOf(caster, "owners"), item: shownNameOf(item) };
    // There is no `by`, so only a GM can undo it. Otherwise one casting could identify every item.
    const consequence = new Consequence("identify-items", { name: "identify" });
    consequence.setFlag(card, waitsFlag, false, { isMinor: true });
    planLearning(consequence, {
      item,
      before,
      actor: caster,
      after: knowingAllButCurses(before.properties),
      identifies: true,
      text: (hasLearned) => t(hasLearned ? "identify-items.casts" : "identify-items.castsInVain", textData),
    });
    await consequence.commit();
  },
});

function renderPicker(message: Message5e, card: HTMLElement): void {
  const caster = waitsFlag.get(message) && message.getAssociatedActor();
  if (!isCreature(caster) || !caster.isOwner) return;
  const holders = companyOf(caster).map((holder) => ({
    name: nameOf(holder, "me"),
    items: withUniqueLabels(itemsOf(holder).filter(isWorthCasting)).map(({ item, label }) => ({
      uuid: item.uuid,
      label,
    })),
  }));
  const picker = pickerTemplate({ holders: holders.filter(({ items }) => items.length) });
  const pick = (): Promise<void> =>
    identify({ message: message.id ?? "", item: valueOf(picker.querySelector("select")) });
  bodyOf(card).append(bindActions(picker, { identify: pick }));
}

export function identifyBySpell(on: On): void {
  on(beforeItemCard, ({ item, activity, message }) => {
    if (activity && isIdentify(item)) flagCard(message, waitsFlag, true);
  });
  on(cardRendered, renderPicker);
}
