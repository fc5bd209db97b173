// Rolls on a table, and can give a creature what the result names.
import type { Effect5e } from "../../dnd5e/effects";
import { documentAt } from "../../foundry/lookup";
import { refuse } from "../../foundry/notify";
import { rollOnTable, type DrawnResult } from "../../foundry/roll-tables";
import { t } from "../../foundry/text";
import { statuses } from "../choices";
import { findLinked } from "../links";
import { defineEffect, type Planning } from "../vocabulary";
import { RECIPIENT_FIELD, recipientsOf, type Recipient } from "./recipients";
import { giveEffect, giveStatus, UNTIL_FIELD } from "./timed";

/** Returns the effects that a result links to, directly or through an item, or else the world's effect of its name. */
async function effectsOfResult({ links, name }: DrawnResult): Promise<Effect5e[]> {
  const linked: unknown[] = await Promise.all(links.map((uuid) => fromUuid(uuid).catch(() => null)));
  const found = linked.flatMap((each) =>
    each instanceof Item ? each.effects.contents : each instanceof ActiveEffect ? each : [],
  );
  const named = name && documentAt(findLinked("ActiveEffect", name)?.uuid);
  return !found.length && named instanceof ActiveEffect ? [named as Effect5e] : (found as Effect5e[]);
}

async function applyResult(planning: Planning, recipient: Recipient, drawn: DrawnResult, until: string): Promise<void> {
  const found = await effectsOfResult(drawn);
  for (const effect of found) giveEffect(planning, recipient, effect, until);
  const [status] =
    Object.entries(statuses()).find(([, label]) => label.toLowerCase() === drawn.name.toLowerCase()) ?? [];
  if (status && !found.length) giveStatus(planning, recipient, status, until);
}

export const TABLE_EFFECT = defineEffect({
  id: "table",
  fields: {
    table: { type: "document", documentName: "RollTable", initial: "", required: true },
    who: RECIPIENT_FIELD,
    apply: { type: "boolean", initial: false },
    until: { ...UNTIL_FIELD, initial: "removed" },
  },
  textData: ({ who, apply, until }) => ({
    who: apply || who !== "self" ? t("own.forWhom", { who: t(`own.who.${who}`) }) : "",
    apply: apply ? t("own.applyResult", { until: t(`own.until.${until}`) }) : "",
  }),
  missingDocument: ({ table }) => (findLinked("RollTable", table) ? undefined : t("own.lacks.table", { table })),
  async plan({ table: reference, who, apply, until }, planning) {
    const table: unknown = await fromUuid(findLinked("RollTable", reference)?.uuid ?? "");
    if (!(table instanceof RollTable)) refuse("own.lacks.table", { table: reference });
    for (const recipient of recipientsOf(who, planning)) {
      const drawn = (await rollOnTable(table)) ?? refuse("own.lacks.table", { table: table.name });
      const result = [drawn.name, drawn.text].filter(Boolean).join(": ");
      planning.consequence.cause.rolled = true;
      planning.say(
        t(apply || who !== "self" ? "own.done.drawnFor" : "own.done.drawn", {
          result,
          name: recipient.name,
          table: table.name,
          total: drawn.total,
        }),
      );
      if (apply) await applyResult(planning, recipient, drawn, until);
    }
  },
});
