// Reports damage or healing that a rule has changed. Undo applies the difference.
import * as s from "../foundry/schema";
import { Consequence } from "../core/consequences/consequence";
import { defineWrite } from "../core/consequences/writes/kind";
import { HP_PATH, TEMP_HP_PATH } from "../dnd5e/death";
import { creatureAt } from "../dnd5e/documents";
import { currentFormAt, originalOf } from "../dnd5e/transformation";
import { refuse } from "../foundry/notify";
import { t } from "../foundry/text";
import { nameAndAudienceOf } from "../game/creatures/names";
import type { TriggerReport } from "./reports";
import type { Planning } from "./vocabulary";

/** `amount` is the hit points that the change has saved the creature, or as a negative number has cost it. */
const schema = s.object({ kind: s.string(), actor: s.string(), amount: s.number() });

const adjustedWrite = defineWrite<s.Infer<typeof schema>>("adjustedHitPoints", {
  schema,
  // The hit points were stored with the change already.
  apply: async () => undefined,
  progress: () => "applied",
  isAllowedFor: ({ actor }, user) => creatureAt(actor)?.testUserPermission(user, "OWNER") ?? true,
  inverse({ actor: uuid, amount }) {
    const actor = currentFormAt(uuid) ?? refuse("undo.gone");
    const { value, temp } = actor.system.attributes.hp;
    if (amount > 0 && !value) refuse("undo.changed", { name: actor.name });
    const consequence = new Consequence(undefined);
    const fromTemp = Math.clamp(amount, 0, temp ?? 0);
    // This is a plain update, so the dying rules handle a drop to 0 as they do for a typed one.
    if (fromTemp) consequence.add(actor, TEMP_HP_PATH, -fromTemp);
    consequence.add(actor, HP_PATH, fromTemp - amount, { max: actor.system.attributes.hp.effectiveMax });
    return [...consequence.writes];
  },
});

export function planAdjusted(
  { kind, from, to, undoBy }: NonNullable<TriggerReport["adjusted"]>,
  { actor, consequence, say }: Pick<Planning, "actor" | "consequence" | "say">,
): void {
  // The line would reveal a monster's resistances, and perhaps its AC.
  say(t(`own.done.adjusted.${kind}`, { from, to, name: nameAndAudienceOf(actor).name }), !actor.hasPlayerOwner);
  // If the change led to a fall or came from a rule, undoing that restores all of the hit points.
  if (consequence.cause.follows) consequence.cause.isPart = true;
  else if (undoBy) consequence.write(adjustedWrite({ actor: originalOf(actor).uuid, amount: undoBy }));
}
