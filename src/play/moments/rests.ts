// The steps of a rest, of any type, on the client of whoever rests. For a group they come for the group first.
import type { Actor5e, Message5e } from "../../dnd5e/documents";
import { hideOwnFlags, type RestConfig, type RestResult } from "../../dnd5e/rests";
import { notify } from "../../foundry/notify";
import { Moment, Source } from "../../rulebook/moment";
import type { RuleId } from "../../rulebook/rule";
import { notesFlag, type Note } from "../cards/notes";

declare module "../../dnd5e/rests" {
  interface RestConfig {
    /** Set on the short rest that a run of breathers completes. */
    afterBreathers?: boolean;
  }
}

export interface Rest {
  actor: Actor5e;
  config: RestConfig;
  /** Says on the rest's card what this rule, or the one named, did. */
  note(text: string, rule?: RuleId): void;
}

const TYPES = ["breather", "short", "long", "full"] as const;

/** A full rest counts as a long one for every other rule. */
export const isLongRest = ({ type }: Pick<RestConfig, "type">): boolean => type === "long" || type === "full";

/** Notes for the card that the system is about to post, by the resting actor. */
const pendingNotes = new WeakMap<Actor5e, Note[]>();

function announce<More extends unknown[]>(
  moment: Moment<[Rest, ...More]>,
  actor: Actor5e,
  config: RestConfig,
  ...more: More
): boolean {
  return moment.emitEach((listener) => {
    const note = (text: string, rule = listener): void =>
      void pendingNotes.set(actor, [...(pendingNotes.get(actor) ?? []), { rule, text }]);
    return [{ actor, config, note }, ...more];
  });
}

function finishCard(message: Message5e): void {
  if (String(message.type) !== "rest") return;
  hideOwnFlags(message);
  const actor = message.getAssociatedActor();
  const notes = actor && pendingNotes.get(actor);
  if (notes) message.updateSource({ [notesFlag.path]: notes });
}

const source = new Source(
  ({ hook: listen }) => {
    // Rest Recovery ends these hooks and finishes the rest by itself.
    const hook: typeof listen = (name, listener) => listen(name, listener, { first: true });
    for (const type of TYPES) {
      hook(`dnd5e.pre${type.capitalize() as Capitalize<typeof type>}Rest`, (actor: Actor5e, config: RestConfig) => {
        pendingNotes.delete(actor);
        return announce(restSteps.asked, actor, config);
      });
      hook(`dnd5e.${type}Rest`, (actor: Actor5e, config: RestConfig) => announce(restSteps.confirmed, actor, config));
    }
    hook("dnd5e.preRestCompleted", (actor: Actor5e, result: RestResult, config: RestConfig) =>
      announce(restSteps.worked, actor, config, result),
    );
    listen("preCreateChatMessage", finishCard);
    listen("dnd5e.restCompleted", (actor: Actor5e, result: RestResult, config: RestConfig) =>
      announce(restSteps.completed, actor, config, result),
    );
  },
  ["CONFIG.Actor.documentClass.prototype.initiateRest", "CONFIG.DND5E.restTypes.short", "CONFIG.DND5E.restTypes.long"],
);

export const restSteps = {
  /** Before the dialog. Return `refuseRest(…)` to stop it. */
  asked: new Moment<[rest: Rest]>(source),
  /** After the dialog, before anything is worked out. */
  confirmed: new Moment<[rest: Rest]>(source),
  /** The result is worked out but not stored. Never for a group. */
  worked: new Moment<[rest: Rest, result: RestResult]>(source),
  completed: new Moment<[rest: Rest, result: RestResult]>(source),
};

export function refuseRest(reason: string): false {
  notify("warn", reason);
  return false;
}
