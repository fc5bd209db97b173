// An injury as an effect on the sheet. It is the creature's, whatever shape it came by it in.
import { ruleName } from "../../../core/rules/rule";
import type { Actor5e, Creature } from "../../../dnd5e/documents";
import type { Effect5e } from "../../../dnd5e/effects";
import { conditionIcon } from "../../../dnd5e/statuses";
import { dataToRevertTo, keepsOriginalEffects, originalOf } from "../../../dnd5e/transformation";
import { addingChanges } from "../../../foundry/effect-changes";
import { Flag, type Flagged } from "../../../foundry/flags";
import type { Changes } from "../../../foundry/module";
import * as s from "../../../foundry/schema";
import { paragraph, t } from "../../../foundry/text";
import { RULE } from "./options";
import { hindranceOf, INJURIES } from "./table";

export const wordsShape = { name: s.string(), text: s.string(), cure: s.string() };

/** `id` is the one in the table that ships, if its effect applies. */
export const rolledSchema = s.object({ ...wordsShape, total: s.number(), id: s.optional(s.string()) });

export type Rolled = s.Infer<typeof rolledSchema>;

export const injuryFlag = new Flag(
  "injury",
  s.object({ cure: s.string(), stage: s.oneOf("fresh", "healed", "asked") }),
);

export const injuriesOf = (actor: Actor5e): Effect5e[] => actor.effects.filter((effect) => !!injuryFlag.get(effect));

export function effectOf(actor: Creature, { id, name, text, cure }: Rolled): Changes {
  const injury = INJURIES.find((entry) => entry.id === id);
  const paragraphs = [text, cure && t("lingering-injuries.cureIs", { cure }), ruleName(RULE)].filter(Boolean);
  return {
    name,
    img: conditionIcon("bleeding"),
    description: paragraphs.map(paragraph).join(""),
    statuses: injury?.status ? [injury.status] : [],
    ...addingChanges(injury ? hindranceOf(injury, originalOf(actor)) : {}),
    [injuryFlag.path]: { cure, stage: "fresh" },
  };
}

/** The system forgets what a shape has gained or lost. One that took none of the creature's effects has cured none. */
export async function carryInjuriesBack(shape: Creature): Promise<void> {
  const hadThem = keepsOriginalEffects(shape);
  const isCured = (effect: Flagged & { _id: string | null }): boolean =>
    hadThem && !!injuryFlag.get(effect) && !shape.effects.has(effect._id ?? "");
  const gainedSince = (before: { _id: string | null }[]): Effect5e["_source"][] =>
    injuriesOf(shape).flatMap((effect) => (before.some(({ _id }) => _id === effect.id) ? [] : effect.toObject()));

  const delta: { effects?: Effect5e["_source"][] } | undefined = dataToRevertTo(shape);
  if (delta) {
    const before = delta.effects ?? [];
    delta.effects = [...before.filter((effect) => !isCured(effect)), ...gainedSince(before)];
    return;
  }
  const original = originalOf(shape);
  if (original === shape || !original.isOwner) return;
  const cured = original.effects.filter(isCured);
  const gained = gainedSince(original.effects.contents);
  if (gained.length) await original.createEmbeddedDocuments("ActiveEffect", gained, { keepId: true });
  for (const effect of cured) await effect.delete();
}
