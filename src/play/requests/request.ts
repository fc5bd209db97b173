// A wish that needs the GM. It travels as a flag on the asker's own User, so Foundry itself vouches for the sender:
// the update hook names whoever wrote it. The active GM checks it, runs it and writes the answer beside it.
import { Flag, update } from "../../foundry/flags";
import { listen } from "../../foundry/hooks";
import { logError, reasonOf, Refusal, refuse } from "../../foundry/notify";
import { Queue } from "../../foundry/queue";
import { retried } from "../../foundry/retry";
import { t } from "../../foundry/text";
import { reportFault } from "../../rulebook/faults";
import { isOn, requireOn } from "../../rulebook/rule";
import type { RuleId } from "../../rulebook/rule";
import * as s from "../../foundry/schema";

export type Sender = User.Implementation;

export interface RequestSpec<Data, Result> {
  name: string;
  /** Anything else is refused before `run`. */
  schema?: s.Schema<Data>;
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

interface Answer {
  id: string;
  result?: unknown;
  refusal?: string;
}

const TIMEOUT_MILLISECONDS = 30_000;
const MAX_LENGTH = 100_000;

// JSON text, since an object would be merged into the one before it.
const requestFlag = new Flag("request", s.string());
const answerFlag = new Flag("answer", s.string());

const specs = new Map<string, RequestSpec<unknown, unknown>>();
const waiting = new Map<string, (answer: Answer) => void>();
const queue = new Queue();

/** Runs the GM's own bookkeeping in line with the requests. The same limits hold as for a request's `run`. */
export const inTurn = <Result>(work: () => Result | Promise<Result>): Promise<Result> => queue.add(work);

function execute(spec: RequestSpec<unknown, unknown>, data: unknown, sender: Sender): Promise<unknown> {
  return inTurn(async () => {
    const rules = [spec.rule ?? []].flat();
    if (rules[0] && !rules.some(isOn)) requireOn(rules[0]);
    if (spec.schema && !spec.schema.fits(data)) refuse("request.garbled");
    try {
      return await spec.run(data, sender);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (rules[0]) reportFault(rules[0], error);
      else logError(error);
      refuse("failed", { reason: reasonOf(error) });
    }
  });
}

async function send(name: string, data: unknown): Promise<unknown> {
  const id = foundry.utils.randomID();
  const text = JSON.stringify({ id, name, data });
  if (text.length > MAX_LENGTH) refuse("request.tooLarge");
  const answered = new Promise<Answer>((resolve) => waiting.set(id, resolve));
  const giveUp = (): void => waiting.get(id)?.({ id, refusal: t("request.noAnswer") });
  const gm = game.users.activeGM;
  const timer = setTimeout(giveUp, TIMEOUT_MILLISECONDS);
  const stopWatching = listen(
    "userConnected",
    (user: Sender, connected: boolean) => user === gm && !connected && giveUp(),
  );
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
    return (await (!gm || gm.isSelf ? execute(spec, data, game.user) : send(spec.name, data))) as Result;
  };
}

function parse(text: unknown): Record<string, unknown> {
  try {
    return typeof text === "string" && text.length <= MAX_LENGTH ? Object(JSON.parse(text)) : {};
  } catch {
    return {};
  }
}

async function answer(sender: Sender, { id, name, data }: Record<string, unknown>): Promise<void> {
  const spec = specs.get(String(name));
  if (typeof id !== "string" || !spec) return;
  const reply = await execute(spec, data, sender).then(
    (result) => ({ id, result }),
    (error: unknown) => ({ id, refusal: reasonOf(error) }),
  );
  await retried(() => update(sender, { [answerFlag.path]: JSON.stringify(reply) }));
}

export function serveRequests(): void {
  listen("updateUser", (user: Sender, changes: object, _options: object, userId: string) => {
    const [request, reply] = [requestFlag.get(changes), answerFlag.get(changes)];
    if (request && user.id === userId && game.user.isActiveGM) answer(user, parse(request)).catch(logError);
    if (reply && user.isSelf) {
      const parsed = parse(reply) as unknown as Answer;
      waiting.get(parsed.id)?.(parsed);
    }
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
