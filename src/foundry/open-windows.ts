// Finds open windows. The module's own are found by their id, so that asking does not load their code.
import { paragraph } from "./text";

const { instances } = foundry.applications;

/** The open windows of one class. */
export function openWindows<Window>(type: abstract new (...args: never[]) => Window): Window[] {
  return [...instances.values()].filter((app) => app instanceof type) as Window[];
}

/** The open windows whose id is this one, or begins with it. */
export const windowsWithId = <Window = foundry.applications.api.ApplicationV2>(id: string): Window[] =>
  [...instances].flatMap(([key, app]) => (key.startsWith(id) ? [app as Window] : []));

export const renderWindows = (id: string): void => windowsWithId(id).forEach((window) => void window.render());

export const closeWindows = (id: string): void => windowsWithId(id).forEach((window) => void window.close());

/** Asks a yes-or-no question in plain text. */
export async function confirm(title: string, question: string): Promise<boolean> {
  const content = paragraph(question);
  return !!(await foundry.applications.api.DialogV2.confirm({ window: { title }, content }));
}
