// The holder of a scroll asks for a lesson on a chat card, and anyone who can cast the scroll may teach it.
import { Card } from "../../../core/cards/card";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, requireOwner } from "../../../core/requests";
import { party, selectedCreatures } from "../../../dnd5e/creatures";
import { type Creature, creatureAt, type Item5e, itemAt } from "../../../dnd5e/documents";
import { shownNameOf } from "../../../dnd5e/magic-items";
import { originalOf } from "../../../dnd5e/transformation";
import { dataOf } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { nameAndAudienceOf, nameOf } from "../../../game/creatures/names";
import { holderOf, itemSchema, requireHeld, requireOutOfCombat } from "../checks";
import { planAddToList } from "../list-write";
import { rightToCast, spellOn, taughtFlag } from "./reading";

const lessonSchema = s.object({ scroll: s.string(), text: s.string(), taught: s.optional(s.string()) });

export const waiveCheck = (actor: Creature, scroll: Item5e): Promise<void> =>
  taughtFlag.set(scroll, [...new Set([...(taughtFlag.get(scroll) ?? []), originalOf(actor).uuid])]);

const teach = defineRequest({
  name: "teachScroll",
  rule: "identify-scrolls",
  schema: s.object({ message: s.string(), teacher: s.string() }),
  async run(data, sender) {
    const message = game.messages.get(data.message);
    const lesson = lessonCard.readTrusted(message);
    const scroll = itemAt(lesson?.scroll);
    const teacher = requireOwner(sender, creatureAt(data.teacher));
    const pupil = holderOf(scroll);
    if (!message || !lesson || !scroll || !pupil || lesson.taught) refuse("request.gone");
    if (!rightToCast(teacher, scroll)) refuse("identify-scrolls.cannotTeach", { name: nameOf(teacher, "owners") });
    requireOutOfCombat(sender, teacher, pupil);
    const taught = t("identify-scrolls.taughtBy", { teacher: nameOf(teacher), name: nameOf(pupil) });
    const consequence = new Consequence("identify-scrolls", { name: "lesson", by: sender }).attachUndoTo(message);
    await planAddToList(consequence, scroll, taughtFlag, originalOf(pupil).uuid)
      .update(scroll, { "system.identified": true })
      .updateCard(lessonCard, message, { ...lesson, taught })
      .commit();
  },
});

function teachersFor(scroll: Item5e | undefined): { uuid: string; name: string }[] {
  return [...new Set([...party(), ...selectedCreatures()])]
    .filter((actor) => actor.isOwner && scroll && rightToCast(actor, scroll))
    .map((actor) => ({ uuid: actor.uuid, name: nameOf(actor, "me") }));
}

const lessonCard: Card<s.Infer<typeof lessonSchema>> = new Card({
  kind: "lesson",
  schema: lessonSchema,
  rule: "identify-scrolls",
  icon: "fa-scroll",
  template: "lore/lesson",
  view: (lesson) => ({ ...lesson, teachers: lesson.taught ? [] : teachersFor(itemAt(lesson.scroll)) }),
  actions: (_lesson, message) => ({
    teach: (button) => teach({ message: message.id ?? "", teacher: dataOf(button, "teacher") }),
  }),
});

export const askForLesson = defineRequest({
  name: "askForLesson",
  rule: "identify-scrolls",
  schema: itemSchema,
  async run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    if (!spellOn(item)) refuse("identify-scrolls.notAScroll");
    const last = lessonCard.readTrusted(game.messages.contents.at(-1));
    if (last?.scroll === data.item && !last.taught) return;
    const { name, whisper } = nameAndAudienceOf(actor);
    const text = t("identify-scrolls.asks", { name, item: shownNameOf(item) });
    await lessonCard.post({ scroll: data.item, text }, { summary: text, whisper });
  },
});
