// Tells the GMs of each overlap with another module, once for as long as it lasts.
import { Card } from "../core/cards/card";
import { enqueue } from "../core/requests";
import { runGuarded } from "../core/rules/errors";
import { describeOverlap, overlapsOf, watchOverlaps } from "../core/rules/overlaps";
import { allRules, ruleName } from "../core/rules/rule";
import { stateOf } from "../core/rules/runner";
import { watchConfiguration } from "../core/settings/storage";
import { gmIds } from "../foundry/messages";
import { logError } from "../foundry/notify";
import * as s from "../foundry/schema";
import { WorldSetting } from "../foundry/settings";

/** As "rule overlap". */
const told = new WorldSetting("overlapsTold", s.list(s.string()), []);

const card = new Card({
  kind: "overlaps",
  schema: s.list(s.object({ name: s.string(), text: s.string() })),
  icon: "fa-code-compare",
  template: "windows/overlaps",
  view: (lines) => ({ lines }),
});

async function tell(atStart: boolean): Promise<void> {
  const current = allRules()
    .filter((rule) => stateOf(rule).on)
    .flatMap((rule) => overlapsOf(rule.id).map((overlap) => ({ rule, overlap, key: `${rule.id} ${overlap.id}` })));
  const news = current.filter(({ key }) => !told.value.includes(key));
  if (!news.length && current.length === told.value.length) return;
  // A neighbour is enabled between two sessions, so nobody saw these rules go off.
  for (const { rule } of atStart ? news : []) if (!rule.on) await runGuarded(rule.id, () => rule.spec.onDisable?.());
  const lines = news.map(({ rule, overlap }) => ({ name: ruleName(rule.id), text: describeOverlap(overlap) }));
  const summary = lines.map(({ name, text }) => `${name}: ${text}`).join(" ");
  if (lines.length) await card.post(lines, { summary, whisper: gmIds() });
  await told.set(current.map(({ key }) => key));
}

/** Call once the world is ready. */
export function tellOfOverlaps(): void {
  const check = (atStart = false): void => {
    if (game.user.isActiveGM) enqueue(() => tell(atStart)).catch(logError);
  };
  check(true);
  watchConfiguration(check);
  watchOverlaps(check);
}
