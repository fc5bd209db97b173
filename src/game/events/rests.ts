// The steps of a rest of any type, on the client of the user who rests. A group's rest emits them for the group first.
import { notesFlag, type Note } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import type { RuleId } from "../../core/rules/rule";
import type { Actor5e, Message5e } from "../../dnd5e/documents";
import { hideOwnFlags, hooksOfRest, restTypes, type RestConfig, type RestResult } from "../../dnd5e/rests";
import { emitStoppable, type Stoppable } from "./refusals";

declare module "../../dnd5e/rests" {
  interface RestConfig {
    /**
     * The type that the user chose, if a rule has turned the rest into another type. The rest keeps that type's length.
     */
    askedAs?: string;
  }
}

export interface Rest {
  actor: Actor5e;
  config: RestConfig;
  /** Adds a note to the rest's card, by default under the listening rule's name. */
  note(text: string, rule?: RuleId): void;
}

/** Any rest that recovers long-rest uses counts as a long rest. */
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

/** Registers a choice that a rule adds to the dialog, so that it is kept when a refused rest is retried. */
export const addRestChoice = (key: keyof RestConfig): void => void choiceKeys.add(key);

/** Returns only the dialog's choices, so that it is safe to use on data that a player wrote. */
export const choicesIn = (config: object): Partial<RestConfig> =>
  Object.fromEntries(Object.entries(config).filter(([key, value]) => choiceKeys.has(key) && value !== undefined));

/** The notes for the card that dnd5e is about to post, by resting actor. */
const pendingNotes = new WeakMap<Actor5e, Note[]>();

function restFor(ruleId: RuleId, actor: Actor5e, config: RestConfig): Rest {
  const note = (text: string, rule = ruleId): void =>
    void pendingNotes.set(actor, [...(pendingNotes.get(actor) ?? []), { rule, text }]);
  return { actor, config, note };
}

/** Each rest's original configuration, before the rules and the dialog changed it. */
const originalConfigs = new WeakMap<RestConfig, RestConfig>();

function emitRestStep(event: GameEvent<[Rest & Stoppable]>, actor: Actor5e, config: RestConfig): boolean {
  const type = typeAskedFor(config);
  const retry = (): unknown =>
    actor.initiateRest({ request: config.request, ...originalConfigs.get(config), ...choicesIn(config), type });
  return emitStoppable(event, { actor, config, retry, action: () => ["rest", type] }, (rule, stoppable) => [
    { ...restFor(rule, actor, config), ...stoppable },
  ]);
}

function ask(actor: Actor5e, config: RestConfig): boolean {
  pendingNotes.delete(actor);
  originalConfigs.set(config, foundry.utils.deepClone(config));
  return emitRestStep(restSteps.asked, actor, config);
}

function confirm(actor: Actor5e, config: RestConfig): boolean {
  if (!emitRestStep(restSteps.confirmed, actor, config)) return false;
  restSteps.begun.emitEach((rule) => [restFor(rule, actor, config)]);
  return true;
}

const emitResult =
  (event: GameEvent<[Rest, RestResult]>) =>
  (actor: Actor5e, result: RestResult, config: RestConfig): void =>
    void event.emitEach((rule) => [restFor(rule, actor, config), result]);

function addToCard(message: Message5e): void {
  if (String(message.type) !== "rest") return;
  hideOwnFlags(message);
  const actor = message.getAssociatedActor();
  const notes = actor && pendingNotes.get(actor);
  if (notes) message.updateSource({ [notesFlag.path]: notes });
}

function emitGroupRest(group: Actor5e, results: Map<Actor5e, unknown>): void {
  const rested = [...results].filter(([, result]) => result).map(([actor]) => actor);
  restSteps.groupCompleted.emit(group, rested);
}

const subscription: Subscription = new Subscription(
  (on) => {
    // Rest Recovery cancels these hooks and finishes the rest itself, so the rules must run before it.
    const first = { first: true };
    for (const { before, after } of [...restTypes].map(hooksOfRest)) {
      on.hook(before, ask, first);
      on.hook(after, confirm, first);
    }
    on.hook("dnd5e.preRestCompleted", emitResult(restSteps.worked), first);
    on.hook("preCreateChatMessage", addToCard);
    on.hook("dnd5e.restCompleted", emitResult(restSteps.completed));
    on.hook("dnd5e.groupRestCompleted", emitGroupRest);
  },
  ["CONFIG.DND5E.restTypes.short", "CONFIG.DND5E.restTypes.long"],
);

/** These are emitted in this order, on the client that rests. */
export const restSteps = {
  /** Emitted before the dialog. */
  asked: new GameEvent<[rest: Rest & Stoppable]>(subscription),
  /** Emitted after the dialog, before anything is calculated. */
  confirmed: new GameEvent<[rest: Rest & Stoppable]>(subscription),
  /** Emitted if no rule has stopped the rest. */
  begun: new GameEvent<[rest: Rest]>(subscription),
  /** Emitted when the result is calculated but not stored. It is never emitted for a group. */
  worked: new GameEvent<[rest: Rest, result: RestResult]>(subscription),
  completed: new GameEvent<[rest: Rest, result: RestResult]>(subscription),
  /** `rested` has the members who rested at once. It is empty if they were sent a request. */
  groupCompleted: new GameEvent<[group: Actor5e, rested: Actor5e[]]>(subscription),
};
