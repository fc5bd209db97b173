// Text that would become an element wherever it is not escaped, and a watch for that element.
import { REAL } from "../support/table.js";
import { isModulesCall } from "./errors.js";

export const MARKUP = `"'></textarea><hr-planted>&amp;`;

export const marked = (text) => `${text} ${MARKUP}`;

/** Where the element has turned up, on any client. */
export const sightings = (globalThis[Symbol.for("house-rules-sightings")] ??= []);

/** The system does not escape every name on its own cards, sheets and notifications, and the miniature copies some of that. */
function isOurs(element, { game, Error }) {
  if (element.closest("#notifications")) return isModulesCall(new Error().stack);
  if (!REAL) return !element.closest(".flavor-text");
  const message = game.messages.get(element.closest("[data-message-id]")?.dataset.messageId);
  return !!element.closest(".house-rules, .dialog") || !!message?.flags["house-rules-5e"]?.card;
}

/** A custom element reports itself the moment that it is put on screen, however briefly. */
export function watchForMarkup({ scope, name }) {
  if (scope.customElements.get("hr-planted")) return;
  scope.Error.stackTraceLimit = 30;
  class Planted extends scope.HTMLElement {
    connectedCallback() {
      if (isOurs(this, scope)) sightings.push(`${name}: ${this.parentElement?.outerHTML.slice(0, 300)}`);
    }
  }
  scope.customElements.define("hr-planted", Planted);
}
