// Triggers for using an item or a spell, and for having one used on a creature.
import type { On } from "../../core/rules/rule";
import { consumableType } from "../../dnd5e/consumables";
import { type Creature, isCreature, type Item5e } from "../../dnd5e/documents";
import {
  afterUse,
  beforeConsumption,
  beforeItemCard,
  beforeUse,
  type Use,
  type WithNotes,
} from "../../game/events/activities";
import type { Stoppable } from "../../game/events/refusals";
import { allyGivenItemBy, creatureOf, targetedTokens, tokenOf } from "../../game/grid/tokens";
import { stopsUse } from "../effects/roll-requests";
import type { Occasion, Trigger, TriggerContext } from "../vocabulary";
import { Callbacks } from "./callbacks";
import { postingCallbacks } from "./posting";

/** Returns the creatures that one use is about, each with its own targets. */
type Subjects = (actor: Creature, item: Item5e) => Pick<Occasion, "actor" | "targets">[];

function listenToUses(on: On, { clause, fire, dependsOn }: TriggerContext, subjectsOf: Subjects): void {
  // The key is the use's clone of its item, because dnd5e replaces the activity when it scales it.
  const afterDialog = new Callbacks<[Use & Stoppable]>();
  const notes = new Callbacks<[WithNotes]>();
  const callbacks = new Callbacks();
  const fireFor = (use: Use & Stoppable): void => {
    const { activity, refuse } = use;
    const { actor, item } = activity;
    const note = (text: string): void => notes.for(item)((card) => card.note(text));
    const changeUse = (change: (use: Use) => void): void => {
      change(use);
      afterDialog.for(item)(change);
    };
    for (const subject of isCreature(actor) ? subjectsOf(actor, item) : [])
      void fire({ ...subject, item, activity, note, refuse, changeUse, costKey: item, whenDone: callbacks.for(item) });
  };
  on.retain(postingCallbacks);
  // A rule that depends on the spell's level waits, because the slot is chosen in the dialog.
  on(beforeUse, (use) => (dependsOn("item.level") ? afterDialog.for(use.activity.item)(fireFor) : fireFor(use)));
  on(beforeConsumption, (use) => afterDialog.run(use.activity.item, use));
  on(beforeItemCard, (card) => {
    notes.run(card.item, card);
    callbacks.storeOn(card.item, card.message);
  });
  on(afterUse, ({ activity: { item }, card, skipRolls }) => {
    if (callbacks.reportsFor(item).some(({ branch }) => branch && stopsUse(clause[branch]))) skipRolls();
    return callbacks.run(item, async () => card);
  });
}

/** An item that has no target is used on its user. A potion is drunk by one creature. */
const recipientsOfUse: Subjects = (user, item) => {
  const aimedAt = consumableType(item) === "potion" ? [allyGivenItemBy(user) ?? []].flat() : targetedTokens();
  const targets = [tokenOf(user) ?? []].flat();
  return (aimedAt.length ? aimedAt.flatMap((token) => creatureOf(token) ?? []) : [user]).map((actor) => ({
    actor,
    targets,
  }));
};

export const ITEM_TRIGGERS: Trigger[] = [
  {
    id: "uses-item",
    gives: ["event", "card", "target", "item", "use", "usage", "stoppable"],
    listen: (on, context) => listenToUses(on, context, (actor) => [{ actor, targets: targetedTokens() }]),
  },
  {
    id: "targeted-by-item",
    gives: ["event", "card", "target", "item", "stoppable"],
    isAboutTarget: true,
    listen: (on, context) => listenToUses(on, context, recipientsOfUse),
  },
];
