// Works out which statuses an actor will have once a consequence is committed.
import type { Consequence } from "../../core/consequences/consequence";
import { isExistenceWrite } from "../../core/consequences/writes/existence";
import type { Write } from "../../core/consequences/writes/kind";
import type { Target } from "../../dnd5e/documents";
import { hudEffectId, statusesIn, withIncludedStatuses } from "../../dnd5e/statuses";
import { isStatusWrite, statusWrite } from "./writes";

interface PlannedEffect {
  write: Write;
  id: string;
  exists: boolean;
  statuses: string[];
}

export function plannedEffects(consequence: Consequence, { uuid }: Target): PlannedEffect[] {
  return consequence.writes.flatMap((write): PlannedEffect | [] => {
    if (isStatusWrite(write) && write.actor === uuid)
      return { write, id: hudEffectId(write.id), exists: write.active, statuses: withIncludedStatuses(write.id) };
    if (!isExistenceWrite(write) || write.type !== "ActiveEffect" || write.parent !== uuid) return [];
    return { write, id: write.id, exists: write.exists, statuses: statusesIn(write.data) };
  });
}

export function willHaveStatus(consequence: Consequence, actor: Target, id: string): boolean {
  const planned = plannedEffects(consequence, actor).filter(({ statuses }) => statuses.includes(id));
  if (!planned.length) return actor.statuses.has(id);
  const stays = (effect: ActiveEffect.Implementation): boolean => !planned.some((each) => each.id === effect.id);
  return (
    planned.some(({ exists }) => exists) || actor.appliedEffects.some((each) => each.statuses.has(id) && stays(each))
  );
}

const plannedToggle = (consequence: Consequence, actor: Target, id: string): PlannedEffect | undefined =>
  plannedEffects(consequence, actor).find((effect) => effect.id === hudEffectId(id));

export const willHaveHudEffect = (consequence: Consequence, actor: Target, id: string): boolean =>
  plannedToggle(consequence, actor, id)?.exists ?? actor.effects.has(hudEffectId(id));

/** Toggles only the token HUD's effect for a status. Rules should use `addStatus` and `removeStatus` instead. */
export function toggleHudEffect(consequence: Consequence, actor: Target, id: string, active: boolean): void {
  if (willHaveHudEffect(consequence, actor, id) === active) return;
  const opposite = plannedToggle(consequence, actor, id);
  if (opposite) consequence.cancel(opposite.write);
  else consequence.write(statusWrite({ actor: actor.uuid, id, active }));
}
