// Wrapping a method of the system, for the few places where no hook stands.
import { read } from "../foundry/lookup";
import { MODULE_ID } from "../foundry/module";
import { isActive } from "../foundry/neighbours";

type Method = (...args: never[]) => unknown;

type WrapperType = "WRAPPER" | "MIXED";

interface LibWrapper {
  register(module: string, path: string, wrapper: unknown, type: WrapperType): void;
}

/**
 * Wraps the method at a path from the global scope, such as "CONFIG.Actor.documentClass.prototype.updateDowned", if
 * there is one. Call once for a path, from a rule's `init`; the wrapper stays while the rule is off. Unless its type is
 * "MIXED" it must always call `wrapped`, or libWrapper drops it.
 */
export function wrap<Self, Wrapped extends Method>(
  path: string,
  wrapper: (this: Self, wrapped: Wrapped, ...args: Parameters<Wrapped>) => unknown,
  type: WrapperType = "WRAPPER",
): void {
  const original: unknown = read(globalThis, path);
  if (typeof original !== "function") return;
  const { libWrapper } = globalThis as { libWrapper?: LibWrapper };
  if (libWrapper && isActive("lib-wrapper")) return libWrapper.register(MODULE_ID, path, wrapper, type);
  const dot = path.lastIndexOf(".");
  const holder = read(globalThis, path.slice(0, dot)) as Record<string, unknown>;
  holder[path.slice(dot + 1)] = function (this: Self, ...args: Parameters<Wrapped>): unknown {
    return wrapper.call(this, original.bind(this) as Wrapped, ...args);
  };
}
