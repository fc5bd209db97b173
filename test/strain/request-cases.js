// Every request of the module, in stories that leave the world ready for it. Ana plays Ilsa; Ben is the stranger.
// `guard(name, seat, data, how)` tries the request wrongly in many ways and then rightly, as `seat`. In `how`, `free`
// lists fields in which any value has a harmless meaning, `optional` those that may be left out, and `forAnyone` marks
// a request that names nobody.
import { deathWard, raising, relentlessEndurance, spareTheDying } from "../fixtures/dying.js";
import { copiedScroll, genericScroll, identify } from "../fixtures/lore.js";
import { rations, waterskin } from "../fixtures/rests.js";
import { attackFromCard } from "../support/rolls.js";
import { ana, ben, cleo, dice, gm, NO_DIALOG, table } from "../support/table.js";
import { ID } from "./campaign.js";

const lastCard = (kind) => gm.game.messages.contents.findLast(({ flags }) => flags[ID]?.card?.kind === kind).id;
const stored = (key) => gm.game.settings.get(ID, key);
const itemOf = (actor, identifier) => actor.items.find((item) => item._source.system.identifier === identifier);
const hurt = (actor, value, type = "fire", options) => gm.do(actor.applyDamage([{ value, type }], options));

async function check(actor, message) {
  dice(10);
  const [roll] = await ana.do(ana.actor(actor).rollSkill({ skill: "ath" }, { ...NO_DIALOG }, message));
  return roll;
}

