// An injury is an Active Effect. It stays with the creature, even if it was gained while transformed.
import { ruleName } from "../../../core/rules/rule";
import type { Actor5e, Creature } from "../../../dnd5e/documents";
import type { Effect5e } from "../../../dnd5e/effects";
import { conditionIcon } from "../../../dnd5e/statuses";
import { dataToRevertTo, keepsOriginalEffects, originalOf } from "../../../dnd5e/transformation";
import { effectChanges } from "../../../foundry/effect-changes";
import { Flag, type Flagged } from "../../../foundry/flags";
import type { Changes } from "../../../foundry/module";
import * as s from "../../../foundry/schema";
import { paragraph, t } from "../../../foundry/text";
import { RULE } from "./options";
import { hindranceOf, INJURIES } from "./table";

export const injuryTextFields = { name: s.string(), text: s.string(), cure: s.string() };

/** `id` is set if the injury is from the built-in table and its effect applies. */
export const rolledSchema = s.object({ ...injuryTextFields, total: s.number(), id: s.optional(s.string()) });

export type RolledInjury = s.Infer<typeof rolledSchema>;

export const injuryFlag = new Flag(
  "injury",
  s.object({ cure: s.string(), stage: s.oneOf("fresh", "healed", "asked") }),
);

export const injuriesOf = (actor: Actor5e): Effect5e[] => actor.effects.filter((effect) => !!injuryFlag.get(effect));

export function effectOf(actor: Creature, { id, name, text, cure }: RolledInjury): Changes {
  const injury = INJURIES.find((entry) => entry.id === id);
  const paragraphs = [text, cure && t("lingering-injuries.cureIs", { cure }), ruleName(RULE)].filter(Boolean);
  return {
    name,
    img: conditionIcon("bleeding"),
    description: paragraphs.map(paragraph).join(""),
    statuses: injury?.status ? [injury.status] : [],
    ...effectChanges(injury ? hindranceOf(injury, originalOf(actor)) : {}),
    [injuryFlag.path]: { cure, stage: "fresh" },
  };
}

/** dnd5e forgets the effects that a form gained or lost. A form that never got the injuries cannot have cured them. */
export async function carryInjuriesBack(form: Creature): Promise<void> {
  const hadThem = keepsOriginalEffects(form);
  const isCured = (effect: Flagged & { _id: string | null }): boolean =>
    hadThem && !!injuryFlag.get(effect) && !form.effects.has(effect._id ?? "");
  const gainedSince = (before: { _id: string | null }[]): Effect5e["_source"][] =>
    injuriesOf(form).flatMap((effect) => (before.some(({ _id }) => _id === effect.id) ? [] : effect.toObject()));

  const delta: { effects?: Effect5e["_source"][] } | undefined = dataToRevertTo(form);
  if (delta) {
    const before = delta.effects ?? [];
    delta.effects = [...before.filter((effect) => !isCured(effect)), ...gainedSince(before)];
    return;
  }
  const original = originalOf(form);
  if (original === form || !original.isOwner) return;
  const cured = original.effects.filter(isCured);
  const gained = gainedSince(original.effects.contents);
  if (gained.length) await original.createEmbeddedDocuments("ActiveEffect", gained, { keepId: true });
  for (const effect of cured) await effect.delete();
}
