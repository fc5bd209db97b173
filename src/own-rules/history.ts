// Keeps the last few times that each rule triggered, for the GM. Each client has its own, and sends them on request.
import * as s from "../foundry/schema";
import type { Creature } from "../dnd5e/documents";
import { MODULE_ID } from "../foundry/module";
import { nameOf } from "../game/creatures/names";
import type { UnmetCondition } from "./conditions";
import { conditionText, valueText } from "./sentence";
import { findFact } from "./vocabulary";

const KEPT = 5;
const CHANNEL = `module.${MODULE_ID}`;

const entrySchema = s.object({
  time: s.number(),
  name: s.string({ max: 200 }),
  stoppedBy: s.optional(s.string({ max: 2000 })),
  found: s.optional(s.string({ max: 2000 })),
  /** The reason why the rule did not happen, if it was not a condition. */
  reason: s.optional(s.string({ max: 2000 })),
});

export type HistoryEntry = s.Infer<typeof entrySchema>;

const requestSchema = s.object({ historyOf: s.string() });
const replySchema = s.object({ history: s.string(), from: s.string(), comings: s.list(entrySchema) });

const own = new Map<string, { time: number; actor: Creature; stop?: UnmetCondition | string }[]>();

/** The entries that other clients have sent, by rule and then by user. */
const received = new Map<string, Map<string, HistoryEntry[]>>();

let onReply: (() => void) | undefined;

/** The rule whose history a GM has open. New entries for it are sent at once. */
let followed: string | undefined;

function send(rule: string): void {
  if (own.has(rule)) game.socket.emit(CHANNEL, { history: rule, from: game.user.id, comings: ownEntries(rule) });
}

/** `stop` is the condition that stopped the rule, or a message with another reason. */
export function recordTrigger(rule: string, actor: Creature, stop?: UnmetCondition | string): void {
  own.set(rule, [...(own.get(rule) ?? []), { actor, stop, time: game.time.serverTime }].slice(-KEPT));
  if (rule === followed) send(rule);
  onReply?.();
}

export const foundText = ({ found }: Pick<UnmetCondition, "found">): string =>
  Object.entries(found)
    .flatMap(([id, value]) => {
      const fact = findFact(id);
      return fact ? valueText(fact, value) : [];
    })
    .join("; ");

const ownEntries = (rule: string): HistoryEntry[] =>
  (own.get(rule) ?? []).map(({ time, actor, stop }) => ({
    time,
    name: nameOf(actor, "owners"),
    ...(typeof stop === "object"
      ? { stoppedBy: conditionText(stop.condition), found: foundText(stop) }
      : { reason: stop }),
  }));

export const historyOf = (rule: string): HistoryEntry[] =>
  [...ownEntries(rule), ...[...(received.get(rule)?.values() ?? [])].flat()]
    .sort((a, b) => a.time - b.time)
    .slice(-KEPT)
    .reverse();

/** Calls `onChange` whenever a rule's history changes, until this is called without a rule. */
export function followHistory(rule?: string, onChange?: () => void): void {
  if (!rule && !onReply) return;
  onReply = onChange;
  game.socket.emit(CHANNEL, { historyOf: rule ?? "" });
}

export function shareHistory(): void {
  game.socket.on(CHANNEL, (data: unknown) => {
    if (requestSchema.isValid(data)) send((followed = data.historyOf));
    if (!onReply || !replySchema.isValid(data) || !game.users.has(data.from)) return;
    const byUser = received.get(data.history) ?? new Map<string, HistoryEntry[]>();
    received.set(data.history, byUser.set(data.from, data.comings.slice(-KEPT)));
    onReply();
  });
}
