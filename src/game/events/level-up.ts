import { addNote } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import { isCharacter, type Actor5e, type Creature } from "../../dnd5e/documents";
import { HIT_POINT_ROLL, type HitPointStep } from "../../dnd5e/level-up";
import { read } from "../../foundry/lookup";
import { beforeUpdate, created, updated } from "./documents";
import { renderEvent } from "./renders";

export interface LevelUpRoll {
  actor: Actor5e;
  roll: { formula: string };
  note(text: string): void;
}

/** Emitted on the rolling client. A listener can change the formula for the hit points. */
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

const levelsOf = (item: object): number => Number(read(item, "system.levels")) || 0;

/** Runs on the client that raised a character's level, once for each new level. Its first class does not count. */
export const levelGained: GameEvent<[actor: Creature, level: number]> = new GameEvent(
  new Subscription((on) => {
    const levelsBefore = new WeakMap<object, number>();
    const emit = async (item: Item.Implementation, before: number | undefined): Promise<void> => {
      const { actor } = item;
      if (before === undefined || item.type !== "class" || !isCharacter(actor)) return;
      const level = actor.system.details.level ?? 0;
      const from = level - (levelsOf(item) - before);
      for (let next = from + 1; from > 0 && next <= level; next++) await levelGained.run(actor, next);
    };
    on(beforeUpdate("Item"), (item) => levelsBefore.set(item, levelsOf(item)));
    on(updated("Item"), (item, { isMine }) => isMine && emit(item, levelsBefore.get(item)));
    on(created("Item"), (item, { isMine }) => isMine && emit(item, 0));
  }),
);
