// An hour's teaching. The holder asks on a card, and anyone who can cast the scroll may answer.
import { party, selectedCreatures } from "../../../dnd5e/creatures";
import { creatureAt, itemAt, type Creature, type Item5e } from "../../../dnd5e/documents";
import { dataOf } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { Card } from "../../../play/cards/card";
import { inFight } from "../../../play/combat/fights";
import { defineRequest, requireOwner } from "../../../play/requests/request";
import { holderOf, requireHeld } from "../checks";
import { rightToCast, spellOn, taughtFlag } from "./reading";

interface Lesson {
  scroll: string;
  text: string;
  taught?: string;
}

export function allow(actor: Creature, scroll: Item5e, more: object = {}): Promise<unknown> {
  return scroll.update({ [taughtFlag.path]: [...new Set([...(taughtFlag.get(scroll) ?? []), actor.uuid])], ...more });
}

const teach = defineRequest<{ message: string; teacher: string }>({
  name: "teachScroll",
  rule: "identify-scrolls",
  async run(data, sender) {
    const message = game.messages.get(data.message);
    const lesson = lessonCard.readTrusted(message);
    const scroll = itemAt(lesson?.scroll);
    const [teacher, pupil] = [requireOwner(sender, creatureAt(data.teacher)), holderOf(scroll)];
    if (!message || !lesson || !scroll || !pupil || lesson.taught) refuse("request.gone");
    if (!rightToCast(teacher, scroll)) refuse("identify-scrolls.cannotTeach", { name: teacher.name });
    if ([teacher, pupil].some(inFight) && !sender.isGM) refuse("lore.inFight");
    await allow(pupil, scroll, { "system.identified": true });
    const taught = t("identify-scrolls.taughtBy", { teacher: teacher.name, name: pupil.name });
    await lessonCard.write(message, { ...lesson, taught });
  },
});

/** This user's creatures that could teach a scroll. A GM's are the party and any that are selected. */
function teachersFor(scroll: Item5e | undefined): Creature[] {
  return [...new Set([...party(), ...selectedCreatures()])].filter(
    (actor) => actor.isOwner && scroll && rightToCast(actor, scroll),
  );
}

const lessonCard: Card<Lesson> = new Card<Lesson>({
  kind: "lesson",
  rule: "identify-scrolls",
  icon: "fa-scroll",
  template: "lore/lesson",
  view: (lesson) => ({ ...lesson, teachers: lesson.taught ? [] : teachersFor(itemAt(lesson.scroll)) }),
  actions: (_lesson, message) => ({
    teach: (button) => teach({ message: message.id ?? "", teacher: dataOf(button, "teacher") }),
  }),
});

export const askForLesson = defineRequest<{ item: string }>({
  name: "askForLesson",
  rule: "identify-scrolls",
  async run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    if (!spellOn(item)) refuse("identify-scrolls.notAScroll");
    const last = lessonCard.readTrusted(game.messages.contents.at(-1));
    if (last?.scroll === data.item && !last.taught) return;
    const text = t("identify-scrolls.asks", { name: actor.name, item: item.name });
    await lessonCard.post({ scroll: data.item, text }, { summary: text });
  },
});
