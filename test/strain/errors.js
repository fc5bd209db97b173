// Which errors a soak may end an action with: only a write that it made fail, told in words.
import { table } from "../support/table.js";

const isInjected = (error) => /The server failed to/.test(error?.message);

/** Notes on a failed write who asked for it, as its own stack begins at the wire. */
export function traceWrites({ foundry: { abstract }, scope }, isWanted) {
  const stops = ["createDocuments", "updateDocuments", "deleteDocuments"].map((method) => {
    const original = abstract.Document[method];
    abstract.Document[method] = function (...args) {
      if (!isWanted()) return original.apply(this, args);
      const { stack } = new scope.Error();
      return original.apply(this, args).catch((error) => Promise.reject(Object.assign(error, { askedAt: stack })));
    };
    return () => (abstract.Document[method] = original);
  });
  return () => stops.forEach((stop) => stop());
}

/** Whether the nearest caller on a stack that is either the module's or the system's is the module's. */
export const isModulesCall = (stack) =>
  !!stack
    .split("\n")
    .find((line) => /dnd5e\/|dist\//.test(line) && !line.includes("node_modules"))
    ?.includes("dist/");

/** The system awaits few of its own writes, and no module can catch those. */
const isSystems = ({ askedAt }) => !!askedAt && !isModulesCall(askedAt);

export class ErrorWatch {
  #unhandled = [];
  #others = process.listeners("unhandledRejection");

  /** From the soak's own calls, which stand for a macro or a click on the system's interface. */
  thrown = [];

  constructor() {
    process.removeAllListeners("unhandledRejection").on("unhandledRejection", (error) => this.#unhandled.push(error));
  }

  /** A macro is rightly told that the GM did not answer, if the GM was cut off. */
  take({ cutOff = false } = {}) {
    const thrown = this.thrown.splice(0).filter(({ message }) => !cutOff || !message.includes("did not answer"));
    const unhandled = this.#unhandled.splice(0).filter((error) => !isInjected(error) || !isSystems(error));
    const reported = [...table.takeErrors(), ...thrown].filter((error) => !isInjected(error));
    return [
      ...unhandled.map((error) => `Unhandled: ${error.askedAt ?? ""}\n${error.stack}`),
      ...reported.map((error) => error.stack ?? error),
    ];
  }

  stop() {
    process.removeAllListeners("unhandledRejection");
    for (const listener of this.#others) process.on("unhandledRejection", listener);
  }
}
