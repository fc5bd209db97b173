// Foundry 14 can detach an application into a browser window, which has its own `document`.
import { listen } from "./hooks";

declare module "./hooks" {
  interface HookMap {
    openDetachedWindow: [id: string, opened: Window];
  }
}

/** Calls `attach` for the main document, and for each detached window when it opens. */
export function forEachDocument(attach: (page: Document) => void): void {
  attach(document);
  listen("openDetachedWindow", (_id, opened) => attach(opened.document));
}

export function elementOf(event: Event | undefined): Element | undefined {
  const target = event?.target as Node | null | undefined;
  return target?.nodeType === Node.ELEMENT_NODE ? (target as Element) : undefined;
}
