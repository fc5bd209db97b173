import { addNote } from "../../../core/cards/notes";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest } from "../../../core/requests";
import type { On } from "../../../core/rules/rule";
import type { Test } from "../../../dnd5e/d20-tests";
import { itemAt, type Creature, type Item5e } from "../../../dnd5e/documents";
import { isUnidentified, shownNameOf } from "../../../dnd5e/magic-items";
import { castingAbility } from "../../../dnd5e/spell-use";
import { isSameCreature, originalOf } from "../../../dnd5e/transformation";
import { DoubleClickGuard } from "../../../foundry/double-click-guard";
import { refuse, showFailure } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { afterUse, beforeUse } from "../../../game/events/activities";
import { passes } from "../../../game/rolls/answers";
import { RollRequestType } from "../../../game/rolls/roll-requests";
import { aboutItem, askOnce, holderOf, itemSchema, requireHeld, rollRequested } from "../checks";
import { planFindingsCard } from "../findings";
import { failureText, options } from "./options";
import { isNamedBy, passedFlag, requireNamedSpell, rightToCast, scrollForItem, spellOn } from "./reading";

export const dcToCast = (level: number): number => options().castDC + options().perLevel * level;

export function checkToCast(actor: Creature | undefined): Test {
  const { check } = options();
  if (check === "arcana") return { kind: "skill", skill: "arc" };
  return { kind: "check", ability: (check === "casting" && castingAbility(actor)) || "int" };
}

function useUpOne(consequence: Consequence, scroll: Item5e): void {
  if ((scroll.system.quantity ?? 1) > 1) consequence.add(scroll, "system.quantity", -1);
  else consequence.delete(scroll);
}

const castingCheck = new RollRequestType({
  name: "castScroll",
  rule: "identify-scrolls",
  schema: s.object({ item: s.string(), dc: s.number() }),
  answered({ item: uuid, dc }, answer, actor, consequence) {
    const scroll = itemAt(uuid);
    if (!scroll || !actor || !isSameCreature(holderOf(scroll), actor)) refuse("request.gone");
    const { ruins } = options();
    const passed = passes(answer, dc);
    if (passed) consequence.setFlag(scroll, passedFlag, originalOf(actor).uuid);
    else if (ruins) useUpOne(consequence, scroll);
    const textData = { name: nameOf(actor, "owners"), item: shownNameOf(scroll) };
    const failure = ruins ? "identify-scrolls.ruined" : "identify-scrolls.fizzles";
    const text = t(passed ? "identify-scrolls.passed" : failure, textData);
    planFindingsCard(consequence, actor, { text, secret: t("lore.against", { dc, total: answer.total }) });
  },
});

const beginCheck = defineRequest({
  name: "castScroll",
  rule: "identify-scrolls",
  schema: itemSchema,
  run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    const spell = requireNamedSpell(item);
    if (!item.system.quantity) refuse("request.gone");
    const dc = dcToCast(spell.level);
    return askOnce(castingCheck, {
      who: actor,
      test: checkToCast(actor),
      // The DC would reveal the spell's level.
      dc: isUnidentified(item) ? undefined : dc,
      prompt: t("identify-scrolls.prompt", { item: shownNameOf(item), failure: failureText() }),
      data: { item: data.item, dc },
    });
  },
});

/** Returns the reason why the holder may cast the scroll, or undefined if they must pass a check first. */
export function permissionToCast(scroll: Item5e): string | undefined {
  const actor = holderOf(scroll);
  const right = actor && rightToCast(actor, scroll);
  if (right) return t(right === "class" ? "identify-scrolls.onList" : "identify-scrolls.wasTaught");
  return actor && isNamedBy(actor, passedFlag.get(scroll)) ? t("identify-scrolls.checkPassed") : undefined;
}

const checking = new DoubleClickGuard<string | null>();

async function passCheck(scroll: Item5e): Promise<boolean> {
  return !!(await checking.run(scroll.uuid, async () => {
    await rollRequested(await beginCheck(aboutItem(scroll)));
    const remaining = itemAt(scroll.uuid);
    return remaining && permissionToCast(remaining);
  }));
}

/** Cancels the use of a scroll that needs a check, and repeats the use if the check passes. */
export function checkBeforeCasting(on: On): void {
  on(beforeUse, ({ activity, message, cancel, retry }) => {
    const scroll = scrollForItem(activity.item);
    if (!scroll || !holderOf(scroll)) return;
    const reason = permissionToCast(scroll);
    // The note would reveal something about an NPC's spell.
    const secret = !scroll.actor?.hasPlayerOwner;
    if (reason) return addNote(message, { rule: "identify-scrolls", text: reason, secret });
    cancel();
    passCheck(scroll)
      .then((passed) => passed && retry())
      .catch(showFailure);
  });
  // A passed check is good for only one scroll of a stack.
  on(afterUse, async ({ activity }) => {
    const scroll = itemAt(scrollForItem(activity.item)?.uuid);
    if (scroll) await passedFlag.unset(scroll);
  });
}

const castBare = defineRequest({
  name: "castBareScroll",
  rule: "identify-scrolls",
  schema: itemSchema,
  worksWithoutGM: true,
  async run(data, sender) {
    const { item: scroll, actor } = requireHeld(sender, data.item);
    const closing = permissionToCast(scroll);
    if (!closing || !scroll.system.quantity) refuse("request.gone");
    const spell = spellOn(scroll)?.name || shownNameOf(scroll);
    const consequence = new Consequence("identify-scrolls", { name: "cast", by: sender });
    if ((scroll.system.quantity ?? 1) > 1) consequence.setFlag(scroll, passedFlag, undefined);
    useUpOne(consequence, scroll);
    planFindingsCard(consequence, actor, {
      closing,
      text: t("identify-scrolls.casts", { name: nameOf(actor, "owners"), spell }),
    });
    await consequence.commit();
  },
});

/** Casts a scroll that has no activity, such as dnd5e's generic scrolls. The players resolve the spell by hand. */
export async function castBareScroll(scroll: Item5e): Promise<void> {
  if (scroll.system.quantity && (permissionToCast(scroll) ?? (await passCheck(scroll))))
    await castBare(aboutItem(scroll));
}
