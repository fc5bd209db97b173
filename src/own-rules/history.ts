// The last few times that each rule's trigger came, for the GM. Each client keeps its own, and sends them when asked.
import type { Creature } from "../dnd5e/documents";
import { MODULE_ID } from "../foundry/module";
import * as s from "../foundry/schema";
import { nameOf } from "../game/creatures/names";
import type { Stop } from "./conditions";
import { conditionText, valueText } from "./sentence";
import { facts } from "./vocabulary";

const KEPT = 5;
const CHANNEL = `module.${MODULE_ID}`;

const comingSchema = s.object({
  time: s.number(),
  name: s.string({ max: 200 }),
  /** The condition that stopped it, in words. */
  stoppedBy: s.optional(s.string({ max: 2000 })),
  found: s.optional(s.string({ max: 2000 })),
  /** Why it did not happen, if no condition stopped it. */
  reason: s.optional(s.string({ max: 2000 })),
});

export type Coming = s.Infer<typeof comingSchema>;

const questionSchema = s.object({ historyOf: s.string() });
const replySchema = s.object({ history: s.string(), from: s.string(), comings: s.list(comingSchema) });

const own = new Map<string, { time: number; actor: Creature; stop?: Stop | string }[]>();

/** What the other clients have sent, by rule and then by user. */
const received = new Map<string, Map<string, Coming[]>>();

let onReply: (() => void) | undefined;

/** The rule whose history a GM has open. Each new entry for it is sent at once. */
let followed: string | undefined;

function send(rule: string): void {
  if (own.has(rule)) game.socket.emit(CHANNEL, { history: rule, from: game.user.id, comings: ownComings(rule) });
}

/** `stop` is the condition that stopped the rule, or another reason in words. */
export function remember(rule: string, actor: Creature, stop?: Stop | string): void {
  own.set(rule, [...(own.get(rule) ?? []), { actor, stop, time: game.time.serverTime }].slice(-KEPT));
  if (rule === followed) send(rule);
  onReply?.();
}

export const foundText = ({ found }: Pick<Stop, "found">): string =>
  Object.entries(found)
    .flatMap(([id, value]) => {
      const fact = facts.get(id);
      return fact ? valueText(fact, value) : [];
    })
    .join("; ");

const ownComings = (rule: string): Coming[] =>
  (own.get(rule) ?? []).map(({ time, actor, stop }) => ({
    time,
    name: nameOf(actor, "owners"),
    ...(typeof stop === "object"
      ? { stoppedBy: conditionText(stop.condition), found: foundText(stop) }
      : { reason: stop }),
  }));

/** The latest first. `time` is the server's. */
export const historyOf = (rule: string): Coming[] =>
  [...ownComings(rule), ...[...(received.get(rule)?.values() ?? [])].flat()]
    .sort((a, b) => a.time - b.time)
    .slice(-KEPT)
    .reverse();

/** For a GM. `arrived` runs whenever the history changes, until this is called with no rule. */
export function followHistory(rule?: string, arrived?: () => void): void {
  if (!rule && !onReply) return;
  onReply = arrived;
  game.socket.emit(CHANNEL, { historyOf: rule ?? "" });
}

export function shareHistory(): void {
  game.socket.on(CHANNEL, (data: unknown) => {
    if (questionSchema.isValid(data)) send((followed = data.historyOf));
    if (!onReply || !replySchema.isValid(data) || !game.users.has(data.from)) return;
    const byUser = received.get(data.history) ?? new Map<string, Coming[]>();
    received.set(data.history, byUser.set(data.from, data.comings.slice(-KEPT)));
    onReply();
  });
}
