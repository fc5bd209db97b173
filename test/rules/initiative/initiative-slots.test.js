import { beforeEach, describe, expect, test } from "vitest";
import { ana, ben, combatantData, gm, secondGM, table } from "../../support/table.js";
import { back, combatant, current, fightOf, fill, next, openSlot, placeNamed, recordTurns, row } from "./fight.js";

const EXAMPLE = { Pim: 18, Snag: 15, Ogre: 12, Ilsa: 7 };
const strip = (seat) =>
  seat
    .all("#combat .hr-slot")
    .map(({ dataset, textContent }) => `${dataset.side} ${textContent.trim()} ${dataset.state}`);
const slotCard = (seat) => seat.find('[data-card="slot"]');

async function play(...names) {
  for (const name of names) {
    await fill(name);
    await next();
  }
}

describe("initiative-slots", () => {
  beforeEach(() => table.rules("initiative-slots"));

  test("the fighter takes 18, slot 7 can only be the rogue's, and in round 2 either may take 18", async () => {
    const combat = await fightOf(EXAMPLE);
    expect(strip(ana)).toEqual(["players 18 open", "gm 15 later", "gm 12 later", "players 7 later"]);
    await ana.click('[data-hr-action="claim"]', row("Ilsa", ana));
    expect([current(), current(ana), combat.round]).toEqual(["Ilsa", "Ilsa", 1]);

    await ana.click('#combat [data-action="nextTurn"]');
    expect([openSlot(), openSlot(ana)]).toEqual(["GM’s slot 15 is open", "GM’s slot 15 is open"]);
    expect(ana.text(row("Ilsa", ana))).toContain("Has acted");
    await gm.click(`#combat [data-candidate="${combatant("Ogre").id}"]`);
    await next();
    expect(current()).toBe("Snag");
    await next();
    expect([current(), openSlot()]).toEqual(["Pim", null]);

    await next(ana);
    expect(openSlot(ana)).toBe("Players’ slot 18 is open");
    expect(ana.all(".hr-candidate", slotCard(ana)).map((button) => ana.text(button))).toEqual(["Pim", "Ilsa"]);
    await ana.click(`[data-candidate="${combatant("Pim").id}"]`, slotCard(ana));
    expect([current(ana), combat.round, slotCard(ana), gm.game.time.worldTime]).toEqual(["Pim", 2, null, 6]);
    expect(combat.combatants.map(({ initiative }) => initiative)).toEqual([18, 15, 12, 7]);
  });

  test("turn-start effects fire once, for the cleric alone, in the slot that the rogue rolled", async () => {
    await secondGM.join();
    const turns = recordTurns(gm, secondGM);
    await fightOf({ Pim: 18, Snag: 15, Oren: 7 });
    expect(turns).toEqual([]);
    await fill("Oren", ana);
    expect(turns).toEqual(["start Oren"]);
    await next(secondGM);
    await next();
    await next(ana);
    await fill("Pim", secondGM);
    expect(turns).toEqual(["start Oren", "end Oren", "start Snag", "end Snag", "start Pim", "end Pim", "start Pim"]);
  });

  test("of two claims at once the first stands, and it can be given back", async () => {
    await ben.join();
    await fightOf(EXAMPLE, { owners: { Ilsa: ben } });
    const claims = await ana.do(
      Promise.allSettled([ana.api.fillSlot(combatant("Pim", ana)), ben.api.fillSlot(combatant("Ilsa", ben))]),
    );
    expect([current(), claims[1].reason.message]).toEqual(["Pim", "No slot is open."]);
    expect(ben.find('[data-hr-action="giveBack"]')).toBeNull();
    await ana.click('[data-hr-action="giveBack"]');
    expect(openSlot(ben)).toBe("Players’ slot 18 is open");
    await fill("Ilsa", ben);
    expect(current()).toBe("Ilsa");
  });

  test("a wrong claim is refused in words", async () => {
    await ben.join();
    await fightOf({ ...EXAMPLE, Oren: 3 });
    await expect(fill("Pim", ben)).rejects.toThrow("only do that for a character that you own");
    await expect(fill("Ogre")).rejects.toThrow("does not belong to the side of Ogre");
    await expect(gm.api.fillSlot("Pim")).rejects.toThrow("not a combatant");
    await next();
    expect(gm.notices).toEqual(["A slot is open. Choose who takes it in the combat tracker."]);
    await play("Pim", "Ogre", "Snag");
    await expect(fill("Pim", ana)).rejects.toThrow("Pim has already acted this round");
  });

  test("a double click on End Turn ends one turn", async () => {
    await fightOf({ Pim: 18, Snag: 15, Ilsa: 7 });
    await fill("Pim");
    await ana.do(Promise.all([ana.game.combat.nextTurn(), ana.game.combat.nextTurn()]));
    expect(current()).toBe("Snag");
  });

  test.each([
    ["dies", (goblin) => goblin.actor.toggleStatusEffect("dead", { active: true })],
    ["is removed", (goblin) => goblin.delete()],
  ])("when the goblin who rolled 18 %s, the other two act in 18 and 12 and the round ends", async (name, lose) => {
    await fightOf({ Snag: 18, Grub: 12, Nib: 5 });
    await gm.do(lose(combatant("Snag")));
    expect(strip(gm)).toEqual(["gm 18 open", "gm 12 later"]);
    const turns = recordTurns();
    await play("Nib", "Grub");
    expect(turns).toEqual(["start Nib", "end Nib", "start Grub"]);
    expect(gm.text("#combat .hr-slot-title")).toBe("GM’s slot 18 is open Round 2");
  });

  test("a death that leaves one candidate fills the slot", async () => {
    await fightOf({ Snag: 18, Grub: 12, Pim: 5 });
    await gm.click('[data-action="toggleDefeated"]', row("Snag", gm));
    expect(current()).toBe("Grub");
  });

  test("a dying character still gets a turn", async () => {
    await fightOf({ Snag: 18, Pim: 5 }, { changes: { Pim: { "system.attributes.hp.value": 0 } } });
    await next();
    expect(current()).toBe("Pim");
  });

  test("in round 2 a wolf joins at 14 and a goblin who has acted is deleted: nobody acts twice", async () => {
    const combat = await fightOf({ Snag: 18, Pim: 16, Grub: 10 });
    await play("Snag", "Pim", "Grub", "Snag");
    const turns = recordTurns();
    await gm.do(combat.createEmbeddedDocuments("Combatant", [combatantData(await placeNamed("Wolf"), 14)]));
    await gm.do(combatant("Snag").delete());
    expect([current(), current(ana), turns]).toEqual(["Pim", "Pim", []]);
    await next();
    expect(openSlot()).toBe("GM’s slot 14 is open");
    await play("Wolf", "Grub");
    expect(turns).toEqual(["end Pim", "start Wolf", "end Wolf", "start Grub"]);
  });

  test("deleting the current combatant opens the next slot and starts nobody's turn", async () => {
    await fightOf({ Snag: 18, Pim: 16, Ilsa: 10 });
    const turns = recordTurns();
    await gm.do(combatant("Snag").delete());
    expect([openSlot(), turns]).toEqual(["Players’ slot 16 is open", []]);
    await fill("Pim", ana);
    expect([current(), turns]).toEqual(["Pim", ["start Pim"]]);
  });

  test("a hidden assassin fills a GM slot unseen", async () => {
    await fightOf(
      { Assassin: 20, Pim: 16, Snag: 10 },
      { tokens: { Assassin: { hidden: true, disposition: -2, texture: { src: "assassin.webp" } } } },
    );
    expect([openSlot(ana), strip(ana)]).toEqual([
      "GM’s slot is open",
      ["gm ? open", "players 16 later", "gm 10 later"],
    ]);
    await fill("Assassin");
    expect(ana.document.body.innerHTML).not.toMatch(/assassin/i);
    expect(gm.text("#combat .hr-slots")).toContain("Assassin");
  });

  test("the GM fills a run of GM slots with like creatures in one click", async () => {
    await fightOf({ Ogre: 18, Snag: 17, Pim: 12, Grub: 10, Nib: 9 });
    expect(gm.text('[data-hr-action="claimGroup"]')).toBe("Goblin × 2, one after another");
    await gm.click('[data-hr-action="claimGroup"]');
    const order = [current()];
    for (let turn = 0; turn < 2; turn++) order.push(await next().then(() => current()));
    await next();
    expect([order, openSlot()]).toEqual([["Snag", "Grub", "Pim"], "GM’s slot 10 is open"]);
  });

  test("the GM moves a combatant to the players' side", async () => {
    await fightOf({ Pim: 18, Ogre: 15, Snag: 12 }, { start: false });
    row("Snag", gm).dispatchEvent(new gm.scope.MouseEvent("contextmenu", { bubbles: true }));
    const entries = gm.all("#context-menu li");
    expect(entries.map((entry) => gm.text(entry))).toEqual(["Move to the players’ side", "Always use its own slot"]);
    await gm.click(entries[0]);
    await gm.click('[data-action="startCombat"]');
    expect(strip(gm)).toEqual(["players 18 open", "gm 15 later", "players 12 later"]);
    await expect(ana.api.setSide(combatant("Ogre", ana), "players")).rejects.toThrow("Only a GM");
  });

  test("a lair's turn stays where it is", async () => {
    const combat = await fightOf({ Snag: 22, Grub: 5 }, { start: false });
    await combat.createEmbeddedDocuments("Combatant", [{ name: "Lair", initiative: 20 }]);
    await gm.do(combat.startCombat());
    await expect(fill("Lair")).rejects.toThrow("does not belong");
    await play("Grub");
    expect(current()).toBe("Lair");
  });

  test("going back reopens the turn before, across rounds too", async () => {
    const combat = await fightOf(EXAMPLE);
    await play("Ilsa", "Ogre", "Snag", "Pim", "Pim");
    await back();
    expect([current(), openSlot(), combat.round]).toEqual(["Pim", null, 2]);
    await back();
    await back();
    expect([current(ana), combat.round, strip(ana)]).toEqual([
      "Snag",
      1,
      ["players 18 done", "gm 15 done", "gm 12 now", "players 7 later"],
    ]);
    await gm.do(combat.previousRound());
    expect([combat.started, openSlot()]).toEqual([false, null]);
  });

  test("Next Round passes over those who have not acted", async () => {
    const combat = await fightOf(EXAMPLE);
    await fill("Ilsa");
    const turns = recordTurns();
    await gm.click('[data-action="nextRound"]');
    await fill("Pim");
    expect([combat.round, turns]).toEqual([2, ["end Ilsa", "start Pim"]]);
  });

  test("a reload by everyone loses nothing", async () => {
    await fightOf({ ...EXAMPLE, Oren: 13 });
    await play("Ilsa", "Ogre");
    await gm.reload();
    await ana.reload();
    expect(strip(ana)).toEqual(["players 18 done", "gm 15 done", "players 13 open", "gm 12 later", "players 7 later"]);
    await ana.click(`[data-candidate="${combatant("Oren").id}"]`, slotCard(ana));
    expect([current(), current(ana)]).toEqual(["Oren", "Oren"]);
  });

  test("with no GM online a claim is refused, turns go by in order, and slots pick up from there", async () => {
    await fightOf({ Pim: 18, Ilsa: 15, Snag: 12, Ogre: 7 });
    await fill("Ilsa");
    await gm.leave();
    await expect(fill("Pim", ana)).rejects.toThrow("needs a GM");
    await next(ana);
    expect(current(ana)).toBe("Pim");
    await gm.join();
    await next(ana);
    expect(openSlot()).toBe("GM’s slot 12 is open");
  });

  test("switched off and on mid-fight, the turn stays with whoever has it", async () => {
    const combat = await fightOf(EXAMPLE);
    await play("Ilsa");
    await fill("Ogre");
    const turns = recordTurns();
    await table.rules({ "initiative-slots": false });
    expect([current(), current(ana), ana.find(".hr-slots")]).toEqual(["Ogre", "Ogre", null]);
    expect([combat.turns.map(({ name }) => name), combat.flags["house-rules-5e"]?.slots]).toEqual([
      ["Ilsa", "Ogre", "Pim", "Snag"],
      undefined,
    ]);
    await table.rules("initiative-slots");
    expect([current(), turns]).toEqual(["Ogre", []]);
    await next();
    expect(current()).toBe("Snag");
  });
});
