// Holds packages to libWrapper's documented contract.
let ready = false;
const registered = [];

function register(packageId, target, wrapper, type = "MIXED") {
  if (!ready) throw new Error("Not allowed to register wrappers before the init hook");
  if (!game.modules.get(packageId)?.active) throw new Error(`${packageId} is not an active package`);
  const steps = target.split(".");
  const name = steps.pop();
  const holder = steps.reduce((object, step) => object[step], globalThis);
  if (registered.some((other) => other.packageId === packageId && other.holder === holder && other.name === name))
    throw new Error(`A wrapper for ${target} has already been registered by ${packageId}`);
  registered.push({ packageId, target, type, holder, name });
  const next = holder[name];
  holder[name] = function (...args) {
    let chained = false;
    const result = wrapper.call(this, (...passed) => ((chained = true), next.apply(this, passed)), ...args);
    const check = (value) => {
      if (type === "WRAPPER" && !chained) throw new Error(`The WRAPPER of ${target} did not continue the chain`);
      return value;
    };
    // An asynchronous wrapper has until its promise resolves.
    return chained || !(result instanceof Promise) ? check(result) : result.then(check);
  };
}

globalThis.libWrapper = { register, registered };
// The real one is ready before any listener of this hook runs.
Hooks.once("init", () => (ready = true));
