// What the stand-in's windows lack on a real screen: a place beside the sidebar, resizing and folding.
import { element, followPointer } from "./dom.mjs";

const MARGIN = 8;

const openWindows = () => [...foundry.applications.instances.values()].filter((app) => app.hasFrame && app.element);

export const frontWindow = () =>
  openWindows()
    .sort((a, b) => a.position.zIndex - b.position.zIndex)
    .at(-1);

function addHandles(app, frame) {
  app.window.header.addEventListener("dblclick", ({ target }) => {
    if (!target.closest("button, a, input, slide-toggle")) frame.classList.toggle("minimized");
  });
  if (!app.options.window.resizable) return;
  const resize = (event) => {
    const { offsetWidth: width, offsetHeight: height } = frame;
    followPointer(event, { move: ({ x, y }) => app.setPosition({ width: width + x, height: height + y }) });
  };
  frame.append(element("div", { className: "window-resize-handle", onpointerdown: resize }));
}

/** Windows open over the map where there is room, so that the tracker and the chat stay in view. */
function centreOnMap(app, frame) {
  const left = Math.max(MARGIN, (document.getElementById("board").clientWidth - frame.offsetWidth) / 2);
  app.setPosition({ left, top: (innerHeight - frame.offsetHeight) / 2 });
}

export function installWindows() {
  const seen = new WeakSet();
  // A window that grows with its content must not grow off the screen.
  const growth = new ResizeObserver(() => openWindows().forEach((app) => app.setPosition()));
  growth.observe(document.body);

  Hooks.on("renderApplicationV2", (app, frame) => {
    if (!app.hasFrame || seen.has(frame)) return;
    seen.add(frame);
    addHandles(app, frame);
    if (typeof app.options.position.left !== "number") centreOnMap(app, frame);
    growth.observe(frame);
    app.addEventListener("close", () => growth.unobserve(frame), { once: true });
    frame.querySelector("[autofocus]")?.focus();
  });
}
