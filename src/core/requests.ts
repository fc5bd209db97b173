// A request asks the active GM's client to do something. It is sent as a flag on the sender's own User, because the
// update hook then proves who sent it. The GM validates it, runs it and writes the reply to another flag.
import { Flag, parseJSON, update } from "../foundry/flags";
import { listen } from "../foundry/hooks";
import { documentAt } from "../foundry/lookup";
import { logError, reasonOf, Refusal, refuse } from "../foundry/notify";
import { withRetry } from "../foundry/promises";
import * as s from "../foundry/schema";
import { t } from "../foundry/text";
import { reportRuleError } from "./rules/errors";
import { isOn, requireOn, type RuleId } from "./rules/rule";
import { hasTemporaryRules, whenRulesRestored } from "./rules/runner";

export type Sender = User.Implementation;

export interface RequestSpec<Data, Result> {
  name: string;
  /** Data that fails this schema is refused before `run` is called. */
  schema: s.Schema<Data>;
  /** The request is refused unless this rule, or one of these rules, is on. */
  rule?: RuleId | RuleId[];
  /**
   * If no GM is online, it runs on the sender's client. Only use this if it changes nothing but their own documents.
   */
  worksWithoutGM?: boolean;
  /**
   * Runs on the active GM's client, one request at a time. Check `data` against `sender` before trusting it. Never wait
   * here for a dialog, a roll or another request, because that would block the queue.
   */
  run(data: Data, sender: Sender): Result | Promise<Result>;
}

const requestSchema = s.object({
  id: s.string(),
  name: s.string(),
  data: s.anything(),
  /** The server time after which the sender is about to time out. */
  until: s.optional(s.number()),
});
const replySchema = s.object({ id: s.string(), result: s.anything(), refusal: s.optional(s.string()) });

type RequestData = s.Infer<typeof requestSchema>;
type Reply = s.Infer<typeof replySchema>;

const TIMEOUT_MILLISECONDS = 30_000;
const MARGIN_MILLISECONDS = 5000;
const MAX_LENGTH = 100_000;
const WITHDRAWALS_KEPT = 20;

// These flags hold JSON text, because Foundry would merge an object into the previous one.
const requestFlag = new Flag("request", s.anything());
const replyFlag = new Flag("answer", s.anything());

/** The ids of the requests that this user has stopped waiting for. */
const withdrawnFlag = new Flag("withdrawn", s.list(s.string()));

const specs = new Map<string, RequestSpec<unknown, unknown>>();
const waiting = new Map<string, (answer: Reply) => void>();
const withdrawn: string[] = [];
const queue = new foundry.utils.Semaphore(1);

/** Returns true if the sender of the running request has stopped waiting for it. */
let hasTimedOut: (() => boolean) | undefined;

/** A request that has timed out must change nothing, because its sender may have sent it again. */
export function requireNotTimedOut(): void {
  if (hasTimedOut?.()) refuse("request.noAnswer");
}

/** Runs work in the request queue. Like a request's `run`, it must not wait for a person or for another request. */
export const enqueue = <Result>(work: () => Result | Promise<Result>): Promise<Result> =>
  queue.add(work) as Promise<Result>;

function execute(spec: RequestSpec<unknown, unknown>, sender: Sender, request: Partial<RequestData>): Promise<unknown> {
  const { id, data, until = Infinity } = request;
  return enqueue(async () => {
    const rules = [spec.rule ?? []].flat();
    if (rules[0] && !rules.some(isOn)) requireOn(rules[0]);
    if (!spec.schema.isValid(data)) refuse("request.garbled");
    hasTimedOut = () => game.time.serverTime > until || (!!id && !!withdrawnFlag.get(sender)?.includes(id));
    try {
      requireNotTimedOut();
      return await spec.run(data, sender);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (rules[0]) reportRuleError(rules[0], error);
      else logError(error);
      refuse("failed", { reason: reasonOf(error) });
    } finally {
      hasTimedOut = undefined;
    }
  });
}

function withdraw(id: string): void {
  withdrawn.push(id);
  withdrawnFlag.set(game.user, withdrawn.slice(-WITHDRAWALS_KEPT)).catch(logError);
}

async function send(name: string, data: unknown): Promise<unknown> {
  const id = foundry.utils.randomID();
  const until = game.time.serverTime + TIMEOUT_MILLISECONDS - MARGIN_MILLISECONDS;
  const text = JSON.stringify({ id, name, data, until } satisfies RequestData);
  if (text.length > MAX_LENGTH) refuse("request.tooLarge");
  const answered = new Promise<Reply>((resolve) => waiting.set(id, resolve));
  const giveUp = (): void => {
    waiting.get(id)?.({ id, refusal: t("request.noAnswer") });
    withdraw(id);
  };
  const gm = game.users.activeGM;
  const timer = setTimeout(giveUp, TIMEOUT_MILLISECONDS);
  const stopWatching = listen("userConnected", (user, connected) => {
    if (user === gm && !connected) giveUp();
  });
  try {
    await update(game.user, { [requestFlag.path]: text });
    const { refusal, result } = await answered;
    if (refusal) throw new Refusal(refusal);
    return result;
  } finally {
    clearTimeout(timer);
    stopWatching();
    waiting.delete(id);
  }
}

export function defineRequest<Data, Result = void>(spec: RequestSpec<Data, Result>): (data: Data) => Promise<Result> {
  specs.set(spec.name, spec);
  return async (data) => {
    const gm = game.users.activeGM;
    if (!gm && !spec.worksWithoutGM) refuse("request.noGM");
    return (await (!gm || gm.isSelf ? execute(spec, game.user, { data }) : send(spec.name, data))) as Result;
  };
}

const parse = (text: unknown): unknown => (String(text).length <= MAX_LENGTH ? parseJSON(text) : undefined);

async function answer(sender: Sender, request: RequestData): Promise<void> {
  const { id, name } = request;
  const spec = specs.get(name);
  if (!spec) return;
  if (hasTemporaryRules()) await whenRulesRestored();
  const reply = await execute(spec, sender, request).then(
    (result) => ({ id, result }),
    (error: unknown) => ({ id, refusal: reasonOf(error) }),
  );
  await withRetry(() => update(sender, { [replyFlag.path]: JSON.stringify(reply) }));
}

export function serveRequests(): void {
  listen("updateUser", (user, changes, _options, userId) => {
    const request = parse(requestFlag.get(changes));
    if (requestSchema.isValid(request) && user.id === userId && game.user.isActiveGM)
      answer(user, request).catch(logError);
    const reply = user.isSelf && parse(replyFlag.get(changes));
    if (replySchema.isValid(reply)) waiting.get(reply.id)?.(reply);
  });
}

export function requireGM(sender: Sender): void {
  if (!sender.isGM) refuse("request.gmOnly");
}

interface Owned {
  uuid: string | null;
  pack?: string | null;
  testUserPermission(user: Sender, level: "OWNER"): boolean;
}

/** Returns the document if the sender owns it. The refusal does not name it, because it may be hidden from them. */
export function requireOwner<Document extends Owned>(sender: Sender, document: Document | null | undefined): Document {
  // A button may still hold a document that has been deleted. One in a compendium cannot be looked up at once.
  if (!document || (!document.pack && !documentAt(document.uuid))) refuse("request.gone");
  if (!document.testUserPermission(sender, "OWNER")) refuse("request.notYours");
  return document;
}
