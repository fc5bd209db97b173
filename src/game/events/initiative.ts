// Initiative, by every route: a sheet's dialog, the tracker's own die, or Roll All.
import { notesFlag, type Note } from "../../core/cards/notes";
import { GameEvent, Subscription, type Listenable } from "../../core/events";
import { isCreature, type Actor5e, type Creature, type Message5e } from "../../dnd5e/documents";
import { d20Of, isInitiative } from "../../dnd5e/rerolls";
import type { D20Roll, RollConfig } from "../../dnd5e/rolls";
import type { Combatant5e } from "../../foundry/combat";
import { beforeCreate, created, type DocumentEvent } from "./documents";

/** Foundry posts the card, so the notes wait for it here. */
const pendingNotes = new WeakMap<Actor5e, Note[]>();

function tellBuilding(actor: Actor5e, roll: RollConfig): void {
  const notes: Note[] = [];
  pendingNotes.set(actor, notes);
  if (isCreature(actor))
    initiativeBuilding.emitEach((rule) => [{ actor, roll, note: (text) => notes.push({ rule, text }) }]);
}

function addNotes(message: Message5e): void {
  const actor = isInitiative(message) ? message.getAssociatedActor() : undefined;
  const notes = actor && pendingNotes.get(actor);
  if (notes?.length) message.updateSource({ [notesFlag.path]: [...(notesFlag.get(message) ?? []), ...notes] });
}

/** On the roller's client, as the roll is put together. */
export const initiativeBuilding: GameEvent<
  [building: { actor: Creature; roll: RollConfig; note(text: string): void }]
> = new GameEvent(
  new Subscription((on) => {
    on.hook("dnd5e.preConfigureInitiative", tellBuilding);
    on(beforeCreate("ChatMessage").only("other", "check"), addNotes);
  }),
  ({ actor }) => actor,
);

/** The fight need not have begun. */
function combatantSpeaking({ speaker }: Message5e): Combatant5e | undefined {
  const isIts = ({ tokenId, actorId }: Combatant5e): boolean =>
    speaker.token ? tokenId === speaker.token : actorId === speaker.actor;
  return [game.combat, ...game.combats.contents.toReversed()]
    .map((combat) => combat?.combatants.find(isIts))
    .find(Boolean);
}

export interface RolledInitiative {
  actor: Creature;
  combatant: Combatant5e | undefined;
  roll: D20Roll;
  message: Message5e;
}

function initiativeOn(message: Message5e): RolledInitiative | undefined {
  const roll = isInitiative(message) ? d20Of(message) : undefined;
  const actor = roll && message.getAssociatedActor();
  return roll && isCreature(actor) ? { actor, roll, message, combatant: combatantSpeaking(message) } : undefined;
}

function initiativeGameEvent<Event extends DocumentEvent>(
  written: Listenable<[Message5e, Event]>,
): GameEvent<[rolled: RolledInitiative]> {
  const tell = (message: Message5e, { isMine }: DocumentEvent): void => {
    const rolled = isMine && initiativeOn(message);
    if (rolled) gameEvent.emit(rolled);
  };
  const gameEvent: GameEvent<[RolledInitiative]> = new GameEvent(
    new Subscription((on) => on(written, tell)),
    ({ actor }) => actor,
  );
  return gameEvent;
}

/** On the roller's client, as the card is about to be posted. Change it with `updateSource`. */
export const initiativePosting = initiativeGameEvent(beforeCreate("ChatMessage").only("other", "check"));

/** On the roller's client, once the result is in the tracker and its card is posted. */
export const initiativeRolled = initiativeGameEvent(created("ChatMessage").only("other", "check"));
