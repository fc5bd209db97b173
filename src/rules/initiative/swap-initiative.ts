import { planAnnouncement } from "../../core/cards/announcement";
import { ApprovalCard } from "../../core/cards/approval-card";
import { Consequence } from "../../core/consequences/consequence";
import { defineRequest, requireOwner } from "../../core/requests";
import { defineRule, type Rule } from "../../core/rules/rule";
import { stateOf } from "../../core/rules/runner";
import { bindActions, valueOf } from "../../foundry/actions";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { addControl, combatantRows } from "../../foundry/tracker";
import { hasFinishedTurn } from "../../foundry/turn-order";
import { moveInitiative } from "../../game/actions/initiative";
import { hasActed, trackTurns } from "../../game/combat/turn-record";
import { trackerRendered } from "../../game/events/renders";
import { addressOf, COMBATANT_FIELDS, combatantAt, combatantName, mayUse, rerenderTrackerOnStatus } from "./address";
import { initiativeSlots } from "./slots/rule";

const RULE = "swap-initiative";

const OPTIONS = {
  times: { type: "number", initial: 1, min: 1, max: 20 },
  anyRound: { type: "boolean", initial: true },
} as const;

const swapsFlag = new Flag("swaps", s.integer({ min: 0 }));
const rowTemplate = template("initiative/row-select");

function maySwap(combatant: Combatant5e): boolean {
  const { parent: combat, initiative, hidden, isDefeated } = combatant;
  const { times, anyRound } = swapInitiative.options;
  if (!combat || initiative === null || hidden || isDefeated || !mayUse(swapInitiative, combatant)) return false;
  const isInTime =
    (anyRound || combat.round <= 1) &&
    !hasActed(combatant) &&
    !(combat.started && hasFinishedTurn(combatant, combat.round));
  return isInTime && (swapsFlag.get(combatant) ?? 0) < times;
}

const arePartners = (first: Combatant5e, second: Combatant5e): boolean =>
  first.initiative !== second.initiative &&
  first.token?.disposition === second.token?.disposition &&
  maySwap(first) &&
  maySwap(second);

const pairFields = { ...COMBATANT_FIELDS, partner: s.string() };
type Pair = Record<keyof typeof pairFields, string>;

const partnerAt = ({ combat, partner }: Pair): Combatant5e | undefined => combatantAt({ combat, combatant: partner });

function requirePartners(pair: Pair): [Combatant5e, Combatant5e] {
  const [first, second] = [combatantAt(pair), partnerAt(pair)];
  return first && second && arePartners(first, second) ? [first, second] : refuse("swap-initiative.notNow");
}

const textFor = (key: string, [first, second]: [Combatant5e, Combatant5e]): string =>
  t(key, { name: combatantName(first), partner: combatantName(second) });

/** Returns the text that reports the swap. */
function planSwap(consequence: Consequence, pair: Pair): string {
  const both = requirePartners(pair);
  // The later one moves up first, so that a turn which the earlier one gives up passes to them.
  const inOrder = both.toSorted((a, b) => (a.initiative ?? 0) - (b.initiative ?? 0));
  const values = inOrder.map(({ initiative }) => initiative ?? 0).reverse();
  for (const [index, combatant] of inOrder.entries()) {
    moveInitiative(consequence, combatant, () => values[index] ?? 0);
    consequence.setFlag(combatant, swapsFlag, (swapsFlag.get(combatant) ?? 0) + 1);
  }
  return textFor("swap-initiative.done", both);
}

const proposalSchema = s.object({ ...pairFields, text: s.string(), isAccepted: s.optional(s.boolean()) });

const proposalCard = new ApprovalCard<s.Infer<typeof proposalSchema>>({
  kind: "swap",
  schema: proposalSchema,
  rule: RULE,
  icon: "fa-right-left",
  template: "own-rules/offer",
  isOptional: true,
  isOpen: ({ isAccepted }) => !isAccepted,
  view: (proposal) => ({
    text: proposal.text,
    label: t("swap-initiative.accept"),
    isOpen: !proposal.isAccepted && partnerAt(proposal)?.isOwner,
  }),
  decisions: {
    accept: {
      isOpenTo: (user, proposal) => !!partnerAt(proposal)?.testUserPermission(user, "OWNER"),
      decide: (proposal, { consequence }) => ({ ...proposal, text: planSwap(consequence, proposal), isAccepted: true }),
    },
  },
});

const requestSwap = defineRequest({
  rule: RULE,
  name: "swapInitiative",
  schema: s.object(pairFields),
  async run(pair, sender) {
    requireOwner(sender, combatantAt(pair));
    const both = requirePartners(pair);
    if (both[1].testUserPermission(sender, "OWNER")) {
      const consequence = new Consequence(RULE, { by: sender });
      return void (await planAnnouncement(consequence, planSwap(consequence, pair)).commit());
    }
    const [{ combat, combatant, partner }, text] = [pair, textFor("swap-initiative.proposal", both)];
    await proposalCard.post({ combat, combatant, partner, text }, { summary: text });
  },
});

function addSwapControls({ viewed: combat }: { viewed: Combat5e | null }, tracker: HTMLElement): void {
  for (const [combatant, controls] of combatantRows(combat, tracker)) {
    const partners =
      combatant.isOwner && maySwap(combatant) ? combat?.turns.filter((other) => arePartners(combatant, other)) : [];
    if (!partners?.length) continue;
    const others = partners.map((other) => ({
      id: other.id,
      label: `${combatantName(other, "me")} (${Math.round(other.initiative ?? 0)})`,
    }));
    const swap = async (select: HTMLElement): Promise<void> => {
      const partner = valueOf(select);
      Object.assign(select, { value: "" });
      if (partner) await requestSwap({ ...addressOf(combatant), partner });
    };
    const control = rowTemplate({ others, action: "swap", icon: "fa-right-left", label: t("swap-initiative.pick") });
    addControl(controls, markAsAdded(bindActions(control, { swap })));
  }
}

export const swapInitiative: Rule<typeof OPTIONS> = defineRule({
  id: RULE,
  order: 22,
  options: OPTIONS,
  appliesTo: "players",
  blockReason: () => (stateOf(initiativeSlots).on ? t("swap-initiative.withSlots") : undefined),
  start(on) {
    trackTurns(on);
    on(trackerRendered, addSwapControls);
    rerenderTrackerOnStatus(on);
  },
});
