import { type Actor5e, type Creature, isCreature } from "../../dnd5e/documents";
import { canAct } from "../../dnd5e/statuses";
import { formsOf } from "../../dnd5e/transformation";
import { documentAt } from "../../foundry/lookup";
import { DEATHS_DOOR_STATUS } from "../dying/state-machine";
import { cachedForScene } from "./cache";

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

/** Returns an unlinked actor's token, or else a selected one, or else the first on the viewed or the active scene. */
export function tokenOf(actor: Actor5e | null | undefined): Token5e | undefined {
  if (!actor || actor.token) return asToken(actor?.token);
  const tokenFor = (form: Actor5e): unknown => {
    const viewed = linkedTokensOn(canvas.scene, form);
    return viewed.find(({ object }) => object?.controlled) ?? viewed[0] ?? linkedTokensOn(game.scenes.active, form)[0];
  };
  return asToken(tokenFor(actor) ?? formsOf(actor).map(tokenFor).findLast(Boolean));
}

export const targetedTokens = (user: User.Implementation = game.user): Token5e[] =>
  [...user.targets].flatMap(({ document }) => asToken(document) ?? []);

/** Runs `work` with one token as this user's only target, and then restores their targets. */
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

/** Foundry shows an invisible token wherever token vision is off, so this checks the status too. */
export function isSeen(token: Token5e): boolean {
  if (token.isOwner) return true;
  if (token.hidden || !token.object?.isVisible) return false;
  return !token.actor?.statuses.has("invisible") || token.actor.hasPlayerOwner;
}

/** Returns 1 for friendly, -1 for hostile or secret, and 0 for neutral. */
const sideOf = (token: Token5e): number => Math.sign(token.disposition ?? 0);

export const areAllies = (a: Token5e, b: Token5e): boolean => a !== b && sideOf(a) * sideOf(b) > 0;

export const areEnemies = (a: Token5e, b: Token5e): boolean => sideOf(a) * sideOf(b) < 0;

/** dnd5e sets no status at 0 hit points, so this checks the number too. */
export function isUp(actor: Creature): boolean {
  const { value, max } = actor.system.attributes.hp;
  return canAct(actor) && (value > 0 || !max || actor.statuses.has(DEATHS_DOOR_STATUS));
}

/** A token that is dead, incapacitated, neutral or hidden threatens nobody. */
export function threatens(token: Token5e, other: Token5e): boolean {
  const actor = !token.hidden && areEnemies(token, other) ? creatureOf(token) : undefined;
  return !!actor && isUp(actor);
}

/** Returns the token that a creature hands an item to. An enemy that is still targeted from an attack does not count. */
export function allyGivenItemBy(actor: Actor5e | null): Token5e | undefined {
  const own = tokenOf(actor);
  const targets = targetedTokens();
  if (targets.some((target) => target.actor === actor)) return undefined;
  return targets.find((target) => (own ? !areEnemies(own, target) : target.actor?.hasPlayerOwner));
}
