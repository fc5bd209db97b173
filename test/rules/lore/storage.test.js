import { describe, expect, test } from "vitest";
import { goblin } from "../../fixtures/creatures.js";
import { item } from "../../fixtures/items.js";
import { barrowWight, gravebite } from "../../fixtures/lore.js";
import { openWorld, storedWorld } from "../../formats/worlds.js";
import { ana, gm, table } from "../../support/table.js";

const OLD_KEY = "house-rules-5e.bestiary";

const names = (seat) => seat.all(".hr-beast").map((row) => seat.text(row));

describe("the bestiary's storage", () => {
  test("a note is sent without its stat block or any other entry", async () => {
    await table.rules("examination");
    const saga = item("Saga", "feat", { description: { value: `<p>${"It sings. ".repeat(2000)}</p>` } });
    for (const data of [goblin(), { ...barrowWight(), items: [saga] }])
      await gm.do(gm.api.openBestiary(await gm.api.enterInBestiary(await table.actor(data), { level: 4 })));
    const before = { ...table.world.data.settings };
    await gm.fill('[data-field="lore"]', "Once a king");
    const sent = Object.entries(table.world.data.settings)
      .flatMap(([key, json]) => (json === before[key] ? [] : json))
      .join();
    expect([sent.includes("Once a king"), /Goblin|It sings/.test(sent), sent.length < 2000]).toEqual([
      true,
      false,
      true,
    ]);

    await gm.click('.hr-bestiary [data-hr-action="remove"]');
    await gm.click('dialog [data-action="yes"]');
    await ana.do(ana.api.openBestiary());
    expect(names(ana)).toEqual(["Goblin No. ???"]);
  });

  test("format 1's is moved whole, once even if that was cut off, and loses only its Secret blocks", async () => {
    const world = storedWorld("1/fight");
    const [first, second] = JSON.parse(world.settings[OLD_KEY]);
    const scimitar = world.documents.Actor.find(({ _id }) => _id === first.actor).items[0];
    scimitar.system.description = { value: '<p>Notched.</p><section class="secret"><p>Stolen.</p></section>' };
    first.stats.features[0].text = "Notched. Stolen.";
    const old = JSON.stringify([first, second, "garbled"]);
    world.settings[OLD_KEY] = old;
    await openWorld(world);
    expect(table.world.data.settings[OLD_KEY]).toBe('["garbled"]');

    await openWorld({ ...table.world.data, settings: { ...table.world.data.settings, [OLD_KEY]: old } }, ana);
    await ana.do(ana.api.openBestiary(first.id));
    expect(names(ana)).toEqual(["Goblin No. 001", "Barrow Wight No. 002"]);
    const page = ana.text(".hr-beast-page");
    expect(page).toMatch(/Ditch goblin.*Jumpy.*Hits and runs.*Notched\./);
    expect([page.includes("Fears geese"), page.includes("Stolen")]).toEqual([true, false]);
  });
});

test("switching the rules makes no token's actor, and veils one that is in use", async () => {
  const base = await table.actor({ ...goblin(), items: [gravebite({ identified: true })] });
  const elsewhere = await gm.do(gm.scope.Scene.create({ name: "Cellar" }));
  const token = (await base.getTokenDocument()).toObject();
  const [used] = await gm.do(elsewhere.createEmbeddedDocuments("Token", [token, token, token]));
  await ana.leave();
  await ana.join();
  const description = () => ana.item(used, "Gravebite Blade").system.description.value;
  expect(description()).toContain("hungers");
  const built = ana.game._tokenActorsBuilt;
  await table.rules("identify-items", "identify-potions", "identify-scrolls", "identify-spells", "mithril");
  expect([description().includes("hungers"), ana.game._tokenActorsBuilt]).toEqual([false, built]);
});
