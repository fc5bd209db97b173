// Every piece of ammunition and armor that the real system ships. The expected lists are model-labelled.
import { describe, expect, test } from "vitest";
import { fighter } from "../../fixtures/creatures.js";
import { huntingBow } from "../../fixtures/equipment.js";
import { shipped } from "./shipped.js";
import { gm, REAL, table } from "../../support/table.js";
import { accept, ROLL_DIALOG } from "./checks.js";

const FREE = {
  "dnd5e.items": ["Arrow", "Blowgun Needle", "Crossbow Bolt", "Sling Bullet"],
  "dnd5e.equipment24": ["Arrows", "Bolts", "Bullets, Sling", "Needles"],
};

/** Pounds, gold, Dexterity cap and Strength of each ordinary armor, once it is mithril. */
const MITHRIL = {
  Padded: [2, 20, null, 0],
  Leather: [2.5, 40, null, 0],
  "Studded Leather": [3.25, 180, null, 0],
  Hide: [3, 40, 3, 0],
  "Chain Shirt": [5, 200, 3, 0],
  "Scale Mail": [11.25, 200, 3, 0],
  Breastplate: [5, 1600, 3, 0],
  "Half Plate": [10, 3000, 3, 0],
  "Ring Mail": [10, 120, null, 0],
  "Chain Mail": [13.75, 300, null, 12],
  Splint: [15, 800, null, 14],
  Plate: [16.25, 6000, null, 14],
};

describe.runIf(REAL).each(Object.keys(FREE))("%s", (pack) => {
  test("basic-ammunition: only the plain kinds shoot from an empty quiver", async () => {
    await table.rules("basic-ammunition");
    const quiver = await shipped(pack, "consumable", "ammo");
    for (const { system } of quiver) system.quantity = 0;
    const bow = huntingBow();
    bow.system.ammunition.type = "";
    const archer = await table.actor(fighter({ items: [bow, ...quiver] }));
    void gm.activity(archer, "Hunting Bow").rollAttack();
    await table.settle();
    const choices = gm.all(`${ROLL_DIALOG} [name="ammunition"] option`).filter(({ value }) => value);
    const free = choices.filter(({ disabled }) => !disabled).map(({ value }) => archer.items.get(value).name);
    expect([choices.length, free.sort()]).toEqual([quiver.length, FREE[pack]]);
    await accept(gm, 10);
  });

  test("mithril: the mark changes the twelve ordinary armors, and no magic armor or shield", async () => {
    await table.rules("mithril");
    const changed = {};
    for (const data of await shipped(pack, "equipment", "light", "medium", "heavy", "shield")) {
      const { system } = new gm.CONFIG.Item.documentClass({ ...data, flags: { "house-rules-5e": { mithril: true } } });
      if (system.weight.value === data.system.weight.value && system.price.value === data.system.price.value) continue;
      expect([...system.properties], data.name).toEqual(["mgc"]);
      const cap = system.type.value === "heavy" ? null : system.armor.dex;
      changed[data.name.replace(/ Armor$/, "")] = [system.weight.value, system.price.value, cap, system.strength ?? 0];
    }
    expect(changed).toEqual(MITHRIL);
  });
});
