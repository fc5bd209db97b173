// Every premade character of the real system, through a fight, a fall and a night under each set. It needs SWEEP=1.
// The whole takes long: `-t "2014 druid 17"` or `-t coromor` picks a part.
import { describe, expect, test } from "vitest";
import { cleric, goblin } from "../fixtures/creatures.js";
import { revivify } from "../fixtures/dying.js";
import { useRules } from "../rules/rests/resting.js";
import { allowShapes } from "../strain/campaign.js";
import { ana, gm, REAL, table } from "../support/table.js";
import { playAttacks } from "./attacks.js";
import { playFall } from "./fall.js";
import { playFeatures, SETS } from "./features.js";
import { playNight } from "./night.js";
import { faces, refill, replace, watchNotices } from "./playing.js";
import { CLASSES, LEVELS, premade } from "./premades.js";
import { playShapes } from "./shapes.js";

const GAMES = [2014, 2024].flatMap((edition) =>
  Object.keys(CLASSES).flatMap((className) =>
    LEVELS.flatMap((level) =>
      SETS.map((set) => [`${edition} ${className} ${level} under ${set}`, { edition, className, level, set }]),
    ),
  ),
);

/** The stand-in has no pictures to choose from, no rings to flash, and no inline rolls. */
function doWithoutArt({ CONFIG, document, foundry }) {
  replace(foundry.dice.Roll.prototype, "toAnchor", () => document.createElement("a"));
  replace(CONFIG.Actor.documentClass.prototype, "getTokenImages", async () => ["icons/svg/mystery-man.svg"]);
  replace(CONFIG.Token.documentClass.prototype, "flashRing", () => {});
}

async function layTable(game) {
  table.online.forEach(doWithoutArt);
  table.dice.strict = false;
  await useRules(game.edition === 2014 ? "legacy" : "modern");
  await allowShapes();
  await gm.game.settings.set("dnd5e", "allowSummoning", true);
  const hero = await table.place(await premade(game), { owner: ana, at: [4, 4] });
  const foe = await table.place(goblin({ "system.attributes.ac.flat": 5 }), { at: [5, 4] });
  const ally = await table.place(cleric({ items: [...cleric().items, revivify()] }), { owner: ana, at: [13, 4] });
  await hero.actor.update({ "system.attributes.hp.value": hero.actor.system.attributes.hp.max });
  await refill(hero);
  await gm.do(gm.api.configure({ sets: { [game.set]: true } }));
  return { ...game, hero, foe, ally, notices: watchNotices(ana) };
}

describe.runIf(REAL && process.env.SWEEP)("the premade characters", { timeout: 600_000 }, () => {
  test.for(GAMES)("%s", async ([, choices]) => {
    const game = await layTable(choices);
    for (const play of [playAttacks, playFeatures, playShapes, playFall, playNight]) {
      await play(game);
      faces();
      expect.soft(game.notices.module.splice(0), `warnings in ${play.name}`).toEqual([]);
    }
  });
});
