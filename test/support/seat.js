// One user's place at the table: their client, and what a person can do and see there.
import { startRealm } from "../stand-in/node/realm.mjs";
import { watchStrings } from "./strings.js";

const GLOBALS = ["CONFIG", "CONST", "Hooks", "canvas", "dnd5e", "document", "foundry", "game", "ui"];

export const squash = (text) => text.replace(/\s+/g, " ").trim();

export class Seat {
  realm = null;
  online = false;
  /** The client from before a reload. The next test gets it back, because its code is already optimised. */
  #setAside = null;
  #wasCutOff = false;

  constructor(table, user) {
    Object.assign(this, { table, id: user._id, name: user.name });
    for (const name of GLOBALS) Object.defineProperty(this, name, { get: () => this.scope[name] });
  }

  /** The client's global object. */
  get scope() {
    if (!this.online) throw new Error(`${this.name} is not online: await their join() first`);
    return this.realm.scope;
  }

  get api() {
    return this.game.modules.get("house-rules-5e").api;
  }

  async join() {
    if (this.online) return this;
    this.online = true;
    if (this.realm) await this.game._rejoin();
    else {
      this.realm = await startRealm(this.table.environmentFor(this.id));
      if (process.env.VITEST) watchStrings(this.realm);
    }
    await this.table.settle();
    return this;
  }

  /** Drops the connection at once, whatever is under way. */
  disconnect() {
    if (this.online && this.realm) {
      this.#wasCutOff ||= this.realm.pendingCount() > 0;
      this.realm.scope.game._leave();
    }
    this.online = false;
  }

  async leave() {
    this.disconnect();
    await this.table.settle();
  }

  /** As pressing F5: every script starts afresh, and only what the world stores is left. */
  async reload() {
    this.disconnect();
    this.#replaceRealm(null, { setAside: !this.#setAside && !this.#wasCutOff });
    await this.join();
  }

  /** Goes offline, and takes back the client that a reload has set aside. */
  reset() {
    this.disconnect();
    if (this.#setAside) this.#replaceRealm(this.#setAside);
    this.#setAside = null;
  }

  /** Goes offline and destroys every client of this seat, so that the next one is new. */
  discard() {
    this.reset();
    this.#replaceRealm(null);
  }

  #replaceRealm(next, { setAside = false } = {}) {
    this.table.carriedErrors.push(...(this.realm?.errors.splice(0) ?? []));
    if (setAside) this.#setAside = this.realm;
    else this.realm?.destroy();
    this.realm = next;
    this.#wasCutOff = false;
  }

  // Documents

  /** This client's copy of a document of any client. */
  own(document) {
    return this.scope.fromUuidSync(document.uuid);
  }

  /** This client's copy of an actor, or of a token's or combatant's actor. */
  actor(who) {
    const document = this.own(who);
    return document.documentName === "Actor" ? document : document.actor;
  }

  item(who, name) {
    return this.actor(who).items.getName(name, { strict: true });
  }

  /** An item's first activity, or its first of one type. */
  activity(who, itemName, type) {
    return this.item(who, itemName).system.activities.find((activity) => !type || activity.type === type);
  }

  get lastMessage() {
    return this.game.messages.contents.at(-1);
  }

  // Doing

  /** Awaits something and all that follows from it, on every client. */
  async do(work) {
    try {
      return await work;
    } finally {
      await this.table.settle();
    }
  }

  async target(...tokens) {
    for (const token of [...this.game.user.targets]) token.setTarget(false, { releaseOthers: false });
    for (const token of tokens) this.own(token).object.setTarget(true, { releaseOthers: false });
    await this.table.settle();
  }

  async select(...tokens) {
    this.canvas.tokens.releaseAll();
    for (const token of tokens) this.own(token).object.control({ releaseOthers: false });
    await this.table.settle();
  }

  /** Opens the sheet of an item, an actor or a token's actor, and returns its element. */
  async openSheet(what) {
    const { sheet } = what.documentName === "Item" ? this.own(what) : this.actor(what);
    await this.do(sheet.render({ force: true }));
    return sheet.element;
  }

  /** Clicks an element, or the last match of a selector, and waits for what follows. */
  async click(target, within) {
    const element = this.get(target, within);
    if (element.disabled || element.closest("[hidden]"))
      throw new Error(`${this.name} cannot click ${target}: it is disabled or hidden`);
    element.click();
    await this.table.settle();
  }

  /** Types into an input, picks from a select, or ticks a checkbox. */
  async fill(target, value, within) {
    const element = this.get(target, within);
    element[typeof value === "boolean" ? "checked" : "value"] = value;
    for (const type of ["input", "change"]) element.dispatchEvent(new this.scope.Event(type, { bubbles: true }));
    await this.table.settle();
  }

  // Seeing

  all(selector, within = this.document) {
    return [...within.querySelectorAll(selector)];
  }

  /** The last match, which in the chat is the newest; null if there is none. */
  find(selector, within) {
    return this.all(selector, within).at(-1) ?? null;
  }

  get(target, within) {
    const element = typeof target === "string" ? this.find(target, within) : target;
    if (!element) throw new Error(`${this.name} sees nothing that matches ${target}`);
    return element;
  }

  text(target, within) {
    return squash(this.get(target, within).textContent);
  }

  /** A message as this user's chat log shows it; null if it does not. */
  card(message = this.lastMessage) {
    return this.find(`.chat-log > [data-message-id="${message.id}"]`);
  }

  /** What the rules say on a card, as "Rule name Text". */
  notes(message) {
    return this.all(".hr-note", this.card(message)).map((note) => squash(note.textContent));
  }

  /** The notifications shown so far, as text. */
  get notices() {
    return this.all("#notifications li").map((notice) => squash(notice.textContent));
  }
}
