// From Foundry 14 on, an application can be detached into a browser window, which has a `document` of its own.
import { listen } from "./hooks";

declare module "./hooks" {
  interface HookMap {
    openDetachedWindow: [id: string, opened: Window];
  }
}

/** Call once, at start-up. Runs `attach` for the main document, and for that of each detached window as it opens. */
export function forEachDocument(attach: (page: Document) => void): void {
  attach(document);
  listen("openDetachedWindow", (_id, opened) => attach(opened.document));
}

/** The element at which an event was aimed. `instanceof Element` can be false for one in a detached window. */
export function elementOf(event: Event | undefined): Element | undefined {
  const target = event?.target as Node | null | undefined;
  return target?.nodeType === Node.ELEMENT_NODE ? (target as Element) : undefined;
}
