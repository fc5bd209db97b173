// Names that macros, other modules and stored worlds rely on. Add to these lists; never take from them.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ana, gm } from "../support/table.js";

const words = (text) => text.trim().split(/\s+/);

const FUNCTIONS = words(`
  rules configure exportRules importRules checkWorld rehearse openPicker openDesk openHandout saveHandout undo
  saveRule deleteRule counter
  fillSlot fillSlots giveSlotBack setSide letAllyGoFirst delayTo rush readyAttacks
  distance flankingAllies isPressured declarePressured turnRecord setAttacksMade setReaction
  makeCritical declareNonLethal withdrawNonLethal setMinions shieldShove
  deathSaveTally offerInjury tryToStabilise openRite
  inspirationOf openInspiration startSession awardInspiration giveInspiration rerollWithInspiration
  pledgeInspiration declareInspiration rememberPurchase
  breakBreathers setDryGoing exemptFromProvisions openMarket buyPotion helpWithCheck setMithril
  studyItem tastePotion readScroll draftProperties analyze scrutinize enterInBestiary openBestiary
  moonTonight setSky usePhysicalDice addPaperCharacter`);

const SETS = {
  realms: words(`initiative-slots exploding-damage critical-hits:roll-plus-max fumble-opening:first-attack stray-shot
    secret-death-saves lingering-injuries inspiration:pool potion-action:healing-bonus breather camp-recovery
    safe-long-rest full-hit-dice`),
  sylvania: words(`critical-hits:roll-plus-max readied-extra-attack elevation-distance resurrection inspiration:player
    potion-action:any-bonus full-hit-dice sleeping-in-armor tool-synergy basic-ammunition mithril identify-items
    identify-potions identify-scrolls identify-spells moonlight physical-dice paper-sheets shield-master healing-spirit
    protection-from-evil-and-good vicious-mockery`),
  coromor: words(`you-first burst-of-speed critical-hits:double-total exhausting-critical non-lethal
    fumble-opening:any-weapon pressuring deaths-door potion-action:any-bonus food-and-water full-rest
    remembered-purchase proficient-help examination`),
  club: words(
    `critical-hits:roll-plus-max maximum-potions potion-market potion-action:action-only bloodied minions flanking`,
  ),
};

test("the API has each released function, and the manual names them all", () => {
  expect(Object.keys(ana.api).sort()).toEqual(FUNCTIONS.toSorted());
  const manual = readFileSync(new URL("../../docs/api.md", import.meta.url), "utf8");
  expect(FUNCTIONS.filter((name) => !manual.includes(`\`${name}(`))).toEqual([]);
});

test.each(Object.entries(SETS))("the setting %s turns on its rules, in their variants", async (set, rules) => {
  await gm.do(gm.game.settings.set("house-rules-5e", set, true));
  const active = ana.api.rules().flatMap(({ id, on, variant }) => (on ? [variant ? `${id}:${variant}` : id] : []));
  expect([ana.api.rules().length, active.sort()]).toEqual([54, rules.toSorted()]);
});
