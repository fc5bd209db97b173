// Saving and reading the user's files, and the clipboard. `game._saved` and `game.clipboard._text` are for tests.
import { track } from "./pending.mjs";

export function saveDataToFile(data, type, filename) {
  game._saved.push({ data, type, filename });
  if (navigator.userAgent.includes("jsdom")) return;
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}

/** As in a browser, reading drops a byte-order mark. */
export const readTextFromFile = track((file) => {
  if (file.text) return Promise.resolve(file.text());
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror: reject });
    reader.readAsText(file);
  });
});

// Browsers have this, and jsdom does not.
File.prototype.arrayBuffer ??= track(function () {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror: reject });
    reader.readAsArrayBuffer(this);
  });
});

export class ClipboardHelper {
  _text = "";

  async copyPlainText(text) {
    this._text = text;
    await navigator.clipboard?.writeText(text).catch(() => {});
  }
}
