// These triggers are buttons, on a creature's sheet or on the card of one of its d20 tests.
import { cardButtons } from "../../core/cards/buttons";
import { Subscription } from "../../core/events";
import { ruleName, type On, type Rule } from "../../core/rules/rule";
import type { Message5e } from "../../dnd5e/documents";
import { d20Of } from "../../dnd5e/rerolls";
import { messagesSpokenBy } from "../../foundry/message-index";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { combatChanged } from "../../game/combat/combats";
import { rollIsFinal } from "../../game/creatures/inspiration";
import type { D20Kind } from "../../game/events/d20";
import { targetedTokens } from "../../game/grid/tokens";
import { rerenderBars, sheetBar } from "../../game/ui/sheet-bar";
import { askForChoice } from "../asking";
import { spentRefusal } from "../counts";
import { labelWithCost } from "../sentence";
import { effectsOfClause, type Given, type Occasion, type Trigger, type TriggerContext } from "../vocabulary";
import { pressedFlag } from "./posting";
import { occasionOfCard } from "./test-occasions";

const ICON = "fa-scroll";

const hintOf = ({ spec, options }: Rule): string | undefined => spec.text?.describe(options).summary;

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
        hint: hintOf(rule),
        isSpent: !!spent,
        async run() {
          const targets = targetedTokens();
          const chosen = context.spentFor(actor) ? {} : await askForChoice(rule.id, context.clause.choice, actor);
          if (chosen) await press(context, { ...chosen, actor, targets });
        },
      });
    });
  },
};

/** Only a creature's latest test has buttons, because play has moved on from the earlier ones. */
function occasionOn(message: Message5e, keepsDice: boolean): Occasion | undefined {
  const occasion = message.isOwner ? occasionOfCard(message) : undefined;
  if (!occasion?.actor.isOwner || rollIsFinal.ask(message, { keepsDice })) return undefined;
  const isTest = (other: Message5e): boolean => !!d20Of(other) && other.getAssociatedActor() === occasion.actor;
  return messagesSpokenBy(occasion.actor).findLast(isTest) === message ? { ...occasion, chain: [] } : undefined;
}

/** Adds a rule's button to the cards of these kinds of test. Without `kinds`, it is on all, and the rule has no target. */
export function listenOnCards(on: On, context: TriggerContext, kinds?: D20Kind[]): void {
  const { rule, clause, label, isMet, blockReasonFor } = context;
  const own = effectsOfClause(clause);
  const keepsDice = own.some(({ resultStep }) => resultStep) && !own.some(({ follow }) => follow);
  const occasionFor = (message: Message5e): Occasion | undefined => {
    const occasion = pressedFlag.get(message)?.includes(rule.id) ? undefined : occasionOn(message, keepsDice);
    if (!occasion || kinds?.every((kind) => kind !== occasion.test?.kind)) return undefined;
    const seen = kinds ? occasion : { ...occasion, targets: [] };
    // An optional rule is only offered while its cost can be paid.
    return isMet(seen) && !(clause.optional && !clause.choice && blockReasonFor(seen)) ? seen : undefined;
  };
  const requireOccasion = (message: Message5e): Occasion =>
    occasionFor(message) ?? refuse("own.notNow", { rule: ruleName(rule.id) });
  const run = async (message: Message5e): Promise<void> => {
    const chosen = await askForChoice(rule.id, clause.choice, requireOccasion(message).actor);
    if (!chosen) return;
    const occasion = { ...requireOccasion(message), ...chosen };
    await pressedFlag.set(message, [...(pressedFlag.get(message) ?? []), rule.id]);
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
  const text = clause.optional ? labelWithCost(clause, label) : label;
  on(cardButtons, (message, add) => {
    if (occasionFor(message))
      add({ action: rule.id, icon: ICON, label: text, hint: hintOf(rule), run: () => run(message) });
  });
}

export const GIVEN_ON_CARD: Given[] = ["event", "test", "result", "posted", "outcome", "margin"];

export const BUTTON_TRIGGERS: Trigger[] = [
  sheetButton,
  { id: "card-button", gives: GIVEN_ON_CARD, isButton: true, listen: listenOnCards },
];
