// Opening a world with the module disabled.
import { expect } from "vitest";
import { NO_DIALOG, Table } from "../support/table.js";
import { ID } from "./campaign.js";
import { sightings, watchForMarkup } from "./markup.js";

/** Loads the world as its GM, looks at everything, and plays on. */
export async function expectToOpenClean(data) {
  const table = new Table({ enabled: false });
  table.world.data = structuredClone(data);
  table.dice.strict = false;
  const { gm } = table.seats;
  try {
    watchForMarkup(await gm.join());
    const { actors, combat, messages, modules } = gm.game;
    expect([modules.has(ID), actors.size, messages.size]).toEqual([
      false,
      data.documents.Actor.length,
      data.documents.ChatMessage.length,
    ]);
    for (const message of messages.contents.slice(-100))
      expect(gm.text(".message-content", gm.card(message))).not.toBe("");

    for (const actor of actors) {
      await gm.openSheet(actor);
      expect(gm.document.body.innerHTML).not.toMatch(/data-hr-action|HOUSERULES\./);
      await actor.sheet.close();
    }
    const hero = actors.find(({ type }) => type === "character");
    await gm.do(hero.rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
    await gm.do(hero.initiateRest({ type: "long", dialog: false }));
    if (combat?.turns.length) {
      const { round } = combat;
      await gm.do(combat.nextRound());
      expect([combat.round, combat.combatant?.id]).toEqual([round + 1, combat.turns[0].id]);
    }
    const errors = table.takeErrors().map((error) => error.stack);
    expect({ errors, notices: gm.notices, sightings }).toEqual({ errors: [], notices: [], sightings: [] });
  } finally {
    gm.discard();
  }
}
