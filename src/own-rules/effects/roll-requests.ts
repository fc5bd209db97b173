import { cardRendered } from "../../core/cards/card";
import { renderNotes } from "../../core/cards/notes";
import { Subscription } from "../../core/events";
import { enqueue } from "../../core/requests";
import { runGuarded } from "../../core/rules/errors";
import { findRule, ruleName, type On } from "../../core/rules/rule";
import { describeTest, type Test } from "../../dnd5e/d20-tests";
import { isCreature, itemAt, targetAt, type Creature, type Item5e } from "../../dnd5e/documents";
import { concentrationOn } from "../../dnd5e/effects";
import { shownNameOf } from "../../dnd5e/magic-items";
import { bodyOf, itemOfCard } from "../../dnd5e/messages";
import { castingAbility, removeUsageControls } from "../../dnd5e/spell-use";
import { currentFormAt, currentFormOf, originalOf } from "../../dnd5e/transformation";
import { Flag, type Flagged } from "../../foundry/flags";
import { rerenderMessage } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { combatantOf } from "../../game/combat/combats";
import { audienceOf, nameAndAudienceOf } from "../../game/creatures/names";
import { changed } from "../../game/events/documents";
import { passes } from "../../game/rolls/answers";
import { RollRequestType } from "../../game/rolls/roll-requests";
import { labelsFromStrings } from "../choices";
import { capturedValuesSchema, revealsSecret, usesTargetData } from "../formulas";
import { planEffects, runningClauses } from "../planning";
import { formulaText } from "../sentence";
import { defineEffect, everyEffect, type EffectData } from "../vocabulary";
import { amountsFor, RECIPIENT_FIELD } from "./recipients";

/** A check with the spellcasting ability, or with Intelligence if the creature has none. */
const CASTING_CHECK = "check:spellcasting";

/** A choice is "save:con", "check:str", "skill:per" or just "d20". */
function testOf(choice: string, actor?: Creature, item?: Item5e): Test {
  const [kind, id = ""] = choice.split(":");
  if (choice === CASTING_CHECK)
    return { kind: "check", ability: castingAbility(actor, item?.actor === actor ? item : undefined) ?? "int" };
  if (kind === "skill") return { kind, skill: id };
  return kind === "save" || kind === "check" ? { kind, ability: id } : { kind: "die", formula: "1d20" };
}

function tests(): Record<string, string> {
  const { abilities, skills } = CONFIG.DND5E;
  const choices = [
    ...["save", "check"].flatMap((kind) => Object.keys(abilities).map((id) => `${kind}:${id}`)),
    ...Object.keys(skills).map((id) => `skill:${id}`),
    "d20",
  ];
  const labels = Object.fromEntries(choices.map((choice) => [choice, describeTest(testOf(choice))]));
  return { ...labels, [CASTING_CHECK]: t("own.castingCheck") };
}

const PLAIN_DICE: Record<string, string> = { normal: "1d20", advantage: "2d20kh", disadvantage: "2d20kl" };

function withModifiers(test: Test, bonus: number, edge: string): Test {
  if (test.kind === "die") return { ...test, formula: [PLAIN_DICE[edge], bonus].filter(Boolean).join(" + ") };
  const config = { ...(bonus && { rolls: [{ parts: [String(bonus)] }] }), ...(edge !== "normal" && { [edge]: true }) };
  return foundry.utils.isEmpty(config) ? test : { ...test, config };
}

const requestDataSchema = s.object({
  rule: s.string(),
  /** The rule's revision when it asked. If the rule has been edited since, `place` may point at something else. */
  revision: s.optional(s.string()),
  place: s.string(),
  dc: s.number(),
  actor: s.string(),
  targets: s.list(s.string()),
  isSecret: s.boolean(),
  values: s.optional(capturedValuesSchema),
  item: s.optional(s.string()),
  /** The id of the card that triggered the rule. With `holdsUse`, it cannot be used until the roll is made. */
  card: s.optional(s.string()),
  holdsUse: s.optional(s.boolean()),
  chain: s.optional(s.list(s.string())),
});

const ruleRoll = new RollRequestType({
  name: "ruleRoll",
  schema: requestDataSchema,
  rule: ({ rule }) => rule,
  undoesFirstAnswer: true,
  revisable: ({ dc }, answer) => !passes(answer, dc),
  async answered({ revision, place, dc, chain = [], ...asked }, answer, _roller, consequence) {
    const actor = currentFormAt(asked.actor) ?? refuse("request.gone");
    if (revision !== findRule(asked.rule)?.spec.revision) refuse("ask.closed");
    const targets = asked.targets.flatMap((uuid) => targetAt(uuid) ?? []).map(currentFormOf);
    const card = game.messages.get(asked.card ?? "");
    const item = itemAt(asked.item) ?? (asked.item ? itemOfCard(card) : undefined);
    const near = runningClauses.get(asked.rule)?.[Number.parseInt(place)]?.near;
    const subject = { ...asked, actor, targets, chain, consequence, card, item, near, combatant: combatantOf(actor) };
    await planEffects(`${place}.${passes(answer, dc) ? "pass" : "fail"}`, ["event", "target"], subject);
  },
});

