// These triggers are buttons, on a creature's sheet or on the card of one of its d20 tests.
import { cardButtons } from "../../core/cards/buttons";
import { Subscription } from "../../core/events";
import { ruleName } from "../../core/rules/rule";
import { summaryOf } from "../../core/rules/text";
import type { Message5e } from "../../dnd5e/documents";
import { d20Of } from "../../dnd5e/rerolls";
import { Flag } from "../../foundry/flags";
import { messagesSpokenBy } from "../../foundry/message-index";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { combatChanged } from "../../game/combat/combats";
import { rollIsFinal } from "../../game/creatures/inspiration";
import { targetedTokens } from "../../game/grid/tokens";
import { rerenderBars, sheetBar } from "../../game/ui/sheet-bar";
import { spentRefusal } from "../counts";
import type { TriggerContext, Occasion, Trigger } from "../vocabulary";
import { occasionOfCard } from "./d20-tests";

const ICON = "fa-scroll";

/** The rules whose button has been pressed on this card. */
const pressedFlag = new Flag("pressed", s.list(s.string()));

async function press({ rule, isMet, fire, spentFor }: TriggerContext, occasion: Occasion): Promise<void> {
  const [wasMet, spent] = [isMet(occasion), spentFor(occasion.actor)];
  // The rule fires even if its conditions are not met, so that "else" runs and the GM can see why in the history.
  await fire(occasion);
  if (spent) throw spentRefusal(rule.id, spent);
  if (!wasMet) refuse("own.notNow", { rule: ruleName(rule.id) });
}

/** A button that was used up for a turn or a combat becomes available again without any change to its actor. */
const barsFollowingCombats = new Subscription((on) =>
  on(combatChanged, (_combat, what) => what === "combat" && rerenderBars()),
);

const sheetButton: Trigger = {
  id: "sheet-button",
  gives: ["event", "target"],
  isButton: true,
  listen(on, context) {
    const { rule, label, spentFor } = context;
    on.retain(barsFollowingCombats);
    // The sheet is not re-rendered when the target changes, so the conditions are tested on the click.
    on(sheetBar, (actor, add) => {
      if (!rule.appliesTo(actor)) return;
      const spent = spentFor(actor);
      add({
        id: rule.id,
        icon: ICON,
        label: spent ? t("own.spentLabel", { label, when: t(`own.returns.${spent}`) }) : label,
        hint: summaryOf(rule),
        isSpent: !!spent,
        run: () => press(context, { actor, targets: targetedTokens() }),
      });
    });
  },
};

/** Only a creature's latest test has buttons, because play has moved on from the earlier ones. */
function occasionOn(message: Message5e): Occasion | undefined {
  const occasion = message.isOwner ? occasionOfCard(message) : undefined;
  if (!occasion?.actor.isOwner || rollIsFinal.ask(message)) return undefined;
  const isTest = (other: Message5e): boolean => !!d20Of(other) && other.getAssociatedActor() === occasion.actor;
  return messagesSpokenBy(occasion.actor).findLast(isTest) === message
    ? { ...occasion, targets: [], chain: [] }
    : undefined;
}

const cardButton: Trigger = {
  id: "card-button",
  gives: ["event", "test", "result", "posted"],
  isButton: true,
  listen(on, context) {
    const { rule, label, isMet } = context;
    const run = async (message: Message5e): Promise<void> => {
      const occasion = occasionOn(message);
      const pressed = pressedFlag.get(message) ?? [];
      if (!occasion || pressed.includes(rule.id) || !isMet(occasion)) refuse("own.notNow", { rule: ruleName(rule.id) });
      await pressedFlag.set(message, [...pressed, rule.id]);
      try {
        await press(context, occasion);
      } catch (error) {
        // The flag was set first so that a reroll's card has it too, so it is removed again here.
        await pressedFlag.set(
          message,
          pressedFlag.get(message)?.filter((id) => id !== rule.id),
        );
        throw error;
      }
    };
    on(cardButtons, (message, add) => {
      const occasion = pressedFlag.get(message)?.includes(rule.id) ? undefined : occasionOn(message);
      if (occasion && isMet(occasion))
        add({ action: rule.id, icon: ICON, label, hint: summaryOf(rule), run: () => run(message) });
    });
  },
};

export const BUTTON_TRIGGERS = [sheetButton, cardButton];
