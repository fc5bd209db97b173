import { stringKey } from "./text";

export type SceneControls = Record<string, { tools: Record<string, object> } | undefined>;

/** Adds a button to the token controls. `title` is the key of one of the module's strings. */
export function addTokenTool(
  { tokens }: SceneControls,
  { name, title, icon, run }: { name: string; title: string; icon: string; run(): unknown },
): void {
  if (!tokens) return;
  const order = Object.keys(tokens.tools).length;
  tokens.tools[name] = {
    name,
    order,
    title: stringKey(title),
    icon: `fa-solid ${icon}`,
    button: true,
    onChange: () => run(),
  };
}
