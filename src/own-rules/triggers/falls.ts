// The steps of a fall. What a rule makes of one is a consequence of its own, which stands and falls with the step.
import { undone } from "../../core/consequences/undo";
import { isValuesWrite } from "../../core/consequences/writes/values";
import { runGuarded } from "../../core/rules/errors";
import type { Rule } from "../../core/rules/rule";
import { creaturesWith } from "../../dnd5e/creatures";
import type { Creature } from "../../dnd5e/documents";
import { Flag, update } from "../../foundry/flags";
import * as s from "../../foundry/schema";
import { deleting } from "../../foundry/updates";
import { fallSteps, type FallRecord } from "../../game/dying";
import { gmTookOver } from "../../game/events/world";
import { chainOn, revokeStep } from "../applying";
import { flagKeyOf } from "../counts";
import type { Trigger } from "../vocabulary";

/** By rule and then by step, until the rule has been applied: whether the step is secret. It is stored with the step. */
const dueFlag = new Flag("rulesDue", s.record(s.record(s.boolean())), { ofBody: true, uncopied: true });

function onFall(id: string, isAbout: (record: FallRecord, rule: Rule) => boolean): Trigger {
  return {
    id,
    gives: ["event"],
    isGMs: true,
    listen(on, { rule, fire }) {
      const isIt = (record: FallRecord): boolean => isAbout(record, rule);
      const path = `${dueFlag.path}.${flagKeyOf(rule.id)}`;
      const dueOn = (actor: Creature): Record<string, boolean> => dueFlag.get(actor)?.[flagKeyOf(rule.id)] ?? {};
      const settle = async (actor: Creature, step: string): Promise<void> => {
        await runGuarded(rule.id, () => fire({ actor, step, isSecret: dueOn(actor)[step], chain: chainOn(actor) }));
        if (step in dueOn(actor)) await update(actor, deleting(`${path}.${step}`));
      };
      const takeBack = (step: string | undefined): Promise<void> => revokeStep(rule.id, step);

      on(fallSteps.planned, (actor, record, consequence) => {
        const isSecret = record.fall.atDoor || (record.secret && !!record.saved);
        if (isIt(record) && rule.appliesTo(actor))
          consequence.update(actor, { [`${path}.${record.id}`]: isSecret }, { isMinor: true }).expectFollowUp();
      });
      on(fallSteps.changed, async (actor, record) => {
        if (record.cause === "endure") await takeBack(record.fellIn);
        // Not waited for: this moment runs in line with the requests, and the rule makes one.
        if (isIt(record)) runGuarded(rule.id, () => settle(actor, record.id));
      });
      on(gmTookOver, async () => {
        for (const actor of creaturesWith(dueFlag))
          for (const step of Object.keys(dueOn(actor))) await settle(actor, step);
      });
      on(undone, async (_undoing, writes) => {
        const paths = writes.filter(isValuesWrite).flatMap(({ values }) => values.map((value) => value.path));
        for (const due of paths.filter((one) => one.startsWith(`${path}.`))) await takeBack(due.split(".").at(-1));
      });
    },
  };
}

/**
 * A creature that is killed on the spot has not fallen. Most monsters can reach 0 hit points in no other way, so a rule
 * that is only for them hears of that too, unless the damage was massive.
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
