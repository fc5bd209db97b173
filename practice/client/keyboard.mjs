// Which keys are held, for the system's shortcuts such as Shift to skip a dialog, and Escape to close a window.
import { frontWindow } from "./windows.mjs";

export const isTyping = (event) => !!event.target.closest?.("input, select, textarea, [contenteditable]");

export function installKeyboard() {
  const { downKeys } = game.keyboard;
  addEventListener("keyup", (event) => downKeys.delete(event.code));
  addEventListener("blur", () => downKeys.clear());
  addEventListener("keydown", (event) => {
    downKeys.add(event.code);
    if (event.key !== "Escape") return;
    if (frontWindow()) frontWindow().close();
    else canvas.tokens.releaseAll();
  });
}
