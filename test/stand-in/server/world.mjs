// The server that all clients share: it stores the world, puts writes in one order and passes messages on.
// Everything that crosses it is JSON text, delivered in a later task.
import { Store, giveIds } from "./store.mjs";

export const QUIRKS = ["endsByIndex", "nullTurnIsNobody", "removalStepsBack", "silentSkips", "soundContext"];

export const emptyWorld = () => ({ documents: {}, settings: {}, time: 0 });

export class World {
  #connections = new Set();
  #defer;

  /** When the server started, by this machine's clock. A client learns it when it joins. */
  startedAt = Date.now();

  /** Messages on their way to or from a client. */
  inFlight = 0;

  /** Each stored change, as `{ userId, action, documentName }`. */
  writes = [];

  /** Set to a function of such a record that returns true for the writes that are to fail. */
  failWrite = null;

  /** `defer` runs a function in a later task, in the order given. */
  constructor(data = emptyWorld(), { defer = setTimeout } = {}) {
    this.data = data;
    this.#defer = (task) => defer(task);
  }

  get online() {
    return [...new Set([...this.#connections].map((connection) => connection.userId))];
  }

  /** Turns round some of what is unknown about Foundry, on every client, until `data` is replaced. See the README. */
  setQuirks(quirks) {
    const unknown = Object.keys(quirks).find((name) => !QUIRKS.includes(name));
    if (unknown) throw new Error(`The stand-in has no quirk "${unknown}"`);
    this.data.quirks = quirks;
    this.#broadcast({ type: "quirks", quirks });
  }

  /** What a client loads when it joins. */
  snapshot() {
    Object.values(this.data.documents).forEach(giveIds);
    return JSON.stringify({ ...this.data, online: this.online, startedAt: this.startedAt });
  }

  /** Messages to the client go to `receive`. The server knows who is sending from the connection alone. */
  connect(userId, receive) {
    const connection = {
      userId,
      receive,
      send: (json) =>
        this.#later(() => this.#connections.has(connection) && this.#handle(connection, JSON.parse(json))),
      close: () => this.#connections.delete(connection) && this.#broadcast({ type: "presence", online: this.online }),
    };
    this.#connections.add(connection);
    this.#broadcast({ type: "presence", online: this.online }, connection);
    return Object.assign(connection, { snapshot: this.snapshot() });
  }

  #later(task) {
    this.inFlight++;
    this.#defer(() => {
      this.inFlight--;
      task();
    });
  }

  #deliver(connection, message) {
    const json = JSON.stringify(message);
    this.#later(() => this.#connections.has(connection) && connection.receive(json));
  }

  #broadcast(message, except) {
    for (const connection of this.#connections) if (connection !== except) this.#deliver(connection, message);
  }

  #handle(sender, { replyTo, ...message }) {
    const stamped = { ...message, userId: sender.userId };
    if (["socket", "targets"].includes(message.type)) return this.#broadcast(stamped, sender);
    try {
      this.#store(structuredClone(stamped));
    } catch (error) {
      return this.#deliver(sender, { type: "refused", replyTo, reason: error.message });
    }
    this.#deliver(sender, { ...stamped, replyTo });
    this.#broadcast(stamped, sender);

    const delta = message.documentName === "Combat" && message.options.worldTime?.delta;
    if (!delta) return;
    this.data.time += delta;
    this.#broadcast({ type: "time", delta, options: {}, userId: sender.userId });
  }

  #store(message) {
    const { type, userId, action = "update", documentName = "Setting" } = message;
    const write = { userId, action, documentName };
    if (this.failWrite?.(write)) throw new Error(`The server failed to ${action} the ${documentName}`);
    if (type === "modify") new Store(this.data.documents).apply(message);
    else if (type === "setting") this.data.settings[message.slot] = message.json;
    else if (type === "time") this.data.time += message.delta;
    else throw new Error(`Unknown message type "${type}"`);
    this.writes.push(write);
  }
}
