// Keeps the table's own statuses in Foundry's list. They are on the token HUD while a rule that has them is on.
import type { On } from "../core/rules/rule";
import { setOwnStatuses } from "../dnd5e/statuses";
import { iconPath } from "../foundry/module";
import { declaredStatuses } from "./declarations";

export const DEFAULT_STATUS_ICON = iconPath("house-rule");

/** The ids of the statuses that each running rule declares or uses. */
const usedBy = new Map<string, string[]>();

export function registerOwnStatuses(): void {
  const running = [...usedBy.values()].flat();
  setOwnStatuses(
    declaredStatuses().map(({ id, name, icon }) => ({
      id,
      name,
      img: icon || DEFAULT_STATUS_ICON,
      hud: running.includes(id),
    })),
  );
}

export function offerStatuses(on: On, rule: string, ids: string[]): void {
  usedBy.set(rule, ids);
  registerOwnStatuses();
  on.stop(() => {
    usedBy.delete(rule);
    registerOwnStatuses();
  });
}
