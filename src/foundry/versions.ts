import { MODULE_ID } from "./module";

export function versions(): string {
  const active = game.modules.filter((module) => module.active);
  const ours = (id: string): number => Number(id === MODULE_ID);
  const packages = [game.system, ...active.sort((a, b) => ours(b.id) - ours(a.id))];
  return [`Foundry ${game.version}`, ...packages.map(({ id, version }) => `${id} ${version}`)].join(", ");
}
