import { GameEvent, Subscription } from "../../core/events";
import type { Actor5e } from "../../dnd5e/documents";
import type { HookArgs, HookName } from "../../foundry/hooks";

/** Creates an event that passes a hook's arguments on unchanged. */
export function hookEvent<Name extends HookName>(
  name: Name,
  subject?: GameEvent<HookArgs<Name>>["subject"],
): GameEvent<HookArgs<Name>> {
  const relay = (...args: HookArgs<Name>): void => event.emit(...args);
  const event = new GameEvent<HookArgs<Name>>(new Subscription((on) => on.hook(name, relay)), subject);
  return event;
}

/** Creates an event about one actor. `toData` collects the hook's arguments in one object. */
export function actorEvent<Name extends HookName, Data extends { actor: Actor5e }>(
  name: Name,
  toData: (...args: HookArgs<Name>) => Data,
): GameEvent<[data: Data]> {
  const relay = (...args: HookArgs<Name>): void => event.emit(toData(...args));
  const event = new GameEvent<[Data]>(new Subscription((on) => on.hook(name, relay)), ({ actor }) => actor);
  return event;
}
