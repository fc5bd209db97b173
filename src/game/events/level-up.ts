import { addNote } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import type { Actor5e } from "../../dnd5e/documents";
import { HIT_POINT_ROLL, type HitPointStep } from "../../dnd5e/level-up";
import { renderEvent } from "./renders";

export interface LevelUpRoll {
  actor: Actor5e;
  roll: { formula: string };
  note(text: string): void;
}

export const beforeLevelUpRoll: GameEvent<[roll: LevelUpRoll]> = new GameEvent(
  new Subscription(
    (on) =>
      on.hook("dnd5e.preRollClassHitPoints", (actor, _item, roll, data) => {
        beforeLevelUpRoll.emitEach((rule) => [{ actor, roll, note: (text) => addNote({ data }, { rule, text }) }]);
      }),
    [HIT_POINT_ROLL],
  ),
  ({ actor }) => actor,
);

export const hitPointStepRendered = renderEvent<HitPointStep>("renderHitPointsFlow");
