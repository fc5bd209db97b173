import type { Item5e } from "../../../dnd5e/documents";
import { isUnidentified } from "../../../dnd5e/magic-items";
import { itemTab } from "../../../dnd5e/sheets";
import { isListed } from "../../../dnd5e/spell-lists";
import { bindActions, valueOf } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import { mark } from "../../../foundry/redraw";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { defineRule } from "../../../rulebook/rule";
import { itemSheetDrawn, type Sheet } from "../../../play/moments/renders";
import { linkRuleNames } from "../../../play/cards/notes";
import { defineRequest } from "../../../play/requests/request";
import { holderOf, requireHeld } from "../checks";
import { tell } from "../findings";
import { guardIdentification } from "../veils";
import { castBareScroll, checkBeforeUse, dcToCast, endLeave, leaveToCast } from "./casting";
import { canRead, namedFlag, spellOn } from "./reading";
import { allow, askForLesson } from "./teaching";

const HIGHEST_LEVEL = 9;

const scrollTemplate = template("lore/scroll");

const read = defineRequest<{ item: string }>({
  name: "readScroll",
  rule: "identify-scrolls",
  async run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    const spell = spellOn(item) ?? refuse("identify-scrolls.notAScroll");
    if (!spell.name) refuse("identify-scrolls.unnamed");
    const [known, words] = [canRead(actor, spell), { name: actor.name, item: item.name, spell: spell.name }];
    if (known && isUnidentified(item)) await item.update({ "system.identified": true });
    await tell(actor, {
      rule: "identify-scrolls",
      text: t(known ? "identify-scrolls.reads" : "identify-scrolls.cannotRead", words),
    });
  },
});

export const readScroll = (item: Item5e): Promise<void> => read({ item: item.uuid ?? "" });

function drawScroll({ document: item }: Sheet<Item5e>, element: HTMLElement): void {
  const [spell, actor, { isGM }] = [spellOn(item), holderOf(item), game.user];
  if (!spell || !item.isOwner || item.pack || !(actor || isGM)) return;
  const [unidentified, leave] = [isUnidentified(item), leaveToCast(item)];
  const view = {
    spell,
    isGM,
    unidentified,
    leave,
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
    learn: () => askForLesson({ item: item.uuid ?? "" }),
    allow: () => actor && allow(actor, item),
    spell: (control) => name({ name: valueOf(control).trim() }),
    level: (control) => name({ level: Math.clamp(Math.round(Number(valueOf(control))) || 0, 0, HIGHEST_LEVEL) }),
  });
  itemTab(element, "description")?.prepend(mark(panel));
}

export const identifyScrolls = defineRule({
  id: "identify-scrolls",
  order: 380,
  sets: { sylvania: true },
  needs: ["dnd5e.registry.spellLists", "CONFIG.DND5E.spellcasting"],
  start(on) {
    on(itemSheetDrawn, drawScroll);
    on.hook("dnd5e.preUseActivity", checkBeforeUse);
    on.hook("dnd5e.postUseActivity", endLeave);
    guardIdentification(on, (item) => !!spellOn(item));
  },
  trial() {
    const right = isListed("class", "wizard", "fireball") && !isListed("class", "cleric", "fireball");
    return right
      ? Promise.resolve(t("identify-scrolls.listsRead"))
      : Promise.reject(new Error(t("identify-scrolls.noLists")));
  },
});
