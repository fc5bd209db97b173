import "./window-resources";
import { bindActions, type Actions } from "./actions";
import { elementOf } from "./detached";
import { listen, type HookName } from "./hooks";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

const FOLD = "details[data-fold]";
const CLICKED = "button, summary, label, input";
const LONGEST_CLICK_MILLISECONDS = 1000;

function endOfClick(page: Document): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, LONGEST_CLICK_MILLISECONDS);
    // The click event fires after the pointer is released.
    page.addEventListener("pointerup", () => setTimeout(resolve), { once: true, capture: true });
  });
}

/** The base class of the module's windows. A subclass defines `DEFAULT_OPTIONS`, `PARTS` and `view`. */
export abstract class HouseWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: object = {
    classes: ["house-rules"],
    window: { contentClasses: ["standard-form"], resizable: true },
  };

  /** These hooks re-render the window while it is open. */
  protected readonly watched: HookName[] = [];

  #stopWatching: (() => void) | undefined;
  #isStale = false;
  /** Clicking away from a changed field re-renders the window. That must wait, or the click would be lost. */
  #click: Promise<void> | undefined;

  /** Returns the render context. */
  protected abstract view(): object | Promise<object>;

  /** Returns the handlers for the controls that have a `data-hr-action`. */
  protected controls(): Actions {
    return {};
  }

  protected afterRender?(): void;

  /** Renders the window, or brings it to the front if one with its id is open already. */
  async open(): Promise<void> {
    const shown = (foundry.applications.instances.get(this.id) ?? this) as HouseWindow;
    await shown.render({ force: true });
    shown.bringToFront();
  }

  protected override async _prepareContext(): Promise<foundry.applications.api.ApplicationV2.RenderContext> {
    await this.#click;
    this.#isStale = false;
    const context: object = { ...(await this.view()), rootId: this.id };
    return context;
  }

  protected override _attachPartListeners(partId: string, element: HTMLElement, options: never): void {
    super._attachPartListeners(partId, element, options);
    bindActions(element, this.controls());
    element.addEventListener("pointerdown", (event) => {
      if (elementOf(event)?.closest(CLICKED)) this.#click = endOfClick(element.ownerDocument);
    });
  }

  /** A `<details>` element with a `data-fold` attribute stays open or closed across renders. */
  protected override _replaceHTML(parts: Record<string, HTMLElement>, content: HTMLElement, options: never): void {
    const foldsIn = (root: HTMLElement): HTMLDetailsElement[] => [...root.querySelectorAll<HTMLDetailsElement>(FOLD)];
    const wasOpen = new Map(foldsIn(content).map(({ dataset, open }) => [dataset.fold, open]));
    for (const fold of Object.values(parts).flatMap(foldsIn)) fold.open = wasOpen.get(fold.dataset.fold) ?? fold.open;
    super._replaceHTML(parts, content, options);
  }

  protected override async _onRender(context: never, options: never): Promise<void> {
    await super._onRender(context, options);
    this.afterRender?.();
    this.#stopWatching ??= listen(this.watched, () => {
      if (!this.#isStale) void this.render();
      this.#isStale = true;
    });
  }

  protected override _onClose(options: never): void {
    super._onClose(options);
    this.#stopWatching?.();
    this.#stopWatching = undefined;
  }
}
