// The steps of a rest, of any type, on the client of whoever rests. For a group they come for the group first.
import { notesFlag, type Note } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import type { RuleId } from "../../core/rules/rule";
import type { Actor5e, Message5e } from "../../dnd5e/documents";
import { hideOwnFlags, hooksOfRest, restTypes, type RestConfig, type RestResult } from "../../dnd5e/rests";
import { emitStoppable, type Stoppable } from "./refusals";

declare module "../../dnd5e/rests" {
  interface RestConfig {
    /** The type that was asked for, once a rule has turned the rest into another. It lasts as long as that one. */
    askedAs?: string;
  }
}

export interface Rest {
  actor: Actor5e;
  config: RestConfig;
  /** Says on the rest's card what this rule, or the one named, did. */
  note(text: string, rule?: RuleId): void;
}

/** Any rest that restores what a long one does counts as one. */
export const isLongRest = ({ type }: Pick<RestConfig, "type">): boolean =>
  type === "long" || !!CONFIG.DND5E.restTypes[type]?.recoverPeriods?.includes("lr");

export const typeAskedFor = ({ askedAs, type }: RestConfig): string => askedAs ?? type;

const choiceKeys = new Set<string>([
  "houseAnswers",
  "autoHD",
  "autoRest",
  "targets",
  "newDay",
  "recoverTemp",
  "recoverTempMax",
]);

/** Call at the top level of a file, for a choice that a rule adds to the dialog: it then outlasts a refusal. */
export const addRestChoice = (key: keyof RestConfig): void => void choiceKeys.add(key);

/** What was chosen in the dialog and nothing else, so that it can be taken from a card that a player wrote. */
export const choicesIn = (config: object): Partial<RestConfig> =>
  Object.fromEntries(Object.entries(config).filter(([key, value]) => choiceKeys.has(key) && value !== undefined));

/** Notes for the card that the system is about to post, by the resting actor. */
const pendingNotes = new WeakMap<Actor5e, Note[]>();

function restFor(listener: RuleId, actor: Actor5e, config: RestConfig): Rest {
  const note = (text: string, rule = listener): void =>
    void pendingNotes.set(actor, [...(pendingNotes.get(actor) ?? []), { rule, text }]);
  return { actor, config, note };
}

/** Each rest's configuration as its caller gave it, before the rules and the dialog changed it. */
const asCalled = new WeakMap<RestConfig, RestConfig>();

function mayGoOn(gameEvent: GameEvent<[Rest & Stoppable]>, actor: Actor5e, config: RestConfig): boolean {
  const type = typeAskedFor(config);
  const again = (): unknown =>
    actor.initiateRest({ request: config.request, ...asCalled.get(config), ...choicesIn(config), type });
  return emitStoppable(gameEvent, { actor, config, again, action: () => ["rest", type] }, (rule, stoppable) => [
    { ...restFor(rule, actor, config), ...stoppable },
  ]);
}

function ask(actor: Actor5e, config: RestConfig): boolean {
  pendingNotes.delete(actor);
  asCalled.set(config, foundry.utils.deepClone(config));
  return mayGoOn(restSteps.asked, actor, config);
}

function confirm(actor: Actor5e, config: RestConfig): boolean {
  if (!mayGoOn(restSteps.confirmed, actor, config)) return false;
  restSteps.begun.emitEach((rule) => [restFor(rule, actor, config)]);
  return true;
}

const tellResult =
  (gameEvent: GameEvent<[Rest, RestResult]>) =>
  (actor: Actor5e, result: RestResult, config: RestConfig): void =>
    void gameEvent.emitEach((rule) => [restFor(rule, actor, config), result]);

function finishCard(message: Message5e): void {
  if (String(message.type) !== "rest") return;
  hideOwnFlags(message);
  const actor = message.getAssociatedActor();
  const notes = actor && pendingNotes.get(actor);
  if (notes) message.updateSource({ [notesFlag.path]: notes });
}

function tellGroupRest(group: Actor5e, results: Map<Actor5e, unknown>): void {
  const rested = [...results].filter(([, result]) => result).map(([actor]) => actor);
  restSteps.groupCompleted.emit(group, rested);
}

const source: Subscription = new Subscription(
  (on) => {
    // Rest Recovery ends these hooks and finishes the rest by itself.
    const first = { first: true };
    for (const { before, after } of [...restTypes].map(hooksOfRest)) {
      on.hook(before, ask, first);
      on.hook(after, confirm, first);
    }
    on.hook("dnd5e.preRestCompleted", tellResult(restSteps.worked), first);
    on.hook("preCreateChatMessage", finishCard);
    on.hook("dnd5e.restCompleted", tellResult(restSteps.completed));
    on.hook("dnd5e.groupRestCompleted", tellGroupRest);
  },
  ["CONFIG.DND5E.restTypes.short", "CONFIG.DND5E.restTypes.long"],
);

export const restSteps = {
  /** Before the dialog. */
  asked: new GameEvent<[rest: Rest & Stoppable]>(source),
  /** After the dialog, before anything is worked out. */
  confirmed: new GameEvent<[rest: Rest & Stoppable]>(source),
  /** No rule has stopped it. */
  begun: new GameEvent<[rest: Rest]>(source),
  /** The result is worked out but not stored. Never for a group. */
  worked: new GameEvent<[rest: Rest, result: RestResult]>(source),
  completed: new GameEvent<[rest: Rest, result: RestResult]>(source),
  /** With those who rested at once; none if they were sent a request. */
  groupCompleted: new GameEvent<[group: Actor5e, rested: Actor5e[]]>(source),
};
