// Which keys are held, for the system's shortcuts such as Shift to skip a dialog, and Escape to close a window.
import { frontWindow } from "./windows.mjs";

export const isTyping = (event) => !!event.target.closest?.("input, select, textarea, [contenteditable]");

/** As in Foundry, Space is taken from whatever has the focus and does not ask for it. */
function pause(event) {
  event.preventDefault();
  game.paused = !game.paused;
  ui.notifications.info(game.paused ? "The game is paused." : "The game goes on.");
}

export function installKeyboard() {
  const { downKeys } = game.keyboard;
  addEventListener("keyup", (event) => downKeys.delete(event.code));
  addEventListener("blur", () => downKeys.clear());
  addEventListener("keydown", (event) => {
    downKeys.add(event.code);
    if (event.code === "Space" && !game.keyboard.hasFocus) pause(event);
    if (event.key !== "Escape") return;
    if (frontWindow()) frontWindow().close();
    else canvas.tokens.releaseAll();
  });
}
