// Keeps timed effects consistent when a user deletes one, or removes the exhaustion that it gave.
import { Consequence } from "../../core/consequences/consequence";
import { Subscription } from "../../core/events";
import { enqueue } from "../../core/requests";
import { isCreature, type Actor5e, type Creature } from "../../dnd5e/documents";
import { EXHAUSTION_PATH } from "../../dnd5e/exhaustion";
import { currentFormOf } from "../../dnd5e/transformation";
import { read } from "../../foundry/lookup";
import { isByModule } from "../../foundry/module";
import { exhaustionOf } from "../creatures/exhaustion";
import { beforeUpdate, changed, deleted } from "../events/documents";
import { endTimedEffect, releaseTimedExhaustion, timedEffectsOf, timedFlag } from "./timed-effects";

/** The levels that this user is removing by hand. Those come off timed effects first, unlike those of a rest. */
const beingCured = new WeakMap<Actor5e, number>();

const timedLevelsOf = (actor: Creature): number =>
  timedEffectsOf(actor).reduce((sum, { exhaustion = 0 }) => sum + exhaustion, 0);

function releaseCured(actor: Creature): Promise<void> {
  const lost = timedLevelsOf(actor) - exhaustionOf(currentFormOf(actor));
  const consequence = new Consequence(undefined);
  releaseTimedExhaustion(consequence, actor, Math.max(lost, beingCured.get(actor) ?? 0));
  beingCured.delete(actor);
  return consequence.commit();
}

export const timedEffectEdits = new Subscription((on) => {
  on(deleted("ActiveEffect"), async (effect, { isMine, options }) => {
    const [actor, timed] = [effect.parent, timedFlag.get(effect)];
    if (!timed?.exhaustion || !isMine || isByModule(options) || !isCreature(actor)) return;
    await enqueue(() => {
      const consequence = new Consequence(timed.rule);
      endTimedEffect(consequence, actor, { ...timed, effect });
      return consequence.commit();
    });
  });
  on(beforeUpdate("Actor"), (actor, { changes, options }) => {
    const level = read(changes, EXHAUSTION_PATH);
    if (
      typeof level === "number" &&
      !options.isRest &&
      !isByModule(options) &&
      isCreature(actor) &&
      timedLevelsOf(actor)
    )
      beingCured.set(actor, exhaustionOf(actor) - level);
  });
  on(changed("ActiveEffect"), async ({ parent: actor, statuses }, { isMine }) => {
    if (isMine && statuses.has("exhaustion") && isCreature(actor) && timedLevelsOf(actor))
      await enqueue(() => releaseCured(actor));
  });
});
