// Tells the GMs of each overlap with another module, once for as long as it lasts.
import { gmIds } from "../foundry/messages";
import { logError } from "../foundry/notify";
import { WorldSetting } from "../foundry/settings";
import { attempt } from "../rulebook/faults";
import { describeOverlap, overlapsOf, watchOverlaps } from "../rulebook/overlaps";
import { allRules, ruleName } from "../rulebook/rule";
import { stateOf } from "../rulebook/runner";
import { watchConfiguration } from "../rulebook/storage";
import { Card } from "../play/cards/card";
import { inTurn } from "../play/requests/request";
import * as s from "../foundry/schema";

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
  for (const { rule } of atStart ? news : []) if (!rule.on) await attempt(rule.id, () => rule.spec.release?.());
  const lines = news.map(({ rule, overlap }) => ({ name: ruleName(rule.id), text: describeOverlap(overlap) }));
  const summary = lines.map(({ name, text }) => `${name}: ${text}`).join(" ");
  if (lines.length) await card.post(lines, { summary, whisper: gmIds() });
  await told.set(current.map(({ key }) => key));
}

/** Call once the world is ready. */
export function tellOfOverlaps(): void {
  const check = (atStart = false): void => {
    if (game.user.isActiveGM) inTurn(() => tell(atStart)).catch(logError);
  };
  check(true);
  watchConfiguration(check);
  watchOverlaps(check);
}
