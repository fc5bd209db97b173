import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest } from "../../../core/requests";
import { defineRule } from "../../../core/rules/rule";
import { describeTest } from "../../../dnd5e/d20-tests";
import type { Item5e } from "../../../dnd5e/documents";
import { isUnidentified, shownNameOf } from "../../../dnd5e/magic-items";
import { valueOf } from "../../../foundry/actions";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { itemSheetRendered, type Sheet } from "../../../game/events/renders";
import { aboutItem, holderOf, itemSchema, requireHeld } from "../checks";
import { addDescriptionPanel, planFindingsCard } from "../findings";
import { guardIdentification } from "../masks";
import { castBareScroll, checkBeforeCasting, checkToCast, dcToCast, permissionToCast } from "./casting";
import { failureText, OPTIONS } from "./options";
import { canRead, namedFlag, requireNamedSpell, spellOn } from "./reading";
import { askForLesson, waiveCheck } from "./teaching";

const HIGHEST_LEVEL = 9;

const scrollTemplate = template("lore/scroll");

const read = defineRequest({
  name: "readScroll",
  rule: "identify-scrolls",
  schema: itemSchema,
  async run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    const spell = requireNamedSpell(item);
    const known = canRead(actor, spell);
    const textData = { name: nameOf(actor, "owners"), item: shownNameOf(item), spell: spell.name };
    const consequence = new Consequence("identify-scrolls", { name: "reading", by: sender });
    if (known) consequence.update(item, { "system.identified": true });
    planFindingsCard(consequence, actor, {
      text: t(known ? "identify-scrolls.reads" : "identify-scrolls.cannotRead", textData),
    });
    await consequence.commit();
  },
});

export const readScroll = async (item: Item5e): Promise<void> => read(aboutItem(item));

function renderScrollPanel({ document: item }: Sheet<Item5e>, element: HTMLElement): void {
  const spell = spellOn(item);
  const actor = holderOf(item);
  const { isGM } = game.user;
  if (!spell || !item.isOwner || item.pack || !(actor || isGM)) return;
  const unidentified = isUnidentified(item);
  const view = {
    spell,
    isGM,
    unidentified,
    leave: permissionToCast(item),
    failure: failureText(),
    held: !!actor,
    dc: dcToCast(spell.level),
    check: describeTest(checkToCast(actor)),
    known: !unidentified && !!spell.name,
    bare: !item.system.activities?.size,
  };
  const setSpell = (changes: { name?: string; level?: number }): Promise<void> =>
    namedFlag.set(item, { name: spell.name, level: spell.level, ...changes });
  addDescriptionPanel(element, scrollTemplate(view), {
    read: () => readScroll(item),
    cast: () => castBareScroll(item),
    learn: () => askForLesson(aboutItem(item)),
    allow: () => actor && waiveCheck(actor, item),
    spell: (control) => setSpell({ name: valueOf(control).trim() }),
    level: (control) => setSpell({ level: Math.clamp(Math.round(Number(valueOf(control))) || 0, 0, HIGHEST_LEVEL) }),
  });
}

export const identifyScrolls = defineRule({
  id: "identify-scrolls",
  order: 380,
  sets: { sylvania: true },
  options: OPTIONS,
  needs: ["dnd5e.registry.spellLists", "CONFIG.DND5E.spellcasting"],
  start(on) {
    on(itemSheetRendered, renderScrollPanel);
    checkBeforeCasting(on);
    guardIdentification(on, (item) => !!spellOn(item));
  },
});
