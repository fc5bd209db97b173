import { beforeEach, describe, expect, test } from "vitest";
import { activities, part, potion } from "../../fixtures/items.js";
import { hidden, potionOfPoison, redVial, scholar } from "../../fixtures/lore.js";
import { ana, ben, dice, gm, REAL, table } from "../../support/table.js";
import { findings, screenOf } from "./support.js";

async function holding(data) {
  const hero = await table.actor(scholar({ Fighter: 1 }, { items: [data] }), { owner: ana });
  return hero.items.find(({ type }) => type === "consumable");
}

const taste = async (vial) => ana.click('[data-hr-action="taste"]', await ana.openSheet(vial));

/** Clicks a potion as the inventory does, and returns the dialog that opens. */
async function click(vial) {
  void ana.own(vial).use();
  await table.settle();
  return ana.get(".activity-usage");
}

const lookOf = ({ name, img, system }) => {
  const { identified, rarity, price, type, description } = system;
  return [name, img, identified, rarity, price.value, type.value, description.value];
};

describe("identify-potions", () => {
  beforeEach(() => table.rules("identify-potions"));

  test("a taste identifies a potion and uses none of it", async () => {
    const vial = await holding(redVial());
    await taste(vial);
    expect(findings(ana)).toContain("Sefa tastes Red vial: Potion of Vigour.");
    expect([vial.system.identified, vial.system.quantity, vial.system.uses.spent]).toEqual([true, 1, 0]);
  });

  test.each(["potion", "poison"])("a Potion of Poison of type %s keeps its disguise", async (type) => {
    const vial = await holding(potionOfPoison(type));
    await taste(vial);
    expect(findings(ana)).toMatch(/Sefa tastes Red vial: Potion of Healing\.$/);
    expect(findings(gm)).toContain("really Potion of Poison");
    expect(screenOf(ana)).not.toMatch(/poison/i);
    expect(vial.system.identified).toBe(false);
  });

  test("once tasted it looks like the potion that it passes for, until it is drunk", async () => {
    const healing = { ...potion(), img: "icons/consumables/potions/bottle-round-corked-red.webp" };
    healing.system.description = { value: "<p>It mends.</p>" };
    const model = await gm.do(gm.scope.Item.create(healing));
    const vial = await holding(potionOfPoison("poison"));
    await taste(vial);
    expect(lookOf(ana.own(vial))).toEqual(lookOf(model));
    expect(ana.find('[data-lore="taste"]')).toBeNull();
    const dialog = await click(vial);
    expect(screenOf(ana)).not.toMatch(/poison/i);
    expect(ana.text(dialog)).not.toMatch(/save/i);
    await ana.click('[data-action="use"]', dialog);
    expect(ana.find('[data-action="rollSave"]', ana.card())).not.toBeNull();
    expect(gm.notes().join()).toContain("Potion of Poison");
  });

  test.runIf(REAL).each(["dnd5e.items", "dnd5e.equipment24"])(
    "the Potion of Poison of %s is clicked, tasted and drunk like a Potion of Healing",
    async (pack) => {
      const vials = [];
      for (const name of ["Potion of Healing", "Potion of Poison"]) {
        const data = await table.compendium(pack, name);
        Object.assign(data.system, hidden("Red vial"));
        vials.push(await holding(data));
      }
      const dialogs = async () => {
        const texts = [];
        for (const vial of vials) {
          const dialog = await click(vial);
          texts.push([ana.text(dialog), ana.find(".window-icon", dialog)?.outerHTML]);
          await ana.click('[data-action="close"]', dialog);
        }
        return texts;
      };
      const untasted = await dialogs();
      expect(untasted[1]).toEqual(untasted[0]);
      for (const vial of vials) await taste(vial);
      const tasted = await dialogs();
      expect(tasted[1]).toEqual(tasted[0]);
      const [healing, poison] = vials.map((vial) => ana.own(vial));
      expect(lookOf(poison)).toEqual(lookOf(healing));
      expect((await poison.richTooltip()).content).toBe((await healing.richTooltip()).content);
      const rows = [];
      for (const { id, actor } of [healing, poison])
        rows.push(ana.get(`[data-item-id="${id}"]`, await ana.openSheet(actor)));
      expect(rows.map((row) => !!ana.find('[aria-label="Magical"]', row))).toEqual([true, true]);
      await ana.do(poison.sheet.render({ mode: 2 }));
      expect(poison.sheet.element.outerHTML).not.toMatch(/Potion of Poison|illusion|Poisoned|skull/);

      // The older potion keeps its damage in an activity of its own.
      await ana.click('[data-action="use"]', await click(poison));
      expect(ana.find('.chat-log [data-action="rollSave"]')).not.toBeNull();
      if (pack !== "dnd5e.items") return;
      dice(1, 2, 3);
      await ana.click('.roll-configuration [data-action="normal"]');
      expect(ana.lastMessage.rolls[0].total).toBe(6);
    },
  );

  test("a disguised poison's row does not list its damage, which the GM sees", async () => {
    const data = potionOfPoison();
    const drinking = { type: "utility", consumption: { targets: [{ type: "itemUses", value: "1" }] } };
    data.system.activities = activities(drinking, { type: "damage", damage: { parts: [part("3d6", "poison")] } });
    const vial = await holding(data);
    await taste(vial);
    const rowOf = async (seat) => seat.text(`[data-item-id="${vial.id}"]`, await seat.openSheet(vial.actor));
    expect(await rowOf(gm)).toContain("3d6");
    expect(await rowOf(ana)).toContain("Potion of Healing");
    expect(await rowOf(ana)).not.toContain("3d6");
  });

  test("another poison gives nothing away", async () => {
    const vial = await holding(redVial({ type: { value: "poison" } }));
    await taste(vial);
    expect(findings(ana)).toContain("cannot tell what it is");
    expect(screenOf(ana)).not.toMatch(/poison|vigour/i);
  });

  test("the GM says what a poison passes for", async () => {
    const vial = await holding(redVial());
    await gm.fill('[data-hr-action="disguise"]', "<i>Elixir</i>", await gm.openSheet(vial));
    await taste(vial);
    expect([findings(ana).includes("<i>Elixir</i>"), vial.system.identified]).toEqual([true, false]);
  });

  test("only its holder tastes it, and only while the rule is on", async () => {
    await ben.join();
    const vial = await holding(redVial());
    await expect(ben.api.tastePotion(ben.own(vial))).rejects.toThrow();
    await table.rules({ "identify-potions": false });
    await expect(ana.api.tastePotion(ana.own(vial))).rejects.toThrow();
    expect([ana.find("[data-lore]", await ana.openSheet(vial)), vial.system.identified]).toEqual([null, false]);
  });
});
