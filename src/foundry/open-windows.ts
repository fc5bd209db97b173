// The module's windows are found by their id, so that looking for one does not load its code.
import { paragraph } from "./text";

const { instances } = foundry.applications;

export function openWindows<Window>(type: abstract new (...args: never[]) => Window): Window[] {
  return [...instances.values()].filter((app) => app instanceof type) as Window[];
}

/** Returns the open windows whose id starts with `id`. */
export const windowsWithId = <Window = foundry.applications.api.ApplicationV2>(id: string): Window[] =>
  [...instances].flatMap(([key, app]) => (key.startsWith(id) ? [app as Window] : []));

export const renderWindows = (id: string): void => windowsWithId(id).forEach((window) => void window.render());

export const closeWindows = (id: string): void => windowsWithId(id).forEach((window) => void window.close());

export async function confirm(title: string, question: string): Promise<boolean> {
  const content = paragraph(question);
  return !!(await foundry.applications.api.DialogV2.confirm({ window: { title }, content }));
}
