/** An element with properties and children. Children that are text stay text; false ones are left out. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const px = (values) => Object.fromEntries(Object.entries(values).map(([key, value]) => [key, `${value}px`]));

/** Follows a pressed pointer. It is a drag once it has moved a few pixels, and otherwise a click. */
export function followPointer(start, { move, drop, click }) {
  const listening = new AbortController();
  let dragging = false;
  const listen = (type, listener) => addEventListener(type, listener, { signal: listening.signal });
  const offset = (event) => ({ x: event.clientX - start.clientX, y: event.clientY - start.clientY });
  listen("pointermove", (event) => {
    dragging ||= Math.hypot(offset(event).x, offset(event).y) > 4;
    if (dragging) move?.(offset(event), event);
  });
  for (const type of ["pointerup", "pointercancel"])
    listen(type, (event) => {
      listening.abort();
      if (dragging) drop?.(offset(event), event);
      else click?.(event);
    });
}
