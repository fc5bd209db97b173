import { test } from "vitest";
import { table } from "../support/table.js";
import { expectToOpenClean } from "./disabled.js";
import { playEvening } from "./evening.js";

test("a world that was left in mid-fight and mid-rite under every set opens clean with the module disabled", async () => {
  await playEvening();
  await expectToOpenClean(table.world.data);
});
