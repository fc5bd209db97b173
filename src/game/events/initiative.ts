import { notesFlag, type Note } from "../../core/cards/notes";
import { GameEvent, Subscription, type Listenable } from "../../core/events";
import { isCreature, type Actor5e, type Creature, type Message5e } from "../../dnd5e/documents";
import { d20Of, isInitiative } from "../../dnd5e/rerolls";
import type { D20Roll, RollConfig } from "../../dnd5e/rolls";
import type { Combatant5e } from "../../foundry/combat";
import { beforeCreate, created, type DocumentEvent } from "./documents";

/** An initiative message has no kind on dnd5e 5.3, and is a check on 6. */
const INITIATIVE_KINDS = ["other", "check"];

/** Foundry creates the initiative message itself, so the notes are kept here until it does. */
const pendingNotes = new WeakMap<Actor5e, Note[]>();

function emitBuilding(actor: Actor5e, roll: RollConfig): void {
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

/** Emitted on the rolling client while an initiative roll is built, whether from a sheet, the tracker or Roll All. */
export const initiativeBuilding: GameEvent<
  [building: { actor: Creature; roll: RollConfig; note(text: string): void }]
> = new GameEvent(
  new Subscription((on) => {
    on.hook("dnd5e.preConfigureInitiative", emitBuilding);
    on(beforeCreate("ChatMessage").only(...INITIATIVE_KINDS), addNotes);
  }),
  ({ actor }) => actor,
);

/** This also finds a combatant in a combat that has not started. */
function combatantOfSpeaker({ speaker }: Message5e): Combatant5e | undefined {
  const isSpeaker = ({ tokenId, actorId }: Combatant5e): boolean =>
    speaker.token ? tokenId === speaker.token : actorId === speaker.actor;
  return [game.combat, ...game.combats.contents.toReversed()]
    .map((combat) => combat?.combatants.find(isSpeaker))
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
  return roll && isCreature(actor) ? { actor, roll, message, combatant: combatantOfSpeaker(message) } : undefined;
}

function initiativeGameEvent<Event extends DocumentEvent>(
  messageEvent: Listenable<[Message5e, Event]>,
): GameEvent<[rolled: RolledInitiative]> {
  const emit = (message: Message5e, { isMine }: DocumentEvent): void => {
    const rolled = isMine && initiativeOn(message);
    if (rolled) event.emit(rolled);
  };
  const event: GameEvent<[RolledInitiative]> = new GameEvent(
    new Subscription((on) => on(messageEvent, emit)),
    ({ actor }) => actor,
  );
  return event;
}

/** Emitted on the rolling client before the message is created. Change it with `updateSource`. */
export const initiativePosting = initiativeGameEvent(beforeCreate("ChatMessage").only(...INITIATIVE_KINDS));

/** Emitted on the rolling client once the result is in the tracker and its message is posted. */
export const initiativeRolled = initiativeGameEvent(created("ChatMessage").only(...INITIATIVE_KINDS));
