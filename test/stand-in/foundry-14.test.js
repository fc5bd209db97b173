// What the stand-in does differently as Foundry 14.
import { runInContext } from "node:vm";
import { describe, expect, onTestFinished, test } from "vitest";
import { ana, FOUNDRY, gm, table } from "../support/table.js";

const goblin = (name = "Goblin") => table.place({ name, type: "npc" });
const addEffect = async (token, data) =>
  (await gm.do(token.actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Effect", ...data }])))[0];

/** Runs code on the GM's client as if it stood in the module's script. */
const asModule = (code) =>
  gm.do(runInContext(code, gm.scope, { filename: `/${gm.game.modules.get("house-rules-5e").esmodules[0]}` }));

test("the client reports its generation, and has the operators only from 14", () => {
  expect([ana.game.release.generation, "operators" in ana.foundry.data]).toEqual([FOUNDRY, FOUNDRY === 14]);
});

test("a replacement reaches the other clients' hooks as a replacement", async () => {
  const { scene } = gm.canvas;
  await scene.update({ "flags.world.box": { a: 1, b: 2 } });
  let seen;
  const id = ana.Hooks.on("updateScene", (document, changes) => (seen = changes.flags.world));
  onTestFinished(() => ana.Hooks.off("updateScene", id));
  const change = FOUNDRY === 14 ? { box: gm.scope._replace({ b: 3 }) } : { "==box": { b: 3 } };
  await gm.do(scene.update({ flags: { world: change } }));
  expect(ana.canvas.scene.flags.world.box).toEqual({ b: 3 });
  if (FOUNDRY === 14) expect(seen.box).toBeInstanceOf(ana.foundry.data.operators.ForcedReplacement);
  else expect(seen).toEqual({ "==box": { b: 3 } });
});

describe.runIf(FOUNDRY === 14)("as Foundry 14", () => {
  test("a message takes a messageMode", async () => {
    await ana.do(ana.scope.ChatMessage.create({ content: "Psst" }, { messageMode: "blind" }));
    expect(gm.lastMessage).toMatchObject({ blind: true, whisper: expect.arrayContaining([gm.id]) });
  });

  test("an effect in the old form is migrated and applied", async () => {
    const token = await goblin();
    const changes = [{ key: "system.abilities.str.value", mode: 2, value: "4" }];
    const effect = await addEffect(token, { changes, duration: { seconds: 60 }, origin: "a curse" });
    expect(ana.own(effect)._source).toMatchObject({
      system: { changes: [{ type: "add", value: 4, phase: "initial" }] },
      duration: { value: 60, units: "seconds", expiry: "turnStart" },
      origin: null,
    });
    expect(ana.actor(token).system.abilities.str.value).toBe(14);
    await gm.do(gm.game.time.advance(60));
    expect(ana.actor(token).system.abilities.str.value).toBe(10);
  });

  test("an effect of one round expires when its turn comes round again", async () => {
    const [first, second] = [await goblin("A"), await goblin("B")];
    const combat = await table.fight([
      [first, 20],
      [second, 10],
    ]);
    await gm.do(combat.nextTurn());
    const effect = await addEffect(first, { duration: { value: 1, units: "rounds" } });
    await gm.do(combat.nextTurn());
    expect(ana.own(effect).active).toBe(true);
    await gm.do(combat.nextTurn());
    expect(ana.own(effect)?.active).toBeFalsy();
  });

  test("a pre-hook sees cleaned changes", async () => {
    let seen;
    gm.Hooks.once("preUpdateScene", (scene, changes) => void (seen = structuredClone(changes)));
    await gm.canvas.scene.update({ unknown: 1, "environment.darknessLevel": 7 });
    expect(seen).toEqual({ _id: gm.canvas.scene.id, environment: { darknessLevel: 1 } });
  });

  test("statuses are a list and are keyed by id", () => {
    expect(gm.CONFIG.statusEffects.prone).toBe(gm.CONFIG.statusEffects.find(({ id }) => id === "prone") ?? "none");
  });

  test.each([
    `canvas.scene.update({ "flags.world.-=key": null })`,
    `ChatMessage.create({ content: "x" }, { rollMode: "gmroll" })`,
    `ChatMessage.applyRollMode({}, "gmroll")`,
    `game.settings.get("core", "rollMode")`,
    `CONST.ACTIVE_EFFECT_MODES.ADD`,
    `foundry.utils.mergeObject({}, {}, { performDeletions: true })`,
    `new ActiveEffect.implementation({ name: "x" }).changes`,
  ])("the module is blamed for %s, and others are not", async (code) => {
    await gm.do(runInContext(code, gm.scope, { filename: "/system.mjs" }));
    expect(table.takeErrors()).toEqual([]);
    await asModule(code);
    expect(table.takeErrors().map(({ message }) => message)).toEqual([expect.stringMatching(/^Deprecated/)]);
  });

  test("the module is not blamed for what the core does on its behalf", async () => {
    await asModule(`canvas.scene.setFlag("world", "key", 1)`);
    await asModule(`canvas.scene.unsetFlag("world", "key")`);
    expect(ana.canvas.scene.flags.world).toEqual({});
  });

  test("the module is blamed for using a member that the system deprecates", async () => {
    const source = `globalThis.old = () => foundry.utils.logCompatibilityWarning("old"); globalThis.own = () => old()`;
    runInContext(source, gm.scope, { filename: "/system.mjs" });
    await asModule("own()");
    await asModule("old()");
    expect(table.takeErrors()).toHaveLength(1);
  });
});
