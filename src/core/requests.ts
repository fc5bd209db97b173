// Something that a user asks of the GM. It travels as a flag on the asker's own User, so Foundry itself vouches for the sender:
// the update hook names whoever wrote it. The active GM checks it, runs it and writes the answer beside it.
import { Flag, parseJSON, update } from "../foundry/flags";
import { listen } from "../foundry/hooks";
import { logError, reasonOf, Refusal, refuse } from "../foundry/notify";
import { retried } from "../foundry/retry";
import * as s from "../foundry/schema";
import { t } from "../foundry/text";
import { reportRuleError } from "./rules/errors";
import { isOn, requireOn, type RuleId } from "./rules/rule";
import { hasTemporaryRules, whenRulesRestored } from "./rules/runner";

export type Sender = User.Implementation;

export interface RequestSpec<Data, Result> {
  name: string;
  /** Anything else is refused before `run`. */
  schema: s.Schema<Data>;
  /** The request is refused while this rule, or every one of these, is off. */
  rule?: RuleId | RuleId[];
  /** With no GM online it runs on the asker's own client, as it writes only what they own. */
  worksWithoutGM?: boolean;
  /**
   * Runs on the active GM's client, one request at a time. `data` is only a claim: check it against `sender`. It must
   * not wait for a person (a dialog, a roll) or for another request, as all others wait behind it.
   */
  run(data: Data, sender: Sender): Result | Promise<Result>;
}

const askedSchema = s.object({
  id: s.string(),
  name: s.string(),
  data: s.anything(),
  /** The server's time after which its sender is about to stop waiting. */
  until: s.optional(s.number()),
});
const answerSchema = s.object({ id: s.string(), result: s.anything(), refusal: s.optional(s.string()) });

type Asked = s.Infer<typeof askedSchema>;
type Answer = s.Infer<typeof answerSchema>;

const TIMEOUT_MILLISECONDS = 30_000;
/** Time for an answer to reach its asker. */
const MARGIN_MILLISECONDS = 5000;
const MAX_LENGTH = 100_000;
const WITHDRAWALS_KEPT = 20;

// JSON text, since an object would be merged into the one before it. What is no request is ignored, and not reported.
const requestFlag = new Flag("request", s.anything());
const answerFlag = new Flag("answer", s.anything());

/** The ids of the requests for which this user has stopped waiting. */
const withdrawnFlag = new Flag("withdrawn", s.list(s.string()));

const specs = new Map<string, RequestSpec<unknown, unknown>>();
const waiting = new Map<string, (answer: Answer) => void>();
const withdrawn: string[] = [];
const queue = new foundry.utils.Semaphore(1);

/** Whether the sender of the request that is being run has stopped waiting for it. */
let isGivenUp: (() => boolean) | undefined;

/** Its sender may be asking again by now, so a request that has timed out must leave nothing behind. */
export function requireStillWanted(): void {
  if (isGivenUp?.()) refuse("request.noAnswer");
}

/** Runs the GM's own bookkeeping in line with the requests. The same limits hold as for a request's `run`. */
export const enqueue = <Result>(work: () => Result | Promise<Result>): Promise<Result> =>
  queue.add(work) as Promise<Result>;

function execute(spec: RequestSpec<unknown, unknown>, sender: Sender, asked: Partial<Asked>): Promise<unknown> {
  const { id, data, until = Infinity } = asked;
  return enqueue(async () => {
    const rules = [spec.rule ?? []].flat();
    if (rules[0] && !rules.some(isOn)) requireOn(rules[0]);
    if (!spec.schema.isValid(data)) refuse("request.garbled");
    isGivenUp = () => game.time.serverTime > until || (!!id && !!withdrawnFlag.get(sender)?.includes(id));
    try {
      requireStillWanted();
      return await spec.run(data, sender);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (rules[0]) reportRuleError(rules[0], error);
      else logError(error);
      refuse("failed", { reason: reasonOf(error) });
    } finally {
      isGivenUp = undefined;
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
  const text = JSON.stringify({ id, name, data, until } satisfies Asked);
  if (text.length > MAX_LENGTH) refuse("request.tooLarge");
  const answered = new Promise<Answer>((resolve) => waiting.set(id, resolve));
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

/** Call at the top level of a file. Returns the function that asks, which rejects with a refusal in words. */
export function defineRequest<Data, Result = void>(spec: RequestSpec<Data, Result>): (data: Data) => Promise<Result> {
  specs.set(spec.name, spec);
  return async (data) => {
    const gm = game.users.activeGM;
    if (!gm && !spec.worksWithoutGM) refuse("request.noGM");
    return (await (!gm || gm.isSelf ? execute(spec, game.user, { data }) : send(spec.name, data))) as Result;
  };
}

const parse = (text: unknown): unknown => (String(text).length <= MAX_LENGTH ? parseJSON(text) : undefined);

async function answer(sender: Sender, asked: Asked): Promise<void> {
  const { id, name } = asked;
  const spec = specs.get(name);
  if (!spec) return;
  if (hasTemporaryRules()) await whenRulesRestored();
  const reply = await execute(spec, sender, asked).then(
    (result) => ({ id, result }),
    (error: unknown) => ({ id, refusal: reasonOf(error) }),
  );
  await retried(() => update(sender, { [answerFlag.path]: JSON.stringify(reply) }));
}

export function serveRequests(): void {
  listen("updateUser", (user, changes, _options, userId) => {
    const asked = parse(requestFlag.get(changes));
    if (askedSchema.isValid(asked) && user.id === userId && game.user.isActiveGM) answer(user, asked).catch(logError);
    const reply = user.isSelf && parse(answerFlag.get(changes));
    if (answerSchema.isValid(reply)) waiting.get(reply.id)?.(reply);
  });
}

export function requireGM(sender: Sender): void {
  if (!sender.isGM) refuse("request.gmOnly");
}

interface Owned {
  testUserPermission(user: Sender, level: "OWNER"): boolean;
}

/** Returns the document, if it exists and is the sender's. The refusal names nothing, as it may be hidden. */
export function requireOwner<Document extends Owned>(sender: Sender, document: Document | null | undefined): Document {
  if (!document) refuse("request.gone");
  if (!document.testUserPermission(sender, "OWNER")) refuse("request.notYours");
  return document;
}
