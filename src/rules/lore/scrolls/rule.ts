import { linkRuleNames } from "../../../core/cards/notes";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest } from "../../../core/requests";
import { defineRule } from "../../../core/rules/rule";
import type { Item5e } from "../../../dnd5e/documents";
import { isUnidentified, shownNameOf } from "../../../dnd5e/magic-items";
import { itemTab } from "../../../dnd5e/sheets";
import { bindActions, valueOf } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import { markAsAdded } from "../../../foundry/rerender";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { itemSheetRendered, type Sheet } from "../../../game/events/renders";
import { aboutItem, holderOf, itemSchema, requireHeld } from "../checks";
import { tell } from "../findings";
import { guardIdentification } from "../masks";
import { castBareScroll, checkBeforeCasting, dcToCast, leaveToCast } from "./casting";
import { failureText, OPTIONS } from "./options";
import { canRead, namedFlag, spellOn } from "./reading";
import { askForLesson, waiveCheck } from "./teaching";

const HIGHEST_LEVEL = 9;

const scrollTemplate = template("lore/scroll");

const read = defineRequest({
  name: "readScroll",
  rule: "identify-scrolls",
  schema: itemSchema,
  async run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    const spell = spellOn(item) ?? refuse("identify-scrolls.notAScroll");
    if (!spell.name) refuse("identify-scrolls.unnamed");
    const known = canRead(actor, spell);
    const words = { name: nameOf(actor, "owners"), item: shownNameOf(item), spell: spell.name };
    const consequence = new Consequence("identify-scrolls", { name: "reading", by: sender });
    if (known) consequence.update(item, { "system.identified": true });
    tell(consequence, actor, { text: t(known ? "identify-scrolls.reads" : "identify-scrolls.cannotRead", words) });
    await consequence.commit();
  },
});

export const readScroll = async (item: Item5e): Promise<void> => read(aboutItem(item));

function drawScroll({ document: item }: Sheet<Item5e>, element: HTMLElement): void {
  const spell = spellOn(item);
  const actor = holderOf(item);
  const { isGM } = game.user;
  if (!spell || !item.isOwner || item.pack || !(actor || isGM)) return;
  const unidentified = isUnidentified(item);
  const view = {
    spell,
    isGM,
    unidentified,
    leave: leaveToCast(item),
    failure: failureText(),
    held: !!actor,
    dc: dcToCast(spell.level),
    known: !unidentified && !!spell.name,
    bare: !item.system.activities?.size,
  };
  const name = (changes: { name?: string; level?: number }): Promise<void> =>
    namedFlag.set(item, { name: spell.name, level: spell.level, ...changes });
  const panel = bindActions(linkRuleNames(scrollTemplate(view)), {
    read: () => readScroll(item),
    cast: () => castBareScroll(item),
    learn: () => askForLesson(aboutItem(item)),
    allow: () => actor && waiveCheck(actor, item),
    spell: (control) => name({ name: valueOf(control).trim() }),
    level: (control) => name({ level: Math.clamp(Math.round(Number(valueOf(control))) || 0, 0, HIGHEST_LEVEL) }),
  });
  itemTab(element, "description")?.prepend(markAsAdded(panel));
}

export const identifyScrolls = defineRule({
  id: "identify-scrolls",
  order: 380,
  sets: { sylvania: true },
  options: OPTIONS,
  textData: (options) => ({ failure: failureText(options) }),
  needs: ["dnd5e.registry.spellLists", "CONFIG.DND5E.spellcasting"],
  start(on) {
    on(itemSheetRendered, drawScroll);
    checkBeforeCasting(on);
    guardIdentification(on, (item) => !!spellOn(item));
  },
});
