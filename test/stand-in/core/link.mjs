// A client's line to the server, and `game.socket` on top of it.
import { track } from "./pending.mjs";

export class Link {
  #connection;
  #handlers;
  #waiting = new Map();
  #held = [];
  #nextId = 1;
  isOpen = false;

  /** `handlers` act on the server's messages, by type. */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /** Joins the world and returns its data. Messages are held until `resume`. */
  open(connect) {
    this.isOpen = true;
    this.#held = [];
    this.#connection = connect((json) => (this.#held ? this.#held.push(json) : this.#receive(json)));
    return JSON.parse(this.#connection.snapshot);
  }

  resume() {
    const held = this.#held;
    this.#held = null;
    held.forEach((json) => this.#receive(json));
  }

  /** As when a tab is closed: whatever was waiting for the server never goes on. */
  close() {
    this.isOpen = false;
    this.#connection.close();
    this.#waiting.clear();
  }

  send(message) {
    this.#connection.send(JSON.stringify(message));
  }

  /** Resolves, once the server has stored the change, with what this client's handler made of it. */
  request = track(
    (message) =>
      new Promise((resolve, reject) => {
        const replyTo = this.#nextId++;
        this.#waiting.set(replyTo, { resolve, reject });
        this.send({ ...message, replyTo });
      }),
  );

  #receive(json) {
    const message = JSON.parse(json);
    const caller = this.#waiting.get(message.replyTo);
    this.#waiting.delete(message.replyTo);
    if (message.type === "refused") return caller?.reject(new Error(message.reason));
    const outcome = track(this.#handlers[message.type])(message);
    if (caller) caller.resolve(outcome);
    else outcome.catch((error) => Hooks.onError(`Receiving ${message.type}`, error, { log: "error" }));
  }
}

/** Module channels. The sender gets no echo; listeners get the sender's id after the data. */
export class Socket {
  #listeners = [];

  /** As in Socket.IO. */
  get connected() {
    return game._link.isOpen;
  }

  on(channel, listener) {
    this.#listeners.push({ channel, listener });
  }
  off(channel, listener) {
    this.#listeners.findSplice((entry) => entry.channel === channel && entry.listener === listener);
  }

  emit(channel, data) {
    const [type, id] = channel.split(".");
    const sender = type === "system" ? game.system : game.modules.get(id);
    if (!sender?.socket) throw new Error(`The manifest of ${id} does not ask for a socket`);
    game._link.send({ type: "socket", channel, data });
  }

  _receive({ channel, data, userId }) {
    for (const entry of [...this.#listeners]) if (entry.channel === channel) entry.listener(data, userId);
  }
}
