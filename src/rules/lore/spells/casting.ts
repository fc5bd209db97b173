// The record of a casting, kept on its card.
import { party } from "../../../dnd5e/creatures";
import { creatureAt, isCreature, type Activity, type Item5e, type Message5e } from "../../../dnd5e/documents";
import { savesOf, type Save } from "../../../dnd5e/spell-cards";
import type { Spell } from "../../../dnd5e/spell-lists";
import { Flag } from "../../../foundry/flags";
import { recentMessages } from "../../../foundry/recent-messages";
import { isConcealed } from "../../../play/creatures/names";
import { targetedTokens, tokenOf } from "../../../play/space";
import { spellOn } from "../scrolls/reading";
import { DEGREES, notices, reaches, recognition, tokensOn, type Degree } from "./noticing";
import * as s from "../../../foundry/schema";

export interface Casting {
  /** The UUID of the spell. */
  item: string;
  name: string;
  img: string;
  slot: number;
  metamagic?: string;
  saves: Save[];
  /** Players must not be told who the caster is. */
  concealed: boolean;
  /** By the id of each player character. */
  degrees: Record<string, Degree>;
}

export const castingFlag = new Flag("casting", s.unchecked<Casting>());

/** On a roll that was not made from a card: the id of the card that it is masked like. */
export const followsFlag = new Flag("follows", s.string());

/** The spell in an item of one of the GM's creatures. */
export function secretSpell(item: Item5e | undefined): Spell | undefined {
  if (!item || !isCreature(item.actor) || item.actor.hasPlayerOwner) return undefined;
  return item.type === "spell"
    ? { identifier: item.identifier, name: item.name, level: item.system.level ?? 0 }
    : spellOn(item);
}

export function witness(
  item: Item5e,
  activity: Activity | undefined,
  scaling: number,
  earshot: number,
): Casting | undefined {
  const [spell, caster] = [secretSpell(item), item.actor];
  if (!spell || !isCreature(caster)) return undefined;
  const [token, characters] = [tokenOf(caster), party()];
  const positioned = token && characters.some((actor) => tokensOn(token, actor).length);
  const scene = { caster, item, earshot, token: positioned ? token : undefined };
  const slot = spell.level && item.type === "spell" ? spell.level + scaling : spell.level;
  const targets = targetedTokens().map(({ actorId }) => actorId);
  const degrees = characters.map((actor): [string, Degree] => [
    actor.id ?? "",
    notices(actor, scene) ? recognition(actor, spell, slot) : targets.includes(actor.id) ? "felt" : "nothing",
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

/** A roll goes by the card that it follows, and by its own copy once that card is deleted. */
export const castingOf = (message: Message5e): Casting | undefined =>
  castingFlag.get(game.messages.get(followsFlag.get(message) ?? "")) ?? castingFlag.get(message);

/** The most that any of a player's characters made out. */
export function degreeFor(user: User.Implementation, { degrees }: Casting): Degree {
  const own = Object.entries(degrees).filter(([id]) => creatureAt(`Actor.${id}`)?.testUserPermission(user, "OWNER"));
  return DEGREES.findLast((degree) => own.some(([, reached]) => reaches(reached, degree))) ?? "nothing";
}