/** Returns the rules that led to a roll, if a rule requested it. */
export const chainOfRoll = (roll: Flagged | undefined): string[] | undefined => ruleRoll.dataForRoll(roll)?.chain;

function requireActiveGM(): void {
  if (!game.users.activeGM) refuse("request.noGM");
}

/** Withdraws a rule's open roll requests when it is edited or deleted. */
function withdrawWhenOutdated(on: On, rule: string): void {
  const isOutdated = (asked: s.Infer<typeof requestDataSchema>): boolean =>
    asked.rule === rule && asked.revision !== findRule(rule)?.spec.revision;
  on.stop(() => {
    if (game.user.isActiveGM) runGuarded(rule, () => enqueue(() => ruleRoll.withdraw(isOutdated)));
  });
}

/** Set on an item's card, to the id of the rule that has stopped the use. */
const stoppedByFlag = new Flag("stoppedBy", s.string());

export const stopsUse = (list: EffectData[] | undefined): boolean =>
  everyEffect(list).some((data) => data.do === "stop-use");

/** An item's card has no buttons while a roll may still stop the use, or after one has. */
const heldUses = new Subscription((on) => {
  on(cardRendered.only("usage"), (message, card) => {
    const rule = stoppedByFlag.get(message);
    const [waiting] = ruleRoll.waiting(({ card: id, holdsUse }) => !!holdsUse && id === message.id);
    if (!rule && !waiting) return;
    removeUsageControls(card);
    const note = {
      rule: rule ?? ruleRoll.dataOn(waiting)?.rule ?? "",
      text: t(rule ? "own.done.stopped" : "own.done.held"),
    };
    bodyOf(card).append(renderNotes([note]));
  });
  on(changed("ChatMessage"), (request) => rerenderMessage(game.messages.get(ruleRoll.dataOn(request)?.card ?? "")));
});

export const ASKING_EFFECTS = [
  defineEffect({
    id: "ask",
    fields: {
      roll: { type: "choice", initial: "save:con", required: true, choices: tests },
      dc: { type: "formula", initial: "10", required: true },
      bonus: { type: "formula", initial: "" },
      edge: { type: "choice", initial: "normal", choices: labelsFromStrings("edges", Object.keys(PLAIN_DICE)) },
      who: RECIPIENT_FIELD,
      pass: { type: "effects" },
      fail: { type: "effects" },
    },
    textData: ({ bonus, edge }) => ({
      bonus: bonus && t("own.withBonus", { bonus: formulaText(bonus) }),
      edge: edge === "normal" ? "" : t("own.withEdge", { edge: t(`own.edges.${edge}`) }),
    }),
    start: withdrawWhenOutdated,
    check: requireActiveGM,
    async plan({ roll, dc: formula, bonus, edge, who: chosen, pass, fail }, planning) {
      requireActiveGM();
      const { rule, place, isSecret, values, chain, consequence, item, card } = planning;
      for (const { actor, name, amount: dc } of await amountsFor(formula, chosen, planning)) {
        if (!isCreature(actor)) continue;
        // A form's actor may be deleted before the answer comes, so the original actor is stored.
        const targets = (chosen === "target" ? [actor] : planning.targets).map((each) => originalOf(each).uuid);
        const data = {
          rule,
          place,
          dc,
          isSecret,
          targets,
          values,
          chain,
          item: item?.uuid ?? undefined,
          card: card?.id ?? undefined,
          holdsUse: stopsUse([...pass, ...fail]),
          actor: originalOf(planning.actor).uuid,
          revision: findRule(rule)?.spec.revision,
        };
        const request = {
          data,
          who: originalOf(actor),
          test: withModifiers(
            testOf(roll, actor, item),
            bonus ? await planning.roll(bonus, chosen === "target" ? actor : undefined) : 0,
            edge,
          ),
          prompt: t("own.done.asks", { name, rule: ruleName(rule) }),
          // A DC that is calculated from the target would reveal its statistics.
          dc: usesTargetData(formula) || revealsSecret(planning, formula) ? undefined : dc,
          audience: isSecret || audienceOf(actor).length ? ("gm" as const) : ("all" as const),
        };
        ruleRoll.planRequest(consequence, request, { isMainCard: true });
      }
    },
  }),
  defineEffect({
    id: "stop-use",
    needs: ["usage"],
    fields: {},
    start: (on) => on.retain(heldUses),
    plan(_none, { rule, actor, item, card, consequence, say }) {
      if (!card || !item) return;
      consequence.setFlag(card, stoppedByFlag, rule, { isMinor: true });
      const concentration = concentrationOn(item);
      if (concentration) consequence.delete(concentration);
      say(t("own.done.fails", { name: nameAndAudienceOf(actor).name, item: shownNameOf(item) }));
    },
  }),
];
