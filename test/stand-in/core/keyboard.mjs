// `game.keyboard`. Foundry's own shortcuts run whenever `hasFocus` is false.

export class KeyboardManager {
  static MODIFIER_KEYS = { CONTROL: "Control", SHIFT: "Shift", ALT: "Alt" };
  static MODIFIER_CODES = Object.fromEntries(
    ["Alt", "Control", "Meta", "Shift"].map((key) => [key, [`${key}Left`, `${key}Right`]]),
  );

  downKeys = new Set();

  /** A button counts only in a form, or if it says so. */
  get hasFocus() {
    const element = document.activeElement;
    const said = element?.dataset?.keyboardFocus;
    if (said === "" || said === "true") return true;
    return said !== "false" && !!element?.matches("input, select, textarea, [contenteditable], form button");
  }

  isModifierActive() {
    return false;
  }
}
