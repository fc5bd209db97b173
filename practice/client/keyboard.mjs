// Which keys are held, for the system's shortcuts such as Shift to skip a dialog; modules' keybindings; and Escape to close a window.
import { frontWindow } from "./windows.mjs";

export const isTyping = (event) => !!event.target.closest?.("input, select, textarea, [contenteditable]");

/** As in Foundry, Space is taken from whatever has the focus and does not ask for it. */
function pause(event) {
  event.preventDefault();
  game.paused = !game.paused;
  ui.notifications.info(game.paused ? "The game is paused." : "The game goes on.");
}

function pressKeybindings(event) {
  const held = { SHIFT: event.shiftKey, ALT: event.altKey, CONTROL: event.ctrlKey || event.metaKey };
  const matches = ({ key, modifiers = [] }) =>
    key === event.code &&
    Object.entries(held).every(([name, isHeld]) => isHeld === modifiers.some((each) => each.toUpperCase() === name));
  for (const { editable = [], onDown } of game.keybindings.actions.values())
    if (editable.some(matches) && onDown?.({ event })) return event.preventDefault();
}

export function installKeyboard() {
  const { downKeys } = game.keyboard;
  addEventListener("keyup", (event) => downKeys.delete(event.code));
  addEventListener("blur", () => downKeys.clear());
  addEventListener("keydown", (event) => {
    downKeys.add(event.code);
    if (event.code === "Space" && !game.keyboard.hasFocus) pause(event);
    if (!isTyping(event) && !event.repeat) pressKeybindings(event);
    if (event.key !== "Escape") return;
    if (frontWindow()) frontWindow().close();
    else canvas.tokens.releaseAll();
  });
}