export const STORIES = {
  async initiative(guard, { heroes: [ilsa, , oren, yara], foes: [goblin] }) {
    const fight = await table.fight([ilsa, oren, yara, goblin].map((token, index) => [token, 20 - 3 * index]));
    const at = ({ combatant }) => ({ combat: fight.id, combatant: combatant.id });
    await guard("letAllyGoFirst", ana, { ...at(ilsa), ally: oren.combatant.id });
    await table.rules({ "you-first": { options: { anyValue: true } } });
    await guard("delayTo", ana, { ...at(ilsa), initiative: 15 }, { free: ["initiative"] });
    await guard("fillSlot", ana, at(ilsa));
    await guard("giveSlotBack", ana, at(ilsa));
    await guard("fillSlot", gm, { ...at(ilsa), group: [oren.combatant.id] });
    const step = { combat: fight.id, from: "1,1,false", toOtherRound: false };
    await guard("stepSlots", ana, { ...step, forward: true }, { free: ["forward", "toOtherRound"] });
    await guard("stepSlots", gm, { ...step, from: "1,1,true", forward: false });
    await guard("rush", ana, at(ilsa));
    await guard("setSide", gm, { ...at(ilsa), side: "fixed" });
    await guard("readyAttacks", ana, { actor: ilsa.actor.uuid });
  },

  async attacks(guard, { heroes: [ilsa, pim], foes: [goblin] }) {
    await ana.target(goblin);
    const { attack } = await attackFromCard(ana, ilsa, itemOf(ilsa.actor, "longsword").name, [15, 15]);
    await guard("makeCritical", ana, { attack: attack.id });
    const shove = await check(ilsa, { data: { flags: { [ID]: { shove: { target: goblin.uuid } } } } });
    await guard("resistShove", ana, { check: shove.parent.id });
    await guard("answerQuestion", gm, { message: lastCard("question"), answer: { total: 3, natural: 1 } });
    await guard("knockProne", gm, { card: lastCard("shove") });
    await gm.do(gm.api.configure({ rules: { "fumble-opening": { on: false } } }));
    const { attack: fumble } = await attackFromCard(ana, ilsa, itemOf(ilsa.actor, "longsword").name, [1, 1]);
    await table.rules({ "fumble-opening": "any-weapon" });
    await guard("tellFumble", ana, { rule: "fumble-opening", attack: fumble.id });
    const help = { helper: ilsa.actor.uuid, token: ilsa.uuid, ally: pim.actor.uuid };
    await guard("helpWithCheck", ana, { ...help, skill: "ath" }, { free: ["token"] });
    await guard("helpWithCheck", gm, { ...help, skill: "arc", overrule: true });
  },

  async dying(guard, { heroes: [{ actor: ilsa }, { actor: pim }] }) {
    await hurt(pim, 34);
    await guard("answerQuestion", gm, { message: lastCard("question"), answer: { total: 40 } }, { stranger: ana });
    await guard("stabiliseAtDoor", ana, { helper: ilsa.uuid, patient: pim.uuid });
    await guard("answerQuestion", ana, { message: lastCard("question"), answer: { total: 2, natural: 2 } });
    await hurt(ilsa, 45);
    await guard("askForDeathSave", ana, ilsa.uuid);
    await guard("countDeathSave", gm, { actor: ilsa.uuid, save: { total: 15, natural: 15, result: "success" } });
    await gm.do(gm.api.startSession());
    await guard("pledgeInspiration", ana, { actor: ilsa.uuid });
    await gm.do(gm.api.offerInjury(ilsa));
    const rolled = { total: 1, name: "Limp", text: "", cure: "" };
    await guard("giveVerdict", gm, { message: lastCard("injury"), verdict: "give", input: rolled });
    await gm.do(ilsa.effects.getName("Limp").update({ [`flags.${ID}.injury.stage`]: "healed" }));
    await guard("giveVerdict", gm, { message: lastCard("cure"), verdict: "goes" });
    for (const amount of [-1, 1]) await hurt(ilsa, Math.abs(amount), amount < 0 ? "healing" : "fire");
    await gm.do(ilsa.createEmbeddedDocuments("Item", [relentlessEndurance(), spareTheDying()]));
    await guard("endure", ana, ilsa.uuid);
    await hurt(pim, 1, "healing");
    await gm.do(pim.update({ "system.attributes.hp.value": 0 }));
    await guard("correctDamage", gm, { actor: pim.uuid, step: JSON.parse(pim.flags[ID].fall).id, amount: 9 });
    await guard("stabilise", ana, { helper: ilsa.uuid, patient: pim.uuid });
    await gm.do(ilsa.createEmbeddedDocuments("Item", [deathWard()]));
    await ana.target();
    await ana.do(ana.activity(ilsa, "Death Ward").use({ consume: false }, { ...NO_DIALOG }));
    await guard("applyDeathWard", ana, { casting: gm.lastMessage.id, target: pim.uuid });
  },

  async resurrection(guard, { heroes: [{ actor: ilsa }, , , { actor: yara }] }) {
    const rite = () => stored("rites")[0];
    await hurt(yara, 200);
    await gm.do(ilsa.createEmbeddedDocuments("Item", [raising("Raise Dead")]));
    const opening = { spell: "raise-dead", fallen: yara.uuid };
    // With nobody named as the fallen, the GM is asked who is meant.
    await guard("castRaising", ana, { ...opening, caster: ilsa.uuid }, { free: ["fallen"] });
    await guard("callOffRite", gm, rite().id);
    await guard("openRite", gm, opening);
    const joining = { rite: rite().id, actor: ilsa.uuid, approach: "prayer", how: "Quietly" };
    const place = () => ({ rite: rite().id, id: rite().contributions[0].id });
    await guard("contribute", ana, joining, { free: ["approach", "how"] });
    await guard("leaveRite", ana, place());
    await guard("contribute", gm, { rite: rite().id, name: "The innkeeper" });
    await guard("setContributionCheck", gm, { ...place(), trait: "skill:rel", ability: "wis", dc: 10 });
    await guard("leaveRite", gm, place());
    await guard("finishRite", gm, { rite: rite().id, face: 20 });
  },

  async inspiration(guard, { heroes: [{ actor: ilsa }] }) {
    await guard("startSession", gm, null);
    await guard("awardInspiration", gm, { player: ana.id });
    await guard("setInspiration", gm, { player: ana.id, points: 3 });
    await guard("giveInspiration", ana, { from: ana.id, to: cleo.id });
    const nomination = { nominee: ben.id, text: "Well played" };
    await guard("proposeInspiration", ana, nomination, { forAnyone: true, free: ["text"], optional: ["nominee"] });
    await guard("giveVerdict", ana, { message: lastCard("wish"), verdict: "decline" });
    await guard("proposeInspiration", ana, { text: "A rope is at hand" }, { forAnyone: true, free: ["text"] });
    await guard("giveVerdict", gm, { message: lastCard("wish"), verdict: "grant" });
    const roll = await check(ilsa);
    await guard("rerollWithInspiration", ana, { message: roll.parent.id, roll: JSON.stringify(roll) });
    await table.rules({ inspiration: "player" });
    await gm.do(gm.api.awardInspiration(gm.game.users.get(ana.id)));
    await guard("declareInspiration", ana, { player: ana.id, actor: ilsa.uuid });
    await guard("undeclareInspiration", ana, { actor: ilsa.uuid });
  },

  async buying(guard, { heroes: [{ actor: ilsa }] }) {
    await guard("stockMarket", gm, { stock: [2, 2, 2] });
    await guard("buyPotion", ana, { market: stored("potionMarket").id, actor: ilsa.uuid, grade: 0 });
    await guard("undo", ana, gm.lastMessage.id);
    await gm.do(gm.api.startSession());
    const { uuid } = gm.game.packs.get("dnd5e.items").index.getName("Crowbar");
    await guard("rememberPurchase", ana, { actor: ilsa.uuid, item: uuid });
  },

  async rulebook(guard, { heroes: [{ actor: ilsa }] }) {
    await guard("configure", gm, { rules: { flanking: { on: false } } });
    await guard("tellOfChanges", gm, []);
    await guard("saveSet", gm, "Ours");
    const [{ id: set }] = JSON.parse(gm.api.exportRules()).ownSets;
    await guard("playBySetAlone", gm, set);
    await guard("deleteSet", gm, set);
    const rule = { id: "world.strain", name: "Strain", when: "sheet-button", then: [{ do: "exhaustion", levels: 1 }] };
    await guard("saveRule", gm, rule);
    await guard("saveRules", gm, [{ ...rule, name: "Strained" }]);
    await guard("editRule", gm, { ...rule, name: "Straining" });
    const report = { rule: rule.id, clause: 0, branch: "then", actor: ilsa.uuid, targets: [] };
    await guard("applyRule", ana, report, { free: ["targets"] });
    const slip = { id: "world.slip", name: "Slip", when: "after-check", then: [{ do: "status", status: "prone" }] };
    await gm.do(gm.api.saveRule(slip));
    const { parent } = await check(ilsa);
    const step = gm.own(parent).flags[ID].rollId;
    await guard("revokeRule", gm, { rule: slip.id, step });
    await guard("deleteRule", gm, rule.id);
  },

  async swapping(guard, { heroes: [ilsa, , oren] }) {
    await cleo.join();
    await table.rules({ "initiative-slots": false }, "swap-initiative");
    const fight = await table.fight([
      [ilsa, 20],
      [oren, 10],
    ]);
    await guard("swapInitiative", ana, { combat: fight.id, combatant: ilsa.combatant.id, partner: oren.combatant.id });
    await guard("giveVerdict", cleo, { message: lastCard("swap"), verdict: "accept" }, { stranger: ana });
  },

  async ownRules(guard, { heroes: [{ actor: ilsa }] }) {
    const counters = [{ id: "stress", name: "Stress", max: 6, resets: "short-rest" }];
    const calm = [{ do: "counter", counter: "stress", formula: "-1" }];
    await gm.do(
      gm.api.saveRule({ id: "world.calm", name: "Calm", when: "gains-status", optional: true, counters, then: calm }),
    );
    // Without an actor, the counter would have to be the party's.
    await guard("setCounter", ana, { counter: "stress", actor: ilsa.uuid, value: 3 });
    await gm.do(ilsa.toggleStatusEffect("prone", { active: true }));
    await guard("giveVerdict", ana, { message: lastCard("offer"), verdict: "accept", input: {} }, { free: ["input"] });
    await guard("resetCounters", ana, { actor: ilsa.uuid, period: "short-rest", forParty: false });

    await table.rules({ "secret-death-saves": false, "deaths-door": false, "lingering-injuries": false });
    await gm.do(gm.api.saveRule({ id: "world.luck", name: "Luck", when: "card-button", then: [{ do: "succeed" }] }));
    await hurt(ilsa, 45);
    dice(5);
    const [{ parent }] = await ana.do(ana.actor(ilsa).rollDeathSave({}, { ...NO_DIALOG }));
    await guard("recountDeathSave", ana, parent.id);
  },

  async rests(guard, { heroes: [{ actor: ilsa }] }) {
    const rest = { since: 0, waitFirst: 0, type: "short", minutes: 60, rested: [ilsa.uuid] };
    await guard("passRestTime", ana, rest, { free: ["since"] });
    await guard("passRestTime", gm, { ...rest, since: 3600, minutes: 99_999 });
    await gm.do(ilsa.setFlag(ID, "camp", { end: 0, offered: false }));
    await guard("offerCampRoll", ana, { actor: ilsa.uuid, hitPoints: 0, hitDice: 0 });
    await ana.do(ana.actor(ilsa).initiateRest({ type: "long", dialog: false }));
    await guard("giveVerdict", gm, { message: lastCard("rest-refused"), verdict: "allow" });
    await gm.do(ilsa.createEmbeddedDocuments("Item", [rations(2), waterskin(4)]));
    await guard("takeRation", ana, { eater: ilsa.uuid, holder: ilsa.uuid });
    await guard("setDryGoing", gm, true);
    await gm.do(gm.game.time.advance(24 * 3600));
    await guard("waiveDryDays", gm, lastCard("dry-days"));
    await gm.do(ilsa.toggleStatusEffect("dehydration", { active: true }));
    await guard("quenchThirst", ana, ilsa.uuid);
    await guard("setSky", gm, { day: 3, overcast: true });
    await guard("askForManualDice", ana, null, { forAnyone: true });
  },

  async lore(guard, { heroes: [{ actor: ilsa }, { actor: pim }], foes: [goblin] }) {
    const held = (identifier) => ({ item: itemOf(ilsa, identifier).uuid });
    await guard("studyItem", ana, held("gravebite-blade"));
    await guard("tastePotion", ana, held("potion-of-vigour"));
    await guard("readScroll", ana, held("spell-scroll"));
    await guard("castScroll", ana, held("spell-scroll"));
    const [scroll] = await gm.do(pim.createEmbeddedDocuments("Item", [copiedScroll("Fly", 3)]));
    await gm.do(scroll.setFlag(ID, "taught", [ilsa.uuid]));
    await guard("askForLesson", ben, { item: scroll.uuid }, { stranger: ana });
    await guard("teachScroll", ana, { message: lastCard("lesson"), teacher: ilsa.uuid });
    await guard("examine", ana, { actor: ilsa.uuid, target: goblin.uuid, using: "int" });
    await guard("enterInBestiary", gm, { actor: goblin.actor.uuid, analyzed: true, level: 2 });
    await guard("editBestiary", gm, { id: stored("beast0").id, field: "level", value: "4" });
    const [spell, bare] = await gm.do(ilsa.createEmbeddedDocuments("Item", [identify(), genericScroll()]));
    await gm.do(bare.setFlag(ID, "taught", [ilsa.uuid]));
    await guard("castBareScroll", ana, { item: bare.uuid });
    await ana.do(ana.activity(ilsa, spell.name).use({ consume: false }, { configure: false }));
    await guard("identifyBySpell", ana, { message: gm.lastMessage.id, ...held("gravebite-blade") });
  },
};
