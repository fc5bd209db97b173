// A button that a user presses: on the creature's sheet, or on the card of one of its d20 tests.
import { isCreature, type Message5e } from "../../dnd5e/documents";
import { d20Of, isInitiative } from "../../dnd5e/rerolls";
import { testOn } from "../../dnd5e/tests";
import { Flag } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { recentMessages } from "../../foundry/recent-messages";
import * as s from "../../foundry/schema";
import { cardOffers } from "../../play/cards/offers";
import { rollIsFinal } from "../../play/creatures/inspiration";
import { sheetBar } from "../../play/interface/sheet-bar";
import { targetedTokens } from "../../play/space";
import { ruleName } from "../../rulebook/rule";
import { summaryOf } from "../../rulebook/wording";
import type { Listening, Occasion, Trigger } from "../vocabulary";

const ICON = "fa-scroll";

/** On a roll's card: the rules whose button has been pressed there. */
const pressedFlag = new Flag("pressed", s.list(s.string()));

async function press({ rule, isMet, fire }: Listening, occasion: Occasion): Promise<void> {
  const wasMet = isMet(occasion);
  // Even if it is not met, so that the GM can see why, and the rule's "otherwise" is done.
  await fire(occasion);
  if (!wasMet) refuse("own.notNow", { rule: ruleName(rule.id) });
}

const sheetButton: Trigger = {
  id: "sheet-button",
  gives: ["event", "target"],
  isButton: true,
  listen(on, listening) {
    const { rule, label } = listening;
    // Nothing draws the sheet again when a turn or a target changes, so the conditions are tried at the click.
    on(sheetBar, (actor, add) => {
      const run = (): Promise<void> => press(listening, { actor, targets: targetedTokens() });
      if (rule.appliesTo(actor)) add({ id: rule.id, icon: ICON, label, hint: summaryOf(rule), run });
    });
  },
};

/** Only a creature's latest test, since play has gone on from the others. */
function occasionOn(message: Message5e): Occasion | undefined {
  const result = d20Of(message);
  const actor = result && message.getAssociatedActor();
  if (!result || !isCreature(actor) || !actor.isOwner || !message.isOwner || isInitiative(message)) return undefined;
  if (rollIsFinal.ask(message)) return undefined;
  const isTest = (other: Message5e): boolean => !!d20Of(other) && other.getAssociatedActor() === actor;
  if (recentMessages().findLast(isTest) !== message) return undefined;
  const activity = message.getAssociatedActivity();
  const isSecret = message.whisper.length > 0;
  return { actor, result, activity, isSecret, item: activity?.item, test: testOn(message), card: async () => message };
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
      await press(listening, occasion);
    };
    on(cardOffers, (message, add) => {
      const occasion = pressedFlag.get(message)?.includes(rule.id) ? undefined : occasionOn(message);
      if (occasion && isMet(occasion))
        add({ action: rule.id, icon: ICON, label, hint: summaryOf(rule), run: () => run(message) });
    });
  },
};

export const BUTTON_TRIGGERS = [sheetButton, cardButton];
