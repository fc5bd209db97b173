import { expect, onTestFinished, test, vi } from "vitest";
import { WorldSetting } from "../../src/foundry/settings";
import * as s from "../../src/foundry/schema";

test("changing what was read from a setting leaves Foundry's own value as it is", () => {
  const held = { names: ["stored"] };
  vi.stubGlobal("game", { settings: { get: () => held } });
  onTestFinished(() => vi.unstubAllGlobals());
  new WorldSetting("names", s.anything(), {}).stored.names.push("unsaved");
  expect(held).toEqual({ names: ["stored"] });
});
