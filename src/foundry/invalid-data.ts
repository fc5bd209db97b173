// Stored data that fails validation is read as its default and left untouched. The GM is warned once.
import { notify } from "./notify";
import { t } from "./text";

const reported = new Set<string>();

export function reportInvalid(key: string, document?: object | null): void {
  const { uuid = "", name } = (document ?? {}) as { uuid?: string; name?: string };
  if (reported.has(`${uuid} ${key}`)) return;
  reported.add(`${uuid} ${key}`);
  const warn = (): void => {
    if (game.user.isGM) notify("warn", t(document ? "garbled.flag" : "garbled.setting", { key, holder: name || uuid }));
  };
  if (game.ready) warn();
  else Hooks.once("ready", warn);
}
