// Stored data that does not fit its schema reads as its default. It stays as it is, and the GM is told once.
import { notify } from "./notify";
import { t } from "./text";

const reported = new Set<string>();

/** `holder` is the document that stores it; a setting has none. */
export function reportInvalid(key: string, holder?: object | null): void {
  const { uuid = "", name } = (holder ?? {}) as { uuid?: string; name?: string };
  if (reported.has(`${uuid} ${key}`)) return;
  reported.add(`${uuid} ${key}`);
  const tell = (): void => {
    if (game.user.isGM) notify("warn", t(holder ? "garbled.flag" : "garbled.setting", { key, holder: name || uuid }));
  };
  if (game.ready) tell();
  else Hooks.once("ready", tell);
}
