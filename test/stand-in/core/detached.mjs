// Foundry 14's detached windows. Each is a frame here, which like a browser window has a document of its own.
import { ApplicationV2 } from "./application.mjs";
import { randomID } from "./utils.mjs";

class DetachedWindowManager {
  windows = new Map();

  async openWindow({ id = randomID() } = {}) {
    const opened = document.body.appendChild(document.createElement("iframe")).contentWindow;
    // jsdom has none.
    opened.requestAnimationFrame ??= requestAnimationFrame;
    this.windows.set(id, { window: Object.assign(opened, { id }), applications: new Map() });
    Hooks.callAll("openDetachedWindow", id, opened);
    return opened;
  }

  checkEmpty(opened) {
    if (this.windows.get(opened?.id)?.applications.size !== 0) return;
    this.windows.delete(opened.id);
    Hooks.callAll("closeDetachedWindow", opened.id, opened);
    opened.frameElement.remove();
  }

  querySelectorAll(selector) {
    const documents = [document, ...[...this.windows.values()].map((entry) => entry.window.document)];
    return documents.flatMap((each) => [...each.querySelectorAll(selector)]);
  }

  querySelector(selector) {
    return this.querySelectorAll(selector)[0] ?? null;
  }
}

export function addDetachedWindows() {
  const detached = (foundry.applications.detached = new DetachedWindowManager());

  function leaveWindow(app, id) {
    const entry = detached.windows.get(id);
    entry?.applications.delete(app.id);
    detached.checkEmpty(entry?.window);
  }

  Object.assign(ApplicationV2.prototype, {
    async detachWindow() {
      const { id, document: host } = await detached.openWindow({ id: this.id });
      detached.windows.get(id).applications.set(this.id, this);
      this.window.windowId = id;
      host.body.append(this.element);
      this.addEventListener("close", () => leaveWindow(this, id), { once: true });
      return this.render();
    },
    async attachWindow() {
      document.body.append(this.element);
      leaveWindow(this, this.window.windowId);
      delete this.window.windowId;
      return this.render();
    },
  });
}
