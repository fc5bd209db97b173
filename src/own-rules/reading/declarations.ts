// Reads the counters and the statuses that a rule declares.
import { isSystemStatus } from "../../dnd5e/statuses";
import { MAX_TEXT_LENGTH } from "../../foundry/fields";
import { Refusal, refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import {
  type Amount,
  COUNTER_ACCESS,
  COUNTER_AMOUNT,
  COUNTER_HOLDERS,
  type CounterData,
  type Declarations,
  LIMITS,
  PERIODS,
  type StatusData,
} from "../format";
import { counterFormulaError } from "../formula-errors";
import { amountAt, arrayAt, objectAt, oneOfAt, optionalAt, quote, requireUnique, textAt, wrong } from "./values";

/** A formula can name a counter, so no part of its id may look like a number or a die. */
export const DECLARED_ID = /^(?=.{1,40}$)[a-z][a-zA-Z\d]*(-(?!d\d)[a-z][a-zA-Z\d]*)*$/;

export const isImagePath = (path: string): boolean =>
  /^(?!\w+:(?!\/\/))[^<>"]+\.(apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)$/i.test(path);

function namedAt(given: Record<string, unknown>, where: string): { id: string; name: string } {
  const { id, name } = given;
  const isSound = typeof id === "string" && DECLARED_ID.test(id) && !(id in Object.prototype) && id !== "prototype";
  return {
    id: isSound ? id : wrong(`${where}.id`, id, t("own.reader.aPlainId")),
    name: textAt(name, `${where}.name`, LIMITS.name),
  };
}

function readCounterData(value: unknown, where: string): CounterData {
  const given = objectAt(value, where, ["id", "name", "max", "start", "per", "resets", "players"]);
  const per = (one: unknown, at: string): CounterData["per"] => oneOfAt(one, at, "holders", COUNTER_HOLDERS);
  const holder = optionalAt(given, `${where}.`, { per }).per;
  const amount = (one: unknown, at: string): Amount =>
    amountAt(one, at, COUNTER_AMOUNT, (formula) => counterFormulaError(formula, holder));
  return {
    ...namedAt(given, where),
    ...optionalAt(given, `${where}.`, {
      max: amount,
      start: amount,
      per,
      resets: (one, at) => oneOfAt(one, at, "resets", PERIODS),
      players: (one, at) => oneOfAt(one, at, "access", COUNTER_ACCESS),
    }),
  };
}

function readStatusData(value: unknown, where: string): StatusData {
  const given = objectAt(value, where, ["id", "name", "icon"]);
  const named = namedAt(given, where);
  if (isSystemStatus(named.id)) refuse("own.reader.statusExists", { where, id: named.id });
  const icon = (one: unknown, at: string): string => {
    const path = textAt(one, at, MAX_TEXT_LENGTH);
    return isImagePath(path) ? path : wrong(at, one, t("own.reader.anImage"));
  };
  return { ...named, ...optionalAt(given, `${where}.`, { icon }) };
}

export function readDeclarations(rule: unknown): Declarations {
  const { id, counters, statuses: given } = Object(rule);
  const each =
    <Entry extends { id: string }>(read: (value: unknown, where: string) => Entry) =>
    (list: unknown, where: string): Entry[] => {
      const entries = arrayAt(list, where, LIMITS.declarations).map((one, index) => read(one, `${where}[${index}]`));
      requireUnique(entries.map((entry) => entry.id));
      return entries;
    };
  const lists = { ...(counters != null && { counters }), ...(given != null && { statuses: given }) };
  return optionalAt(lists, `${quote(id)}: `, { counters: each(readCounterData), statuses: each(readStatusData) });
}

/** Works like `readDeclarations`. A rule that cannot be read declares nothing, and reports its error when it is read. */
export function readableDeclarations(rule: unknown): Declarations {
  try {
    return readDeclarations(rule);
  } catch (error) {
    if (error instanceof Refusal) return {};
    throw error;
  }
}
