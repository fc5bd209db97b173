// Tells the GMs about each overlap with another module, once for as long as it lasts.
import { Card } from "../core/cards/card";
import { enqueue } from "../core/requests";
import { runGuarded } from "../core/rules/errors";
import { overlapsOf, watchOverlaps } from "../core/rules/overlaps";
import { ruleName } from "../core/rules/rule";
import { enabledRules } from "../core/rules/runner";
import { watchConfiguration } from "../core/settings/storage";
import { gmIds } from "../foundry/messages";
import { logError } from "../foundry/notify";
import * as s from "../foundry/schema";
import { WorldSetting } from "../foundry/settings";

/** Each entry is a rule's id and an overlap's id. */
const reported = new WorldSetting("overlapsTold", s.list(s.string()), []);

const card = new Card({
  kind: "overlaps",
  schema: s.list(s.object({ name: s.string(), text: s.string() })),
  icon: "fa-code-compare",
  template: "windows/overlaps",
  view: (lines) => ({ lines }),
});

async function report(atStart: boolean): Promise<void> {
  const current = enabledRules().flatMap((rule) =>
    overlapsOf(rule.id).map((overlap) => ({ rule, overlap, key: `${rule.id} ${overlap.id}` })),
  );
  const added = current.filter(({ key }) => !reported.value.includes(key));
  if (!added.length && current.length === reported.value.length) return;
  // The other module was enabled while the world was closed, so these rules never got to run `onDisable`.
  for (const { rule } of atStart ? added : []) if (!rule.on) await runGuarded(rule.id, () => rule.spec.onDisable?.());
  const { describeOverlap } = await import("../core/rules/overlap-text");
  const lines = added.map(({ rule, overlap }) => ({ name: ruleName(rule.id), text: describeOverlap(overlap) }));
  const summary = lines.map(({ name, text }) => `${name}: ${text}`).join(" ");
  if (lines.length) await card.post(lines, { summary, whisper: gmIds() });
  await reported.set(current.map(({ key }) => key));
}

export function reportOverlaps(): void {
  const check = (atStart = false): void => {
    if (game.user.isActiveGM) enqueue(() => report(atStart)).catch(logError);
  };
  check(true);
  watchConfiguration(check);
  watchOverlaps(check);
}
