// Triggers for dropping to 0 hit points, failing a death save and getting up again.
// A rule's effects are a separate consequence, which is undone with the step.
import * as s from "../../foundry/schema";
import { undone } from "../../core/consequences/reversing";
import { isValuesWrite } from "../../core/consequences/writes/values";
import { runGuarded } from "../../core/rules/errors";
import type { Rule } from "../../core/rules/rule";
import { creaturesWith } from "../../dnd5e/creatures";
import type { Creature } from "../../dnd5e/documents";
import { Flag, update } from "../../foundry/flags";
import { deleting } from "../../foundry/updates";
import { type FallRecord, fallSteps } from "../../game/dying";
import { fallRecordOf } from "../../game/dying/record";
import { gmTookOver } from "../../game/events/world";
import { rulesThatLedTo } from "../applying";
import { flagKeyOf } from "../counts";
import { fireForBlow, revokeStep } from "../steps";
import type { Given, Occasion, Trigger } from "../vocabulary";

/** The steps that a rule has not been applied to yet, by rule and step id. The value is true for a secret step. */
const pendingStepsFlag = new Flag("rulesDue", s.record(s.record(s.boolean())), {
  staysOnForm: true,
  removedFromDuplicates: true,
});

const damageOf = (amount: number | undefined): Pick<Occasion, "damage"> =>
  amount === undefined ? {} : { damage: { amount, types: [], isCritical: false } };

function onFall(id: string, isAbout: (record: FallRecord, rule: Rule) => boolean, gives: Given[] = []): Trigger {
  return {
    id,
    gives: ["event", ...gives],
    isGMOnly: true,
    listen(on, context) {
      const { rule, clause, dependsOn } = context;
      /** The damage of the falls that the rule has been fired for, by step. A rider or the GM may still raise it. */
      const amounts = new Map<string, number | undefined>();
      const matches = (record: FallRecord): boolean => isAbout(record, rule);
      const key = flagKeyOf(Array.isArray(clause.when) ? `${rule.id}.${id}` : rule.id);
      const path = `${pendingStepsFlag.path}.${key}`;
      const pendingStepsOf = (actor: Creature): Record<string, boolean> => pendingStepsFlag.get(actor)?.[key] ?? {};
      const fireForStep = async (actor: Creature, step: string, record = fallRecordOf(actor)): Promise<void> => {
        const amount = gives.length && record?.fellIn === step ? record.blow?.amount : undefined;
        const isSecret = pendingStepsOf(actor)[step] ?? record?.fall.atDoor;
        const occasion = { ...damageOf(amount), actor, step, isSecret, chain: rulesThatLedTo(actor) };
        const earlier = amounts.has(step) ? { ...occasion, ...damageOf(amounts.get(step)) } : undefined;
        if (dependsOn("damage.amount")) amounts.set(step, amount);
        await runGuarded(rule.id, fireForBlow, context, occasion, earlier);
        if (step in pendingStepsOf(actor)) await update(actor, deleting(`${path}.${step}`));
      };
      const revokeForStep = (step: string | undefined): Promise<void> => revokeStep(rule.id, step);

      on(fallSteps.planned, (actor, record, consequence) => {
        // Other players must not learn of a secret death save, or that an upright creature is at Death's Door.
        const isSecret = record.fall.atDoor || (record.secret && !!record.saved);
        if (matches(record) && rule.appliesTo(actor))
          consequence.update(actor, { [`${path}.${record.id}`]: isSecret }, { isMinor: true }).expectFollowUp();
      });
      on(fallSteps.changed, async (actor, record) => {
        // Relentless Endurance means that the creature never dropped, so what the rule did then is undone.
        if (record.cause === "endure") await revokeForStep(record.fellIn);
        // This is not awaited, because the event runs in the request queue and the rule makes a request.
        const grows = !!record.blow && record.fall.phase !== "dead" && amounts.has(record.fellIn ?? "");
        const step = matches(record) ? record.id : grows && record.fellIn;
        if (step) runGuarded(rule.id, () => fireForStep(actor, step, record));
      });
      on(gmTookOver, async () => {
        for (const actor of creaturesWith(pendingStepsFlag))
          for (const step of Object.keys(pendingStepsOf(actor))) await fireForStep(actor, step);
      });
      on(undone, async (_undoing, writes) => {
        const paths = writes.filter(isValuesWrite).flatMap(({ values }) => values.map((value) => value.path));
        for (const due of paths.filter((one) => one.startsWith(`${path}.`))) await revokeForStep(due.split(".").at(-1));
      });
    },
  };
}

/**
 * Dying instantly does not trigger this, except in a rule for monsters only, because most monsters die at 0 hit points.
 * Massive damage never triggers it.
 */
function isFall({ id, fellIn, fall, news }: FallRecord, { options }: Rule): boolean {
  if (fellIn !== id || fall.phase === "up" || news.includes("killedOutright")) return false;
  return fall.phase !== "dead" || options.appliesTo === "monsters";
}

export const DYING_TRIGGERS: Trigger[] = [
  onFall("falls", isFall, ["amount"]),
  // A creature "rose" if it was healed, and "woke" if it rolled a natural 20.
  onFall("rises", ({ news }) => news.includes("rose") || news.includes("woke")),
  onFall("fails-death-save", ({ saved }) => saved === "failure" || saved === "fumble"),
];
