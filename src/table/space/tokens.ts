// Tokens as creatures: whose they are, which side they are on, and what they may be called.
import { isCreature, type Actor5e, type Creature } from "../../dnd5e/documents";
import { canAct } from "../../dnd5e/statuses";
import { documentAt } from "../../foundry/lookup";
import { t } from "../../foundry/text";
import { AT_DEATHS_DOOR } from "../falling/marks";

/** A token on a scene. */
export type Piece = TokenDocument.Implementation & { parent: Scene.Implementation; uuid: string };

const asPiece = (token: unknown): Piece | undefined =>
  token instanceof TokenDocument && token.parent ? (token as Piece) : undefined;

export const tokenAt = (uuid: unknown): Piece | undefined => asPiece(documentAt(uuid));

export const creatureOf = (token: TokenDocument.Implementation | null | undefined): Creature | undefined =>
  isCreature(token?.actor) ? token.actor : undefined;

/** An actor's token: its own if unlinked, else a selected one, else its first on the viewed or the active scene. */
export function tokenOf(actor: Actor5e | null | undefined): Piece | undefined {
  if (!actor || actor.token) return asPiece(actor?.token);
  const isIts = (token: TokenDocument.Implementation): boolean => token.actorId === actor.id && token.actorLink;
  const selected = canvas.ready ? canvas.tokens?.controlled.map(({ document }) => document) : undefined;
  return asPiece(selected?.find(isIts) ?? canvas.scene?.tokens.find(isIts) ?? game.scenes.active?.tokens.find(isIts));
}

/** The tokens that this user has targeted. */
export const targetedTokens = (): Piece[] => [...game.user.targets].flatMap(({ document }) => asPiece(document) ?? []);

/** Does something with one token as this user's only target, then gives them back the targets they had. */
export async function withTarget<Result>(token: Piece, work: () => Promise<Result>): Promise<Result> {
  const aim = (tokens: Piece[]): void => {
    for (const old of [...game.user.targets]) old.setTarget(false, { releaseOthers: false });
    for (const { object } of tokens) object?.setTarget(true, { releaseOthers: false });
  };
  const before = targetedTokens();
  aim([token]);
  try {
    return await work();
  } finally {
    aim(before);
  }
}

/** 1 for the party's side, -1 for its foes (secret ones too), 0 for the neutral. */
const sideOf = (token: Piece): number => Math.sign(token.disposition ?? 0);

export const areAllies = (a: Piece, b: Piece): boolean => a !== b && sideOf(a) * sideOf(b) > 0;

export const areEnemies = (a: Piece, b: Piece): boolean => sideOf(a) * sideOf(b) < 0;

/** The system marks nobody at 0 hit points, so the number counts too: only Death's Door keeps a creature up there. */
export function isUp(actor: Creature): boolean {
  const { value, max } = actor.system.attributes.hp;
  return canAct(actor) && (value > 0 || !max || actor.statuses.has(AT_DEATHS_DOOR));
}

/** The dead, the incapacitated, the neutral and the hidden threaten nobody. */
export function threatens(token: Piece, other: Piece): boolean {
  const actor = !token.hidden && areEnemies(token, other) ? creatureOf(token) : undefined;
  return !!actor && isUp(actor);
}

/** Whether players must not be told who this is. */
export function isConcealed(token: Piece): boolean {
  if (token.hidden || token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET) return true;
  return !!token.actor?.statuses.has("invisible") && !token.actor.hasPlayerOwner;
}

/** A name that any player may read. */
export const publicName = (token: Piece | undefined): string =>
  !token || isConcealed(token) ? t("space.someone") : token.name;

/** The name for this user's eyes only: never store it. */
export const shownName = (token: Piece | undefined): string => (token?.isOwner ? token.name : publicName(token));
