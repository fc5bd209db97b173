// Several clients over one world.
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { ana, ben, gm, secondGM, Table, table } from "../support/table.js";

function record({ Hooks }, hook, pick = (...args) => args) {
  const calls = [];
  const id = Hooks.on(hook, (...args) => void calls.push(pick(...args)));
  onTestFinished(() => Hooks.off(hook, id));
  return calls;
}

test("every reader of a world setting gets the same object, and the type Object wraps any other value", async () => {
  const { settings } = gm.game;
  settings.register("world", "box", { scope: "world", type: gm.scope.Object, default: {} });
  await gm.do(settings.set("world", "box", { a: 1 }));
  expect(settings.get("world", "box")).toBe(settings.get("world", "box"));
  await gm.do(settings.set("world", "box", false));
  expect(typeof settings.get("world", "box")).toBe("object");
});

test("pre-hooks run where a change is asked for, and post-hooks everywhere with the asker's id", async () => {
  const hero = await table.actor({ name: "Hero", type: "character" }, { owner: ana });
  const asker = (...args) => args.at(-1);
  const calls = [ana, gm].flatMap((seat) => ["preUpdateActor", "updateActor"].map((hook) => record(seat, hook, asker)));
  await ana.do(ana.own(hero).update({ name: "Renamed" }));
  expect(calls).toEqual([[ana.id], [ana.id], [], [ana.id]]);
});

test("a player cannot write what is not theirs", async () => {
  const goblin = await table.place({ name: "Goblin", type: "npc" });
  const combat = await table.fight([[goblin, 10]]);
  const message = await gm.do(gm.scope.ChatMessage.create({ content: "Mine" }));
  table.world.writes.length = 0;
  for (const document of [goblin, goblin.actor, combat, message, gm.game.user])
    await expect(ana.own(document).setFlag("world", "key", 1)).rejects.toThrow(/permission/);
  await expect(ana.game.user.update({ role: 4 })).rejects.toThrow(/permission/);
  await expect(ana.game.settings.set("core", "gridDiagonals", 2)).rejects.toThrow(/permission/);
  expect(table.world.writes).toEqual([]);
});

test("a socket message reaches the others with its sender, and is not echoed", async () => {
  const heard = [];
  for (const { game, name } of [gm, ana]) {
    const [{ socket }, listener] = [game.system, (data, sender) => heard.push([name, data, sender])];
    game.system.socket = true;
    game.socket.on("system.dnd5e", listener);
    onTestFinished(() => {
      game.system.socket = socket;
      game.socket.off("system.dnd5e", listener);
    });
  }
  await ana.do(ana.game.socket.emit("system.dnd5e", { n: 1 }));
  expect(heard).toEqual([[gm.name, { n: 1 }, ana.id]]);
});

test("when the active GM leaves the other takes over, and a write that was on its way is lost", async () => {
  await secondGM.join();
  const connections = record(ana, "userConnected", (user, connected) => [user.id, connected]);
  void gm.canvas.scene.update({ name: "Lost" });
  await gm.leave();
  expect([connections, ana.game.users.activeGM.id]).toEqual([[[gm.id, false]], secondGM.id]);
  expect(ana.canvas.scene.name).toBe("Field");
});

test("a failed write rejects and changes nothing", async () => {
  table.world.failWrite = () => true;
  await expect(gm.canvas.scene.update({ name: "No" })).rejects.toThrow(/failed/);
  expect(gm.canvas.scene.name).toBe("Field");
});

test("a reloaded world equals the live one, unlinked tokens included", async () => {
  const items = ["Kept", "Changed", "Lost"].map((name) => ({ name, type: "loot" }));
  const base = await table.actor({ name: "Goblin", type: "npc", items });
  const [token, twin] = [await table.place(base), await table.place(base, { at: [1, 0] })];
  const { actor } = token;
  await actor.update({ "system.abilities.str.value": 17, "flags.world": { a: 1, b: 2 } });
  await actor.unsetFlag("world", "a");
  await actor.items.getName("Changed").update({ "system.quantity": 3 });
  await actor.items.getName("Lost").delete();
  await actor.createEmbeddedDocuments("Item", [{ name: "Found", type: "loot" }]);
  await actor.toggleStatusEffect("prone");
  await base.update({ "system.abilities.dex.value": 15 });
  const combat = await table.fight([
    [token, 12],
    [twin, 8],
  ]);
  await gm.do(combat.nextTurn());

  const view = (seat) => {
    const documents = [seat.actor(token), seat.actor(twin), seat.own(base), seat.own(combat)];
    return JSON.parse(JSON.stringify(documents, (key, value) => (key === "_stats" ? undefined : value)));
  };
  await ben.reload();
  expect(view(ben)).toEqual(view(gm));
  expect(view(ana)).toEqual(view(gm));
  expect(ben.actor(token).items.map(({ name }) => name)).toEqual(["Kept", "Changed", "Found"]);
});

test("a token's actor is built on first use, and is gone with its base actor", async () => {
  const goblin = await table.place({ name: "Goblin", type: "npc" });
  await table.place(goblin.baseActor, { at: [1, 0] });
  await ben.join();
  expect(ben.game._tokenActorsBuilt).toBe(0);
  expect(ben.actor(goblin)).toBe(ben.actor(goblin));
  expect(ben.game._tokenActorsBuilt).toBe(1);
  await gm.do(goblin.baseActor.delete());
  await gm.do(goblin.update({ x: 300 }));
  expect([goblin.actor, ben.actor(goblin)]).toEqual([null, null]);
});

test("all clients agree on the server's time, which is not the date", () => {
  expect(Math.abs(ana.game.time.serverTime - gm.game.time.serverTime)).toBeLessThan(1000);
  expect(gm.game.time.serverTime).toBeGreaterThan(0);
  expect(gm.game.time.serverTime).toBeLessThan(Date.now() / 2);
});

test("a module can import a script later, once on each client", async () => {
  const own = new Table({ module: fileURLToPath(new URL("fixtures/sample-module", import.meta.url)) });
  await own.reset();
  onTestFinished(() => Object.values(own.seats).forEach((seat) => seat.discard()));
  const { id } = own.packages.modules[0];
  const load = (seat) => seat.game.modules.get(id).loadChunk();
  const [first, again, other] = await Promise.all([own.seats.gm, own.seats.gm, own.seats.ana].map(load));
  expect(again).toBe(first);
  expect([first.userName, other.userName]).toEqual(["Gamemaster", "Ana"]);
});
