// In the hook `house-rules-5e.register`, another module adds rules, sets, triggers, facts and effects.
import * as s from "../foundry/schema";
import { GameEvent } from "../core/events";
import { findRule, type Rule, setTopic } from "../core/rules/rule";
import { addSet, allSets, setSchema } from "../core/rules/sets";
import { isCreature } from "../dnd5e/documents";
import { callHook } from "../foundry/hooks";
import { MODULE_ID } from "../foundry/module";
import { logError, refuse } from "../foundry/notify";
import { creatureFrom, tokenFrom } from "../game/creatures/arguments";
import { restsCounted } from "./counts";
import { declare } from "./declarations";
import { withoutMacros } from "./links";
import { readId, readRule } from "./reader";
import { readableDeclarations } from "./reading/declarations";
import { compile } from "./runtime";
import { type Effect, effects, type Fact, facts, type Given, type Occasion, triggers } from "./vocabulary";

const isFunction = s.where((value): value is () => unknown => typeof value === "function");
const entry = { id: s.string(), label: s.string() };
const needs = s.optional(s.list(s.string()));

const SCHEMAS = {
  trigger: s.object({ ...entry, gives: s.optional(s.list(s.oneOf("target", "item"))) }),
  fact: s.object({ ...entry, needs, type: s.oneOf("boolean", "number", "choice", "text", "list"), read: isFunction }),
  effect: s.object({ ...entry, needs, change: s.optional(isFunction), plan: s.optional(isFunction) }),
  set: setSchema,
};

/** An id must start with the id of an active module. */
function prefixOf(given: unknown): string {
  const id = String(Object(given).id);
  const prefix = id.slice(0, id.indexOf(".") + 1);
  if (!game.modules.get(prefix.slice(0, -1))?.active) refuse("own.register.prefix", { id });
  readId(id, prefix);
  return prefix;
}

function checked<Value extends { id: string }>(
  kind: string,
  schema: s.Schema<Value>,
  given: unknown,
  isTaken: (id: string) => boolean,
): Value {
  prefixOf(given);
  if (!schema.isValid(given)) refuse("own.register.incomplete", { kind, id: String(Object(given).id) });
  if (isTaken(given.id)) refuse("own.reader.twice", { id: given.id });
  return given;
}

/** Returns the function that fires the trigger. */
function addTrigger(
  given: unknown,
): (actor: unknown, more?: { targets?: unknown[]; item?: Occasion["item"] }) => Promise<void> {
  const { id, label, gives = [] } = checked("trigger", SCHEMAS.trigger, given, (taken) => triggers.has(taken));
  const event = new GameEvent<[Occasion]>();
  triggers.set(id, {
    id,
    label,
    gives: ["event", ...gives] satisfies Given[],
    listen: (on, { fire }) => on(event, fire),
  });
  return async (actor, { targets = [], item } = {}) =>
    event.run({ item, actor: isCreature(actor) ? actor : creatureFrom(actor), targets: targets.map(tokenFrom) });
}

export function registerOtherModules(): void {
  const written: unknown[] = [];
  callHook("house-rules-5e.register", {
    trigger: addTrigger,
    fact(given: Fact): void {
      checked("fact", SCHEMAS.fact, given, (id) => facts.has(id));
      // Only the client where the rule triggers has the whole occasion.
      facts.set(given.id, { ...given, isCaptured: true, isPerTarget: given.needs?.includes("target") });
    },
    effect(given: Effect): void {
      checked("effect", SCHEMAS.effect, given, (id) => effects.has(id));
      effects.set(given.id, { ...given, fields: given.fields ?? {} });
    },
    set(given: unknown): void {
      const set = checked("set", SCHEMAS.set, given, (id) => allSets([]).some((other) => other.id === id));
      addSet({ ...set, name: set.name ?? set.id, isForNewcomers: false });
    },
    rule(given: unknown): void {
      prefixOf(given);
      written.push(given);
    },
  });
  // Rules are read last, so that they can use triggers, facts and effects from a module that registers later.
  const rules: Rule[] = [];
  declare("modules", written.map(readableDeclarations));
  for (const given of written) {
    try {
      const data = withoutMacros(readRule(given, prefixOf(given)));
      if (findRule(data.id) ?? rules.some(({ id }) => id === data.id)) refuse("own.reader.twice", { id: data.id });
      rules.push(compile(data));
    } catch (error) {
      logError(error);
    }
  }
  if (!rules.length) return;
  setTopic({ id: "modules", rules });
  restsCounted.retain(MODULE_ID);
}
