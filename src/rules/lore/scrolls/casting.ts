// Casting from a scroll, with the check that it may take.
import { spendOne } from "../../../dnd5e/consumables";
import { itemAt, type Activity, type Item5e } from "../../../dnd5e/documents";
import { isUnidentified } from "../../../dnd5e/magic-items";
import type { MessageConfig } from "../../../dnd5e/rolls";
import { Busy } from "../../../foundry/busy";
import { refuse, showFailure } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { RollPurpose } from "../../../play/requests/ask";
import { addNote } from "../../../play/cards/notes";
import { defineRequest } from "../../../play/requests/request";
import { askOnce, holderOf, requireHeld, rollAsked } from "../checks";
import { tell } from "../findings";
import { passedFlag, rightToCast, scrollBehind, spellOn } from "./reading";

const BASE_DC = 10;

export const dcToCast = (level: number): number => BASE_DC + level;

const castingCheck = new RollPurpose<{ item: string; dc: number }>({
  name: "castScroll",
  rule: "identify-scrolls",
  async answered({ item: uuid, dc }, { total }, actor) {
    const scroll = itemAt(uuid);
    if (!scroll || !actor || holderOf(scroll) !== actor) refuse("request.gone");
    const passed = total >= dc;
    const text = t(passed ? "identify-scrolls.passed" : "identify-scrolls.ruined", {
      name: actor.name,
      item: scroll.name,
    });
    await (passed ? passedFlag.set(scroll, actor.uuid) : spendOne(scroll));
    await tell(actor, { rule: "identify-scrolls", text, secret: t("lore.against", { total, dc }) });
  },
});

const beginCheck = defineRequest<{ item: string }, string>({
  name: "castScroll",
  rule: "identify-scrolls",
  run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    const spell = spellOn(item) ?? refuse("identify-scrolls.notAScroll");
    if (!spell.name) refuse("identify-scrolls.unnamed");
    if (!item.system.quantity) refuse("request.gone");
    const dc = dcToCast(spell.level);
    return askOnce(castingCheck, {
      who: actor,
      test: { kind: "skill", skill: "arc" },
      // The DC would give the level away.
      dc: isUnidentified(item) ? undefined : dc,
      prompt: t("identify-scrolls.prompt", { item: item.name }),
      data: { item: data.item, dc },
    });
  },
});

/** Why the holder may cast a scroll now; undefined if a check must come first. */
export function leaveToCast(scroll: Item5e): string | undefined {
  const actor = holderOf(scroll);
  const right = actor && rightToCast(actor, scroll);
  if (right) return t(right === "class" ? "identify-scrolls.onList" : "identify-scrolls.wasTaught");
  return actor && passedFlag.get(scroll) === actor.uuid ? t("identify-scrolls.checkPassed") : undefined;
}

/** The scrolls whose check is under way on this client. */
const checking = new Busy<string | null>();

async function passCheck(scroll: Item5e): Promise<boolean> {
  return !!(await checking.once(scroll.uuid, async () => {
    await rollAsked(await beginCheck({ item: scroll.uuid ?? "" }));
    const left = itemAt(scroll.uuid);
    return left && leaveToCast(left);
  }));
}

/** Stops the use of a scroll that needs a check, and takes it up again if the check is passed. */
export function checkBeforeUse(
  activity: Activity,
  _usage: object,
  dialog: { configure?: boolean },
  message: MessageConfig,
): boolean {
  const scroll = scrollBehind(activity.item);
  if (!scroll || !holderOf(scroll)) return true;
  const leave = leaveToCast(scroll);
  // The reason would say something of a spell that is being kept from players.
  if (leave) addNote(message, { rule: "identify-scrolls", text: leave, secret: !scroll.actor?.hasPlayerOwner });
  else
    passCheck(scroll)
      .then((passed) => {
        const again = passed ? itemAt(activity.item.uuid)?.system.activities?.get(activity.id) : undefined;
        return again?.use({}, { configure: dialog.configure });
      })
      .catch(showFailure);
  return !!leave;
}

/** A passed check is good for one scroll of a stack. */
export async function endLeave({ item }: Activity): Promise<void> {
  const scroll = itemAt(scrollBehind(item)?.uuid);
  if (scroll) await passedFlag.unset(scroll);
}

/** Casts a scroll that has no activity, as the system's generic ones have none. The table resolves the spell. */
export async function castBareScroll(scroll: Item5e): Promise<void> {
  const actor = holderOf(scroll);
  if (!actor || !scroll.system.quantity || !(leaveToCast(scroll) ?? (await passCheck(scroll)))) return;
  const text = t("identify-scrolls.casts", { name: actor.name, spell: spellOn(scroll)?.name || scroll.name });
  const closing = leaveToCast(scroll);
  await passedFlag.unset(scroll);
  await spendOne(scroll);
  await tell(actor, { rule: "identify-scrolls", text, closing });
}
