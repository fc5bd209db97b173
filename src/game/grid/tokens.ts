// Tokens as creatures: whose they are, and which side they are on.
import { isCreature, type Actor5e, type Creature } from "../../dnd5e/documents";
import { canAct } from "../../dnd5e/statuses";
import { formsOf } from "../../dnd5e/transformation";
import { documentAt } from "../../foundry/lookup";
import type { Scene } from "../../rules/lore/spells/noticing";
import { AT_DEATHS_DOOR } from "../dying/state-machine";
import { cachedForScene } from "./cache";

/** A token on a scene. */
export type Token5e = TokenDocument.Implementation & { parent: Scene.Implementation; uuid: string };

const asToken = (token: unknown): Token5e | undefined =>
  token instanceof TokenDocument && token.parent ? (token as Token5e) : undefined;

export const tokenAt = (uuid: unknown): Token5e | undefined => asToken(documentAt(uuid));

export const creatureOf = (token: TokenDocument.Implementation | null | undefined): Creature | undefined =>
  isCreature(token?.actor) ? token.actor : undefined;

function linkedTokensOn(
  scene: Scene.Implementation | null | undefined,
  { id }: Actor5e,
): TokenDocument.Implementation[] {
  if (!scene) return [];
  return cachedForScene(scene, `${id}`, () =>
    scene.tokens.filter(({ actorId, actorLink }) => actorId === id && actorLink),
  );
}

/** A creature's token: its own if unlinked, else a selected one, else its first on the viewed or the active scene. */
export function tokenOf(actor: Actor5e | null | undefined): Token5e | undefined {
  if (!actor || actor.token) return asToken(actor?.token);
  const tokenFor = (shape: Actor5e): unknown => {
    const viewed = linkedTokensOn(canvas.scene, shape);
    return viewed.find(({ object }) => object?.controlled) ?? viewed[0] ?? linkedTokensOn(game.scenes.active, shape)[0];
  };
  return asToken(tokenFor(actor) ?? formsOf(actor).map(tokenFor).findLast(Boolean));
}

/** The tokens that a user has targeted. */
export const targetedTokens = (user: User.Implementation = game.user): Token5e[] =>
  [...user.targets].flatMap(({ document }) => asToken(document) ?? []);

/** Does something with one token as this user's only target, then gives them back the targets they had. */
export async function withTarget<Result>(token: Token5e, work: () => Promise<Result>): Promise<Result> {
  const aim = (tokens: Token5e[]): void => {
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

/** Whether this user can see a token on the map. Foundry shows an invisible one wherever token vision is off. */
export function isSeen(token: Token5e): boolean {
  if (token.isOwner) return true;
  if (token.hidden || !token.object?.isVisible) return false;
  return !token.actor?.statuses.has("invisible") || token.actor.hasPlayerOwner;
}

/** 1 for the party's side, -1 for its foes (secret ones too), 0 for the neutral. */
const sideOf = (token: Token5e): number => Math.sign(token.disposition ?? 0);

export const areAllies = (a: Token5e, b: Token5e): boolean => a !== b && sideOf(a) * sideOf(b) > 0;

export const areEnemies = (a: Token5e, b: Token5e): boolean => sideOf(a) * sideOf(b) < 0;

/** The system marks nobody at 0 hit points, so the number counts too: only Death's Door keeps a creature up there. */
export function isUp(actor: Creature): boolean {
  const { value, max } = actor.system.attributes.hp;
  return canAct(actor) && (value > 0 || !max || actor.statuses.has(AT_DEATHS_DOOR));
}

/** The dead, the incapacitated, the neutral and the hidden threaten nobody. */
export function threatens(token: Token5e, other: Token5e): boolean {
  const actor = !token.hidden && areEnemies(token, other) ? creatureOf(token) : undefined;
  return !!actor && isUp(actor);
}
