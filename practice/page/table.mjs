// The world that the page holds, and a frame for each user who has sat down at it.
import { settle } from "../../test/stand-in/core/pending.mjs";
import { World } from "../../test/stand-in/server/world.mjs";
import { emptyTable, USERS } from "../world/users.mjs";

/** Runs tasks in order and at once. Browsers slow down nested timers, and those of a tab in the background. */
function createDefer() {
  const [{ port1, port2 }, tasks] = [new MessageChannel(), []];
  port1.onmessage = () => tasks.shift()();
  return (task) => port2.postMessage(tasks.push(task));
}

/** Fires `change` when the dice, the clock, the theme or the user in view change. */
export class PracticeTable extends EventTarget {
  #frames = new Map();
  #container;
  #storageKey;
  #keep = false;

  current = "gm";
  theme = localStorage.getItem("theme") ?? "dark";
  dice = { queue: [], strict: false };

  constructor(setup, container) {
    super();
    this.setup = setup;
    this.#container = container;
    this.#storageKey = `world ${JSON.stringify(setup.about)}`;
    const saved = JSON.parse(sessionStorage.getItem(this.#storageKey));
    this.world = new World(saved ?? emptyTable(setup.system), { defer: createDefer() });
    addEventListener("pagehide", () => this.#save());
  }

  async start() {
    await this.show("gm");
    const { practice } = await this.join("gm");
    if (!this.world.data.documents.Actor) await practice.layTable();
    await this.settle();
    this.#keep = true;
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** Resolves to the user's window once their client is ready. A client starts when it is first needed. */
  join(user) {
    if (!USERS[user]) throw new Error(`No user is called ${user}; there are ${Object.keys(USERS).join(", ")}`);
    if (!this.#frames.has(user)) {
      const element = Object.assign(document.createElement("iframe"), { name: user, title: USERS[user].name });
      this.#frames.set(user, { element, ...Promise.withResolvers() });
      this.#container.append(Object.assign(element, { src: "/game", inert: user !== this.current }));
    }
    return this.#frames.get(user).promise;
  }

  /** A frame reports on its start-up. */
  joined(user, starting) {
    const { element, resolve, reject } = this.#frames.get(user);
    starting.then(() => resolve(element.contentWindow), reject);
  }

  async show(user) {
    const joining = this.join(user);
    this.current = user;
    for (const [name, { element }] of this.#frames) element.inert = name !== user;
    this.changed();
    (await joining).focus();
  }

  /** Waits until nothing is under way on any client or on the wire. */
  settle() {
    const clients = () => [...this.#frames.values()].map(({ element }) => element.contentWindow.practice);
    const count = () => clients().reduce((sum, client) => sum + (client?.pendingCount() ?? 1), this.world.inFlight);
    return settle({ count, timeout: 120_000 });
  }

  setDice(faces) {
    this.dice.queue.splice(0, Infinity, ...faces);
    this.changed();
  }

  setTheme(theme) {
    localStorage.setItem("theme", (this.theme = theme));
    this.changed();
  }

  async advance(seconds) {
    await (await this.join("gm")).game.time.advance(seconds);
  }

  async newFight() {
    await (await this.join("gm")).practice.newFight();
  }

  startAfresh() {
    this.#keep = false;
    location.reload();
  }

  #save() {
    // Removed first, so that a world too big to store comes back fresh and not stale.
    sessionStorage.removeItem(this.#storageKey);
    if (this.#keep) sessionStorage.setItem(this.#storageKey, JSON.stringify(this.world.data));
  }
}
