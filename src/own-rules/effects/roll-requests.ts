import { enqueue } from "../../core/requests";
import { runGuarded } from "../../core/rules/errors";
import { findRule, type On, ruleName } from "../../core/rules/rule";
import { isCreature, targetAt } from "../../dnd5e/documents";
import { describeTest, type Test } from "../../dnd5e/d20-tests";
import { currentFormAt, currentFormOf, originalOf } from "../../dnd5e/transformation";
import type { Flagged } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { rollOnTable } from "../../foundry/roll-tables";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { combatantOf } from "../../game/combat/combats";
import { audienceOf } from "../../game/creatures/names";
import { RollRequestType } from "../../game/rolls/roll-requests";
import { usesTarget } from "../format";
import { itemValuesSchema } from "../formulas";
import { findLinked } from "../links";
import { planEffects } from "../planning";
import { defineEffect } from "../vocabulary";
import { amountsFor, RECIPIENT_FIELD } from "./recipients";

/** A choice is "save:con", "check:str", "skill:per" or just "d20". */
function testOf(choice: string): Test {
  const [kind, id = ""] = choice.split(":");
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
  return Object.fromEntries(choices.map((choice) => [choice, describeTest(testOf(choice))]));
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
  itemValues: s.optional(itemValuesSchema),
  chain: s.optional(s.list(s.string())),
});

const ruleRoll = new RollRequestType({
  name: "ruleRoll",
  schema: requestDataSchema,
  rule: ({ rule }) => rule,
  async answered({ revision, place, dc, chain = [], ...asked }, { total }, _roller, consequence) {
    const actor = currentFormAt(asked.actor) ?? refuse("request.gone");
    if (revision !== findRule(asked.rule)?.spec.revision) refuse("ask.closed");
    const targets = asked.targets.flatMap((uuid) => targetAt(uuid) ?? []).map(currentFormOf);
    const subject = { ...asked, actor, targets, chain, consequence, combatant: combatantOf(actor) };
    await planEffects(`${place}.${total >= dc ? "pass" : "fail"}`, ["event", "target"], subject);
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

export const ASKING_EFFECTS = [
  defineEffect({
    id: "ask",
    fields: {
      roll: { type: "choice", initial: "save:con", required: true, choices: tests },
      dc: { type: "formula", initial: "10", required: true },
      who: RECIPIENT_FIELD,
      pass: { type: "effects" },
      fail: { type: "effects" },
    },
    start: withdrawWhenOutdated,
    check: requireActiveGM,
    async plan({ roll, dc: formula, who: chosen }, planning) {
      requireActiveGM();
      const { rule, place, isSecret, itemValues, chain, consequence } = planning;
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
          itemValues,
          chain,
          actor: originalOf(planning.actor).uuid,
          revision: findRule(rule)?.spec.revision,
        };
        const request = {
          data,
          who: originalOf(actor),
          test: testOf(roll),
          prompt: t("own.done.asks", { name, rule: ruleName(rule) }),
          // A DC that is calculated from the target would reveal its statistics.
          dc: usesTarget(formula) ? undefined : dc,
          audience: isSecret || audienceOf(actor).length ? ("gm" as const) : ("all" as const),
        };
        ruleRoll.planRequest(consequence, request, { isMainCard: true });
      }
    },
  }),
  defineEffect({
    id: "table",
    fields: { table: { type: "document", documentName: "RollTable", initial: "", required: true } },
    missingDocument: ({ table }) => (findLinked("RollTable", table) ? undefined : t("own.lacks.table", { table })),
    async plan({ table: reference }, { consequence, say }) {
      const table: unknown = await fromUuid(findLinked("RollTable", reference)?.uuid ?? "");
      if (!(table instanceof RollTable)) refuse("own.lacks.table", { table: reference });
      const drawn = (await rollOnTable(table)) ?? refuse("own.lacks.table", { table: table.name });
      consequence.cause.rolled = true;
      say(
        t("own.done.drawn", {
          table: table.name,
          total: drawn.total,
          result: [drawn.name, drawn.text].filter(Boolean).join(": "),
        }),
      );
    },
  }),
];
