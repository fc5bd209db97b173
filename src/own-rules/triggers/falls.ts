// Triggers for the steps of a fall. A rule's effects are a separate consequence, which is undone with the step.
import { undone } from "../../core/consequences/reversing";
import { isValuesWrite } from "../../core/consequences/writes/values";
import { runGuarded } from "../../core/rules/errors";
import type { Rule } from "../../core/rules/rule";
import { creaturesWith } from "../../dnd5e/creatures";
import type { Creature } from "../../dnd5e/documents";
import { Flag, update } from "../../foundry/flags";
import * as s from "../../foundry/schema";
import { deleting } from "../../foundry/updates";
import { type FallRecord, fallSteps } from "../../game/dying";
import { gmTookOver } from "../../game/events/world";
import { chainOn, revokeStep } from "../applying";
import { flagKeyOf } from "../counts";
import type { Trigger } from "../vocabulary";

/** The steps that a rule has not been applied to yet, by rule and step id. The value is true for a secret step. */
const dueFlag = new Flag("rulesDue", s.record(s.record(s.boolean())), { staysOnForm: true, uncopied: true });

function onFall(id: string, isAbout: (record: FallRecord, rule: Rule) => boolean): Trigger {
  return {
    id,
    gives: ["event"],
    isGMOnly: true,
    listen(on, { rule, fire }) {
      const matches = (record: FallRecord): boolean => isAbout(record, rule);
      const path = `${dueFlag.path}.${flagKeyOf(rule.id)}`;
      const dueOn = (actor: Creature): Record<string, boolean> => dueFlag.get(actor)?.[flagKeyOf(rule.id)] ?? {};
      const fireForStep = async (actor: Creature, step: string): Promise<void> => {
        await runGuarded(rule.id, () => fire({ actor, step, isSecret: dueOn(actor)[step], chain: chainOn(actor) }));
        if (step in dueOn(actor)) await update(actor, deleting(`${path}.${step}`));
      };
      const revokeForStep = (step: string | undefined): Promise<void> => revokeStep(rule.id, step);

      on(fallSteps.planned, (actor, record, consequence) => {
        const isSecret = record.fall.atDoor || (record.secret && !!record.saved);
        if (matches(record) && rule.appliesTo(actor))
          consequence.update(actor, { [`${path}.${record.id}`]: isSecret }, { isMinor: true }).expectFollowUp();
      });
      on(fallSteps.changed, async (actor, record) => {
        if (record.cause === "endure") await revokeForStep(record.fellIn);
        // This is not awaited, because the event runs in the request queue and the rule makes a request.
        if (matches(record)) runGuarded(rule.id, () => fireForStep(actor, record.id));
      });
      on(gmTookOver, async () => {
        for (const actor of creaturesWith(dueFlag))
          for (const step of Object.keys(dueOn(actor))) await fireForStep(actor, step);
      });
      on(undone, async (_undoing, writes) => {
        const paths = writes.filter(isValuesWrite).flatMap(({ values }) => values.map((value) => value.path));
        for (const due of paths.filter((one) => one.startsWith(`${path}.`))) await revokeForStep(due.split(".").at(-1));
      });
    },
  };
}

/**
 * A creature that dies on the spot has not fallen. But most monsters always do, so a rule that only applies to monsters
 * also fires then, unless the damage was massive.
 */
function isFall({ id, fellIn, fall, news }: FallRecord, { options }: Rule): boolean {
  if (fellIn !== id || fall.phase === "up" || news.includes("killedOutright")) return false;
  return fall.phase !== "dead" || options.appliesTo === "monsters";
}

export const FALL_TRIGGERS: Trigger[] = [
  onFall("falls", isFall),
  onFall("rises", ({ news }) => news.includes("rose") || news.includes("woke")),
  onFall("fails-death-save", ({ saved }) => saved === "failure" || saved === "fumble"),
];
