// Wraps a method where Foundry or dnd5e has no hook. It uses libWrapper if that is active.
import { read } from "../foundry/lookup";
import { MODULE_ID } from "../foundry/module";
import { isModuleActive } from "../foundry/neighbours";

type Method = (...args: never[]) => unknown;

type WrapperType = "WRAPPER" | "MIXED";

interface LibWrapper {
  register(module: string, path: string, wrapper: unknown, type: WrapperType): void;
}

/**
 * Wraps the method at a path from the global scope, if it exists. Call this once for a path, from a rule's `init`. The
 * wrapper stays while the rule is off. Unless its type is "MIXED", it must always call `wrapped`.
 */
export function wrap<Self, Wrapped extends Method>(
  path: string,
  wrapper: (this: Self, wrapped: Wrapped, ...args: Parameters<Wrapped>) => unknown,
  type: WrapperType = "WRAPPER",
): void {
  const original: unknown = read(globalThis, path);
  if (typeof original !== "function") return;
  const { libWrapper } = globalThis as { libWrapper?: LibWrapper };
  if (libWrapper && isModuleActive("lib-wrapper")) return libWrapper.register(MODULE_ID, path, wrapper, type);
  const dot = path.lastIndexOf(".");
  const target = read(globalThis, path.slice(0, dot)) as Record<string, unknown>;
  target[path.slice(dot + 1)] = function (this: Self, ...args: Parameters<Wrapped>): unknown {
    return wrapper.call(this, original.bind(this) as Wrapped, ...args);
  };
}
