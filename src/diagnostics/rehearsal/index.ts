import type { Report } from "./run";

export async function rehearse(): Promise<Report> {
  const { runRehearsal } = await import("./run");
  return runRehearsal();
}

export async function openRehearsal(): Promise<void> {
  const { Rehearsal } = await import("./window");
  await new Rehearsal().open();
}
