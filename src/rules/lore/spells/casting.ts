import { party } from "../../../dnd5e/creatures";
import { creatureAt, isCreature, type Activity, type Item5e, type Message5e } from "../../../dnd5e/documents";
import { messageKindOf } from "../../../dnd5e/messages";
import { savesOf } from "../../../dnd5e/spell-cards";
import type { SpellInfo } from "../../../dnd5e/spell-lists";
import { originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import { recentMessages } from "../../../foundry/message-index";
import * as s from "../../../foundry/schema";
import { isConcealed } from "../../../game/creatures/names";
import { targetedTokens, tokenOf } from "../../../game/grid/tokens";
import { spellOn } from "../scrolls/reading";
import { DEGREES, noticesCasting, reaches, degreeRecognized, tokensOn, type Degree } from "./noticing";

const castingSchema = s.object({
  item: s.string(),
  name: s.string(),
  img: s.string(),
  slot: s.number(),
  metamagic: s.optional(s.string()),
  saves: s.list(s.object({ ability: s.string(), dc: s.nullable(s.number()) })),
  /** Whether the caster's identity is hidden from players. */
  concealed: s.boolean(),
  /** The keys are the ids of the player characters' original actors. */
  degrees: s.record(s.oneOf(...DEGREES)),
});

export type Casting = s.Infer<typeof castingSchema>;

export const castingFlag = new Flag("casting", castingSchema);

/** On a roll, this is the id of the spell's card, whose record decides how the roll is masked. */
export const followsFlag = new Flag("follows", s.string());

/** Returns the item's spell, but only if no player owns the caster. */
export function secretSpell(item: Item5e | undefined): SpellInfo | undefined {
  if (!item) return undefined;
  const spell =
    item.type === "spell"
      ? { identifier: item.identifier, name: item.name, level: item.system.level ?? 0 }
      : spellOn(item);
  return spell && isCreature(item.actor) && !item.actor.hasPlayerOwner ? spell : undefined;
}

export function observeCasting(item: Item5e, activity: Activity | undefined, scaling: number): Casting | undefined {
  const spell = secretSpell(item);
  const caster = item.actor;
  if (!spell || !isCreature(caster)) return undefined;
  const token = tokenOf(caster);
  const characters = party();
  const positioned = token && characters.some((actor) => tokensOn(token, actor).length);
  const context = { caster, item, token: positioned ? token : undefined };
  const slot = spell.level && item.type === "spell" ? spell.level + scaling : spell.level;
  const targets = targetedTokens().map(({ actorId }) => actorId);
  const degrees = characters.map((actor): [string, Degree] => [
    originalOf(actor).id ?? "",
    noticesCasting(actor, context)
      ? degreeRecognized(actor, spell, slot)
      : targets.includes(actor.id)
        ? "felt"
        : "nothing",
  ]);
  return {
    item: item.uuid ?? "",
    name: spell.name || item.name,
    img: item.img ?? "",
    slot,
    saves: savesOf(activity),
    concealed: !!token && isConcealed(token),
    degrees: Object.fromEntries(degrees),
  };
}

export const lastCasting = (item: Item5e): Message5e | undefined =>
  recentMessages().findLast((message) => castingFlag.get(message)?.item === item.uuid);

/** Saves and checks are rolled against a spell, and have no casting record of their own. */
export const isSaveOrCheck = (message: Message5e): boolean => ["save", "check"].includes(messageKindOf(message));

/** A roll uses the record on the spell's card, or its own copy if that card has been deleted. */
export function castingOf(message: Message5e): Casting | undefined {
  const own = castingFlag.get(message);
  return own && (castingFlag.get(game.messages.get(followsFlag.get(message) ?? "")) ?? own);
}

/** Returns the highest degree that any of the user's characters reached. */
export function degreeFor(user: User.Implementation, { degrees }: Casting): Degree {
  const own = Object.entries(degrees).filter(([id]) => creatureAt(`Actor.${id}`)?.testUserPermission(user, "OWNER"));
  return DEGREES.findLast((degree) => own.some(([, reached]) => reaches(reached, degree))) ?? "nothing";
}
