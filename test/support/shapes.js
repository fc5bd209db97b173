// Changing shape through the system's own Transform.
import { gm } from "./table.js";

/** A player needs the system's setting, and Foundry's permission to make the second actor or the new token. */
async function allow(seat) {
  if (seat.game.user.isGM) return;
  const everyone = [1, 2, 3, 4];
  const granted = { ACTOR_CREATE: everyone, TOKEN_CREATE: everyone, TOKEN_DELETE: everyone };
  await gm.game.settings.set("dnd5e", "allowPolymorphing", true);
  await gm.do(
    gm.game.settings.set("core", "permissions", { ...gm.game.settings.get("core", "permissions"), ...granted }),
  );
}

/**
 * Turns an actor, or a token's actor, into a beast given as data. With `keepHP` it keeps its own hit points, as in 2024;
 * without, it has the beast's, as in 2014. Returns the seat's copy of the actor that it has become.
 */
export async function transform(seat, who, beastData, { keepHP = false, tempHP = 0 } = {}) {
  await allow(seat);
  const actor = seat.actor(who);
  const beast = new seat.scope.Actor.implementation(seat.scope.structuredClone(beastData));
  const settings = new seat.dnd5e.dataModels.settings.TransformationSetting(
    seat.scope.structuredClone({
      keep: ["class", "feats", "mental", ...(keepHP ? ["hp", "tempHP"] : [])],
      tempFormula: tempHP ? String(tempHP) : "",
    }),
  );
  await seat.do(actor.transformInto(beast, settings, { renderSheet: false }));
  if (actor.isToken) return actor;
  return seat.game.actors.contents.findLast(({ flags }) => flags.dnd5e?.previousActorIds?.at(-1) === actor.id);
}

/** Ends the shape that an actor, or a token's actor, is. Returns the seat's copy of the original. An unlinked token is replaced. */
export async function revert(seat, who) {
  await allow(seat);
  const original = await seat.do(seat.actor(who).revertOriginalForm({ renderSheet: false }));
  return original && seat.actor(original);
}
