import { beforeEach, describe, expect, test } from "vitest";
import { ana, gm, secondGM, table } from "../../support/table.js";

const OPEN_SKY = "flags.house-rules-5e.openSky";
const OWN = { darknessLevel: 0.2, globalLight: { enabled: true, bright: true, darkness: { min: 0, max: 0.5 } } };

const goTo = (day, hour) => gm.do(gm.game.time.advance((day * 24 + hour) * 3600 - gm.game.time.worldTime));

function light() {
  const { darknessLevel, globalLight } = ana.canvas.scene.environment;
  if (!globalLight.enabled || darknessLevel > globalLight.darkness.max) return "dark";
  return globalLight.bright ? "bright" : "dim";
}

describe("moonlight", () => {
  beforeEach(async () => {
    await table.rules("moonlight");
    await gm.do(gm.canvas.scene.update({ environment: OWN, [OPEN_SKY]: true }));
  });

  test("days 8 to 20 are dim and days 7 and 21 dark, and players see the moon", async () => {
    const seen = [];
    for (const day of [7, 8, 20, 21, 42]) {
      await goTo(day, 22);
      seen.push([light(), ana.text("#players .hr-moon")]);
    }
    expect(seen).toEqual([
      ["dark", "First quarter Dark tonight"],
      ["dim", "Waxing gibbous Dim light tonight"],
      ["dim", "Waning gibbous Dim light tonight"],
      ["dark", "Third quarter Dark tonight"],
      ["dim", "Full moon Dim light tonight"],
    ]);
  });

  test.each([
    ["by day", () => goTo(14, 6)],
    ["when the rule goes off", () => table.rules({ moonlight: false })],
    ["under a roof", () => gm.do(gm.canvas.scene.update({ [OPEN_SKY]: false }))],
  ])("the scene's own lighting comes back %s", async (_when, change) => {
    await goTo(14, 5);
    expect(light()).toBe("dim");
    await change();
    expect(ana.canvas.scene.toObject().environment).toMatchObject(OWN);
  });

  test("open sky is ticked in the scene's configuration", async () => {
    await gm.do(gm.canvas.scene.update({ [OPEN_SKY]: false }));
    const { sheet } = gm.canvas.scene;
    await gm.do(sheet.render({ force: true }));
    await gm.fill(`[name="${OPEN_SKY}"]`, true, sheet.element);
    await gm.click('[type="submit"]', sheet.element);
    expect(light()).toBe("dark");
  });

  test("the GM sets the phase and the clouds, and a player cannot", async () => {
    await gm.do(gm.api.setSky({ day: 14 }));
    expect(light()).toBe("dim");
    await gm.do(gm.api.setSky({ overcast: true }));
    expect([light(), ana.text(".hr-moon")]).toEqual(["dark", "Full moon Overcast: dark tonight"]);
    await expect(ana.do(ana.api.setSky({ overcast: false }))).rejects.toThrow("GM");
    await expect(gm.api.setSky({ day: 28 })).rejects.toThrow("0 to 27");
    await goTo(3, 12);
    expect(ana.api.moonTonight()).toMatchObject({ day: 17, night: false });
  });

  test("the desk sets the phase and the clouds, and skips to sunrise", async () => {
    await gm.do(gm.api.openDesk());
    await gm.fill('[data-hr-action="moonDay"]', "10");
    expect(light()).toBe("dim");
    await gm.fill('[data-hr-action="overcast"]', true);
    expect(light()).toBe("dark");
    await gm.click('[data-hr-action="passTime"]');
    expect([light(), gm.game.time.worldTime]).toEqual(["bright", 6 * 3600]);
  });

  test("two GMs write once at dusk, and nothing while the sky stays the same", async () => {
    await secondGM.join();
    await goTo(10, 12);
    table.world.writes.length = 0;
    for (const hour of [17, 18, 19, 26]) await goTo(10, hour);
    expect(table.world.writes.filter(({ documentName }) => documentName === "Scene")).toHaveLength(1);
  });

  test("a scene whose darkness is locked is left alone", async () => {
    await goTo(0, 12);
    await gm.do(gm.canvas.scene.update({ "environment.darknessLock": true }));
    await goTo(0, 23);
    expect(light()).toBe("bright");
  });
});
