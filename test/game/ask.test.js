// Asking for a roll, by way of the save that deaths-door asks for.
import { beforeEach, describe, expect, test } from "vitest";
import { answer, card, frailHero, hurt, marks, ROLL, typeAnswer } from "../rules/dying/support.js";
import { ana, ben, dice, gm, secondGM, table } from "../support/table.js";

const STANDING = ["hrDeathsDoor"];

describe("asking for a roll", () => {
  let hero;
  const rolls = () => gm.game.messages.filter((message) => message.rolls.length);

  beforeEach(async () => {
    await table.rules("deaths-door");
    hero = await frailHero({ name: "<i>Ilsa</i>" });
    await hurt(hero, 12);
  });

  const controls = (seat) => seat.all(`${card("question")} .hr-stack button`).map(({ dataset }) => dataset.hrAction);

  test("the owner rolls on their own client, and the GM may roll or type", async () => {
    expect([ana, gm].map(controls)).toEqual([["roll"], ["roll", "type"]]);
    expect(ana.text(card("question"))).toContain("<i>Ilsa</i>: Constitution saving throw, DC 12");
    await answer(ana, 10);
    expect([rolls()[0].author.name, gm.text(`${card("question")} .hr-total`), marks(hero)]).toEqual([
      "Ana",
      "12",
      STANDING,
    ]);
    expect([ana, gm].map(controls)).toEqual([[], []]);
  });

  test("other players see a public question and its total, and wait", async () => {
    await table.rules({ "deaths-door": false }, "lingering-injuries");
    await ben.join();
    for (let failures = 0; failures < 2; failures++) await hurt(hero, 1);
    expect([ana, gm, ben].map(controls)).toEqual([["roll"], ["roll", "type"], []]);
    expect(ben.text(card("question"))).toContain("<i>Ilsa</i>: Constitution saving throw, DC 10");
    await answer(ana, 10);
    expect(ben.text(`${card("question")} .hr-total`)).toBe("12");
  });

  test("a private roll that the GM makes for a player is seen by that player alone", async () => {
    await ben.join();
    await answer(gm, 10);
    expect([ana, ben].map((seat) => seat.own(rolls()[0]).isContentVisible)).toEqual([true, false]);
  });

  test("a double click rolls once, and closing the dialog leaves the question open", async () => {
    ana.get(ROLL).click();
    await ana.click(ROLL);
    expect(ana.all(".roll-configuration")).toHaveLength(1);
    await ana.click('.roll-configuration [data-action="close"]');
    await answer(ana, 10);
    expect([rolls().length, marks(hero)]).toEqual([1, STANDING]);
  });

  test("of two answers the first stands", async () => {
    await secondGM.join();
    await ana.click(ROLL);
    await typeAnswer(3, secondGM);
    dice(19);
    await ana.click('.roll-configuration [data-action="normal"]');
    expect([marks(hero), ana.notices.at(-1)]).toEqual([["unconscious"], "That roll is no longer needed."]);
  });

  test("a typed total must be a whole number", async () => {
    for (const typed of ["", "twelve", "12.5", "1e3", "1000"]) await typeAnswer(typed);
    expect(gm.notices).toEqual(Array(5).fill("Type the total as a whole number, such as 14."));
    await typeAnswer(" +12 ");
    expect([rolls(), marks(hero)]).toEqual([[], STANDING]);
  });

  test("with no GM online no die is rolled, and the question keeps", async () => {
    await gm.leave();
    await ana.click(ROLL);
    expect(ana.notices.at(-1)).toContain("none is online");
    await gm.join();
    await answer(ana, 10);
    expect(marks(hero)).toEqual(STANDING);
  });

  test("if the consequence cannot be stored, the question is open again", async () => {
    table.world.failWrite = ({ documentName }) => documentName === "Actor";
    await typeAnswer(12);
    table.world.failWrite = null;
    expect([table.takeErrors().length, ana.all(ROLL).length]).toEqual([1, 1]);
  });

  test("a player's copy of the card answers nothing", async () => {
    const { content, flags } = gm.game.messages.find((message) => message.flags["house-rules-5e"]?.card).toObject();
    await ana.do(ana.scope.ChatMessage.create({ content, flags }));
    await ana.click(ROLL);
    expect(ana.notices.at(-1)).toBe("That roll is no longer needed.");
  });

  test("switching the rule off withdraws it", async () => {
    await table.rules({ "deaths-door": false });
    await table.rules("deaths-door");
    expect([ana.all(ROLL), ana.text(card("question"))]).toEqual([[], expect.stringContaining("Withdrawn")]);
  });
});
