// The chat log in the sidebar. It follows the world's messages as they come, change and go.
import { ApplicationV2, HandlebarsApplicationMixin } from "./application.mjs";
import { track } from "./pending.mjs";

/** How many of the latest messages a full render draws. */
const BATCH_SIZE = 100;

export class ChatLog extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    id: "chat",
    tag: "section",
    classes: ["sidebar-tab", "chat-sidebar"],
    window: { frame: false },
  };
  static PARTS = { log: { template: "templates/sidebar/tabs/chat/log.hbs" } };

  #queue = Promise.resolve();

  #list = null;

  /** By message id. Searching the log for them is slow under jsdom. */
  #cards = new Map();

  get #log() {
    return (this.#list ??= this.element.querySelector(".chat-log"));
  }
  #find(id) {
    const card = this.#cards.get(id);
    return card?.parentNode ? card : null;
  }
  async #draw(message) {
    const [html, shown] = [await message.renderHTML(), this.#find(message.id)];
    this.#cards.set(message.id, html);
    return { html, shown };
  }

  /** Changes to the log happen one at a time, so that messages keep their order. */
  #enqueue(job) {
    if (!this.rendered) return Promise.resolve();
    this.#queue = this.#queue.then(job).catch((error) => Hooks.onError("ChatLog", error, { log: "error" }));
    return track(() => this.#queue)();
  }

  /** The list is drawn once and then kept, as systems observe it. */
  _configureRenderOptions(options) {
    super._configureRenderOptions(options);
    if (!options.isFirstRender) options.parts = [];
  }

  _insertElement(element) {
    (document.getElementById("sidebar") ?? document.body).append(element);
  }

  async _onFirstRender() {
    const hook = { hookName: "getChatMessageContextOptions", parentClassHooks: false };
    this._createContextMenu(this._getEntryContextOptions, ".message[data-message-id]", hook);
  }

  _onClose() {
    this.#list = null;
  }

  _getEntryContextOptions() {
    return [];
  }

  async _onRender() {
    await this.#enqueue(() => {
      this.#cards.clear();
      this.#log.replaceChildren();
    });
    for (const message of game.messages.contents.slice(-BATCH_SIZE)) await this.postOne(message);
  }

  postOne(message) {
    return this.#enqueue(async () => {
      if (!message.visible || !game.messages.has(message.id) || this.#find(message.id)) return;
      this.#log.append((await this.#draw(message)).html);
      this.scrollBottom();
    });
  }

  updateMessage(message) {
    if (!message.visible) return this.deleteMessage(message.id);
    return this.#enqueue(async () => {
      if (!game.messages.has(message.id)) return;
      const { html, shown } = await this.#draw(message);
      const isLater = ({ dataset }) => game.messages.get(dataset.messageId)?.timestamp > message.timestamp;
      if (shown) shown.replaceWith(html);
      else this.#log.insertBefore(html, [...this.#log.childNodes].find(isLater) ?? null);
    });
  }

  deleteMessage(id) {
    return this.#enqueue(() => {
      this.#find(id)?.remove();
      this.#cards.delete(id);
    });
  }
  scrollBottom() {
    this.#list?.lastElementChild?.scrollIntoView?.({ block: "end" });
  }
}
