// A button that a user presses: on the creature's sheet, or on the card of one of its d20 tests.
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
import type { Listening, Occasion, Trigger } from "../vocabulary";
import { occasionOfCard } from "./tests";

const ICON = "fa-scroll";

/** On a roll's card: the rules whose button has been pressed there. */
const pressedFlag = new Flag("pressed", s.list(s.string()));

async function press({ rule, isMet, fire, spentFor }: Listening, occasion: Occasion): Promise<void> {
  const [wasMet, spent] = [isMet(occasion), spentFor(occasion.actor)];
  // Even if it is not met, so that the GM can see why, and the rule's "otherwise" is done.
  await fire(occasion);
  if (spent) throw spentRefusal(rule.id, spent);
  if (!wasMet) refuse("own.notNow", { rule: ruleName(rule.id) });
}

/** A button that was spent for a turn or a fight comes back with no change to its actor. */
const barsFollowingCombats = new Subscription((on) =>
  on(combatChanged, (_combat, what) => what === "combat" && rerenderBars()),
);

const sheetButton: Trigger = {
  id: "sheet-button",
  gives: ["event", "target"],
  isButton: true,
  listen(on, listening) {
    const { rule, label, spentFor } = listening;
    on.retain(barsFollowingCombats);
    // Nothing draws the sheet again when a target changes, so the conditions are tried at the click.
    on(sheetBar, (actor, add) => {
      if (!rule.appliesTo(actor)) return;
      const spent = spentFor(actor);
      add({
        id: rule.id,
        icon: ICON,
        label: spent ? t("own.spentLabel", { label, when: t(`own.returns.${spent}`) }) : label,
        hint: summaryOf(rule),
        isSpent: !!spent,
        run: () => press(listening, { actor, targets: targetedTokens() }),
      });
    });
  },
};

/** Only a creature's latest test, since play has gone on from the others. */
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
  listen(on, listening) {
    const { rule, label, isMet } = listening;
    const run = async (message: Message5e): Promise<void> => {
      const occasion = occasionOn(message);
      const pressed = pressedFlag.get(message) ?? [];
      if (!occasion || pressed.includes(rule.id) || !isMet(occasion)) refuse("own.notNow", { rule: ruleName(rule.id) });
      await pressedFlag.set(message, [...pressed, rule.id]);
      try {
        await press(listening, occasion);
      } catch (error) {
        // It was marked first so that a reroll's card has the mark too.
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
