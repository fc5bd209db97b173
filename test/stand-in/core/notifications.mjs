// ui.notifications. A message is HTML, as in Foundry.

export class Notifications {
  /** Everything shown so far, for tests to read. */
  log = [];

  notify(text, type = "info", { format } = {}) {
    const message = format ? game.i18n.format(text, format) : game.i18n.localize(text);
    this.log.push({ type, message });
    const item = Object.assign(document.createElement("li"), { className: `notification ${type}`, innerHTML: message });
    item.addEventListener("click", () => item.remove());
    document.getElementById("notifications")?.append(item);
  }

  info(message, options) {
    this.notify(message, "info", options);
  }
  warn(message, options) {
    this.notify(message, "warning", options);
  }
  error(message, options) {
    this.notify(message, "error", options);
  }
}
