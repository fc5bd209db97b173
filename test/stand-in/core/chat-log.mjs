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

  get #log() {
    return this.element.querySelector(".chat-log");
  }
  #find(id) {
    return this.#log.querySelector(`:scope > [data-message-id="${id}"]`);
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

  _getEntryContextOptions() {
    return [];
  }

  async _onRender() {
    await this.#enqueue(() => this.#log.replaceChildren());
    for (const message of game.messages.contents.slice(-BATCH_SIZE)) await this.postOne(message);
  }

  postOne(message) {
    return this.#enqueue(async () => {
      if (!message.visible || !game.messages.has(message.id) || this.#find(message.id)) return;
      this.#log.append(await message.renderHTML());
      this.scrollBottom();
    });
  }

  updateMessage(message) {
    if (!message.visible) return this.deleteMessage(message.id);
    return this.#enqueue(async () => {
      if (!game.messages.has(message.id)) return;
      const [html, shown] = [await message.renderHTML(), this.#find(message.id)];
      const isLater = ({ dataset }) => game.messages.get(dataset.messageId)?.timestamp > message.timestamp;
      if (shown) shown.replaceWith(html);
      else this.#log.insertBefore(html, [...this.#log.children].find(isLater) ?? null);
    });
  }

  deleteMessage(id) {
    return this.#enqueue(() => this.#find(id)?.remove());
  }
  scrollBottom() {
    this.element?.querySelector(".chat-log").lastElementChild?.scrollIntoView?.({ block: "end" });
  }
}
