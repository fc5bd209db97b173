// An optional rule whose trigger has no dialog and no roll card is offered to the creature's owners on a card.
import * as s from "../foundry/schema";
import { ApprovalCard } from "../core/cards/approval-card";
import type { Consequence } from "../core/consequences/consequence";
import { findRule, ruleName } from "../core/rules/rule";
import { type Creature, creatureAt, itemOf, type Message5e } from "../dnd5e/documents";
import { currentFormAt, originalOf } from "../dnd5e/transformation";
import { parseJSON } from "../foundry/flags";
import { gmIds, ownerIds } from "../foundry/messages";
import { refuse } from "../foundry/notify";
import { t } from "../foundry/text";
import { nameOf } from "../game/creatures/names";
import { tokenAt } from "../game/grid/tokens";
import { askForChoice, chosenNumber } from "./asking";
import { asksAboutChoice, firstUnmet, formulasOfClause } from "./conditions";
import type { Clause } from "./format";
import { captureValues } from "./formulas";
import { planReport, runningClauses, subjectOf } from "./planning";
import { reportSchema, type TriggerReport } from "./reports";
import { givenToEffects, triggerOfReport } from "./scope";
import { effectsText, labelWithCost } from "./sentence";

const offerSchema = s.object({
  rule: s.string(),
  revision: s.optional(s.string()),
  actor: s.string(),
  text: s.string(),
  label: s.string(),
  /** The trigger's report, as JSON. */
  report: s.string(),
  isAccepted: s.optional(s.boolean()),
});

type Offer = s.Infer<typeof offerSchema>;

const choiceSchema = s.object({ value: s.optional(s.number()), item: s.optional(s.string()) });

/** Only the newest offer of a rule to a creature is open, so that offers cannot be saved up. */
function isCurrent(offer: Offer, message: Message5e): boolean {
  const isLike = (other: Offer | undefined): boolean => other?.rule === offer.rule && other.actor === offer.actor;
  return (
    offer.revision === findRule(offer.rule)?.spec.revision &&
    offerCard.all().findLast((card) => isLike(offerCard.readTrusted(card))) === message
  );
}

async function accept(offer: Offer, input: unknown, consequence: Consequence): Promise<void> {
  const stored = parseJSON(offer.report);
  if (!reportSchema.isValid(stored) || !choiceSchema.isValid(input)) refuse("request.garbled");
  const clause = runningClauses.get(offer.rule)?.[stored.clause] ?? refuse("request.gone");
  const actor = currentFormAt(offer.actor) ?? refuse("request.gone");
  const tokens = stored.targets.flatMap((uuid) => tokenAt(uuid) ?? []);
  const item = clause.choice?.type === "feature" ? itemOf(actor, input.item) : undefined;
  const occasion = { actor, item, target: tokens[0], ...(clause.choice && chosenNumber(clause.choice, input.value)) };
  const textData = { rule: ruleName(offer.rule) };
  const conditions = (clause.if ?? []).filter((condition) => asksAboutChoice(condition, clause.choice));
  if (firstUnmet(conditions, occasion, offer.rule)) refuse("own.notNow", textData);
  const values = { ...captureValues(formulasOfClause(clause), occasion, offer.rule), ...stored.values };
  const report = { ...stored, values, item: item?.uuid ?? stored.item };
  const subject = subjectOf(report, actor, tokens, consequence, game.user);
  if (!(await planReport(report, clause, triggerOfReport(report, clause), subject))) refuse("own.noChange", textData);
}

const offerCard: ApprovalCard<Offer> = new ApprovalCard<Offer>({
  kind: "offer",
  schema: offerSchema,
  rule: ({ rule }) => rule,
  icon: "fa-scroll",
  template: "own-rules/offer",
  isOptional: true,
  isOpen: ({ isAccepted }) => !isAccepted,
  view: (offer, message) => ({
    ...offer,
    isOpen: !offer.isAccepted && isCurrent(offer, message) && currentFormAt(offer.actor)?.isOwner,
  }),
  decisions: {
    accept: {
      isOpenTo: (user, { actor }) => !!creatureAt(actor)?.testUserPermission(user, "OWNER"),
      async gather(_button, { rule, actor }) {
        const chosen = await askForChoice(
          rule,
          runningClauses.get(rule)?.[0]?.choice,
          currentFormAt(actor) ?? refuse("request.gone"),
        );
        return chosen ? { value: chosen.choice?.value, item: chosen.item?.id } : refuse("own.choice.cancelled");
      },
      async decide(offer, { input, consequence, message }) {
        if (!isCurrent(offer, message)) refuse("own.notNow", { rule: ruleName(offer.rule) });
        await accept(offer, input, consequence);
        return { ...offer, isAccepted: true };
      },
    },
  },
});

export async function postOffer(report: TriggerReport, clause: Clause, actor: Creature): Promise<void> {
  if (!game.users.activeGM) refuse("request.noGM");
  const { rule, isSecret } = report;
  const text = t("own.offer", {
    name: nameOf(actor, "owners"),
    effects: effectsText(clause.then, givenToEffects(clause)),
  });
  const revision = findRule(rule)?.spec.revision;
  const offer = {
    rule,
    revision,
    text,
    label: labelWithCost(clause, ruleName(rule)),
    actor: originalOf(actor).uuid,
    report: JSON.stringify(report),
  };
  await offerCard.post(offer, { summary: text, whisper: isSecret ? gmIds() : ownerIds(actor) });
}
