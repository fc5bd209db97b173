// Every consequence of the rules. A case lays the table and returns the deed, or its steps. Ana plays Ilsa, and Ben plays Pim.
// A deed starts from nothing but the stored world, so that it can be done again on any client that is a GM's.
import { shield, shieldMaster } from "../fixtures/attacks.js";
import { cleric, fighter, goblin, rogue } from "../fixtures/creatures.js";
import { deathWard, raising } from "../fixtures/dying.js";
import { feature } from "../fixtures/items.js";
import { copiedScroll, gravebite, redVial } from "../fixtures/lore.js";
import { purse } from "../fixtures/potions.js";
import { waterskin } from "../fixtures/rests.js";
import { applyDamage, attackFromCard, damageFromCard, rollDamage } from "../support/rolls.js";
import { ana, ben, gm, NO_DIALOG, table } from "../support/table.js";

const DAY = 24 * 3600;

const faces = (...list) => void table.dice.queue.splice(0, Infinity, ...list);
const user = (seat, on) => on.game.users.get(seat.id);
const hurt = (host, who, value, card) =>
  host.actor(who).applyDamage([{ value, type: "fire" }], { originatingMessage: card && host.own(card) });
const press = (seat, kind, name) => seat.get(`.chat-log [data-card="${kind}"] [data-hr-action="${name}"]`).click();
const itemOf = (seat, who, identifier) =>
  seat.actor(who).items.find((item) => item._source.system.identifier === identifier);

function typeTotal(host, total) {
  host.get('.chat-log [data-card="question"] input').value = total;
  press(host, "question", "type");
}

/** Starts something that asks for a roll, and closes the dialog, so that the question waits. */
async function leaveWaiting(asking) {
  asking.catch(() => {});
  await table.settle();
  await ana.click('.roll-configuration [data-action="close"]');
}

function ilsaWith(items = [], changes = {}) {
  const data = fighter({ ...purse({ gp: 120 }), "system.skills.ath": { value: 1, ability: "str" }, ...changes });
  return table.place({ ...data, items: [...data.items, ...items] }, { owner: ana, at: [4, 4] });
}

const pim = () => table.place(rogue(), { owner: ben, at: [3, 4] });
const foe = () => table.place(goblin(), { at: [5, 4] });
/** Hurt by an update, so that the system has marked her as bloodied already. */
async function frail(changes) {
  const ilsa = await ilsaWith([], changes);
  await gm.do(ilsa.actor.update({ "system.attributes.hp.value": 5 }));
  return ilsa;
}

async function fallen(damage = 6) {
  const ilsa = await frail();
  await gm.do(hurt(gm, ilsa, damage));
  return ilsa;
}

async function withPoints(variant = "pool") {
  await table.rules({ inspiration: variant });
  const [ilsa] = [await ilsaWith(), await pim()];
  await gm.do(gm.api.awardInspiration(user(ana, gm)));
  return ilsa;
}

async function fightOf(...tokens) {
  return table.fight(tokens.map((token, index) => [token, 20 - 3 * index]));
}

const fights = {
  async "a bought critical"() {
    await table.rules("exhausting-critical");
    const ilsa = await ilsaWith();
    await ana.target(await foe());
    const { attack } = await attackFromCard(ana, ilsa, "Longsword", [15]);
    return () => ana.api.makeCritical(ana.own(attack));
  },

  async "a rush"() {
    await table.rules("burst-of-speed");
    const ilsa = await ilsaWith();
    await fightOf(ilsa, await foe());
    return () => ana.api.rush(ana.own(ilsa).combatant);
  },

  async "a rush from a slot"() {
    await table.rules("burst-of-speed", "initiative-slots");
    const ilsa = await ilsaWith();
    await fightOf(ilsa, await foe(), await pim(), await foe());
    await ana.do(ana.api.fillSlot(ana.own(ilsa).combatant));
    return () => ana.api.rush(ana.own(ilsa).combatant);
  },

  async "you first"() {
    await table.rules("you-first");
    const [ilsa, ally] = [await ilsaWith(), await pim()];
    await fightOf(ilsa, await foe(), ally);
    return () => ana.api.letAllyGoFirst(ana.own(ilsa).combatant, ana.own(ally).combatant);
  },

  async "readied attacks"() {
    await table.rules("readied-extra-attack");
    const ilsa = await ilsaWith([feature("Extra Attack")]);
    await fightOf(ilsa, await foe());
    return () => ana.api.readyAttacks(ana.actor(ilsa));
  },

  async "a shove"() {
    await table.rules("shield-master");
    const [ilsa, target] = [await ilsaWith([shield(), shieldMaster()]), await foe()];
    await fightOf(ilsa, target);
    await ana.target(target);
    await attackFromCard(ana, ilsa, "Longsword", [9]);
    await ana.click('[data-hr-action="shove"]');
    faces(18);
    await ana.click(".roll-configuration button[autofocus]");
    return (host) => typeTotal(host, 3);
  },

  async help() {
    await table.rules("proficient-help");
    const [ilsa, ally] = [await ilsaWith(), await pim()];
    return () => ana.api.helpWithCheck(ana.actor(ilsa), ana.actor(ally), "ath");
  },
};

const dying = {
  async "a fall"() {
    await table.rules("deaths-door");
    const ilsa = await frail();
    return (host) => hurt(host, ilsa, 17);
  },

  async "a fall and the turn that follows"() {
    await table.rules("secret-death-saves");
    const ilsa = await frail();
    await fightOf(await foe(), ilsa);
    // A player's write moves the turn on, whether or not the GM is still there.
    const next = () => ana.game.combat.turn === 0 && ana.game.combat.update({ turn: 1 });
    return [(host) => hurt(host, ilsa, 6), next];
  },

  async "a rider that raises the DC of Death's Door past the save"() {
    await table.rules("deaths-door");
    const [ilsa, attacker] = [await frail(), await pim()];
    await gm.target(ilsa);
    const { usage } = await attackFromCard(gm, attacker, "Scimitar", [15]);
    const weapon = await damageFromCard(gm, usage, [3]);
    await rollDamage(gm, attacker, "Sneak Attack", [4, 4, 4]);
    const rider = gm.lastMessage;
    await applyDamage(weapon, ilsa);
    await gm.do(typeTotal(gm, 10));
    return (host) => hurt(host, ilsa, 12, rider);
  },

  async "a minion's death"() {
    await table.rules("minions");
    const minion = await foe();
    await gm.do(gm.api.setMinions(minion));
    return (host) => hurt(host, minion, 5);
  },

  async "a Death Ward"() {
    await table.rules("lingering-injuries");
    const ilsa = await ilsaWith([deathWard()]);
    await ana.do(ana.activity(ilsa, "Death Ward").use({ consume: false }, { ...NO_DIALOG }));
    return () => ana.get('.chat-log [data-hr-action="ward"]').click();
  },

  async "a death by massive damage"() {
    await table.rules("lingering-injuries");
    const ilsa = await frail();
    return (host) => hurt(host, ilsa, 200);
  },

  async "a third failed save"() {
    await table.rules("deaths-door");
    const ilsa = await fallen();
    await gm.do(typeTotal(gm, 1));
    for (let blow = 0; blow < 2; blow++) await gm.do(hurt(gm, ilsa, 1));
    return () => {
      faces(2);
      return ana.actor(ilsa).rollDeathSave({}, { ...NO_DIALOG });
    };
  },

  async "a third failed save in secret"() {
    await table.rules("secret-death-saves");
    const ilsa = await fallen();
    for (let blow = 0; blow < 2; blow++) await gm.do(hurt(gm, ilsa, 1));
    await ana.do(ana.actor(ilsa).rollDeathSave({}, { ...NO_DIALOG }));
    return (host) => typeTotal(host, 2);
  },

  async "standing on Death's Door"() {
    await table.rules("deaths-door");
    await fallen();
    return (host) => typeTotal(host, 20);
  },

  async "exhaustion that lands when the fight ends"() {
    await table.rules("deaths-door");
    const ilsa = await frail();
    await fightOf(ilsa, await foe());
    await gm.do(hurt(gm, ilsa, 6));
    await gm.do(typeTotal(gm, 20));
    return (host) => host.game.combat.delete();
  },

  async "an injury"() {
    await table.rules("lingering-injuries");
    await gm.do(gm.api.offerInjury((await ilsaWith()).actor));
    faces(6);
    await gm.do(press(gm, "injury", "roll"));
    return (host) => press(host, "injury", "give");
  },

  async "a rite's opening"() {
    await table.rules("resurrection");
    const { actor } = await frail();
    await gm.do(actor.toggleStatusEffect("dead", { active: true }));
    return (host) => host.api.openRite(host.actor(actor), { spell: "revivify", caster: "A hermit" });
  },

  async "a rite's end"() {
    await table.rules("resurrection", "lingering-injuries");
    const { actor } = await fallen(200);
    await gm.do(gm.api.openRite(actor, { spell: "revivify", caster: "A hermit" }));
    return (host) => typeTotal(host, 15);
  },

  async "a lost soul"() {
    await table.rules("resurrection", "lingering-injuries");
    const ilsa = await fallen(200);
    const oren = await table.place(cleric({ items: [...cleric().items, raising("Raise Dead")] }), { owner: ana });
    await ana.target(ilsa);
    await ana.do(ana.activity(oren, "Raise Dead").use({}, { ...NO_DIALOG }));
    const typeFate = (host) => {
      host.get('.hr-rite-window [data-field="face"]').value = 1;
      host.get('.hr-rite-window [data-hr-action="typeFate"]').click();
    };
    return [(host) => press(host, "rite", "show"), typeFate];
  },
};

const points = {
  async "the start of a session"() {
    await withPoints();
    await gm.do(gm.api.awardInspiration(user(ana, gm)));
    return (host) => host.api.startSession();
  },

  async "an award"() {
    await withPoints();
    return (host) => host.api.awardInspiration(user(ben, host));
  },

  async "a gift"() {
    await withPoints();
    return () => ana.api.giveInspiration(user(ben, ana));
  },

  async "a reroll"() {
    const ilsa = await withPoints();
    faces(2);
    const [{ parent }] = await ana.do(ana.actor(ilsa).rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
    return () => {
      faces(17);
      return ana.api.rerollWithInspiration(ana.own(parent));
    };
  },

  async "a pledge"() {
    await table.rules("secret-death-saves");
    const ilsa = await withPoints();
    await gm.do(hurt(gm, ilsa, 45));
    return () => ana.api.pledgeInspiration(ana.actor(ilsa));
  },

  async "a declared point"() {
    const ilsa = await withPoints("player");
    return () => ana.api.declareInspiration(ana.actor(ilsa));
  },

  async "a favour"() {
    await withPoints();
    await ana.do(ana.api.openInspiration());
    await ana.fill('[data-draft="favour"]', "A rope is at hand");
    await ana.click('[data-hr-action="favour"]');
    return (host) => press(host, "wish", "grant");
  },

  async "a remembered purchase"() {
    await table.rules("remembered-purchase");
    const ilsa = await withPoints();
    const { uuid } = gm.game.packs.get("dnd5e.items").index.getName("Crowbar");
    return () => ana.api.rememberPurchase(ana.actor(ilsa), uuid);
  },
};

const downtime = {
  async "the market's last potion"() {
    await table.rules("potion-market");
    const ilsa = await ilsaWith();
    faces(1, 1, 1);
    await gm.do(gm.api.openMarket());
    return () => ana.api.buyPotion(ana.actor(ilsa));
  },

  async thirst() {
    await table.rules("food-and-water");
    await ilsaWith([waterskin(2)]);
    await pim();
    await gm.do(gm.api.setDryGoing());
    return (host) => host.game.time.advance(DAY);
  },

  async "many days of thirst"() {
    await table.rules("food-and-water");
    await ilsaWith([waterskin(2)]);
    await pim();
    await gm.do(gm.api.setDryGoing());
    await gm.do(gm.game.time.advance(7 * DAY));
    return (host) => press(host, "dry-days", "apply");
  },

  async "a night in camp"() {
    await table.rules("camp-recovery");
    // Above half, where the system has no Bloodied of its own to follow with.
    const ilsa = await frail({ "system.attributes.hp.value": 30 });
    void ana.actor(ilsa).initiateRest({ type: "short" });
    await table.settle();
    await ana.fill('.rest [data-question="night"]', true);
    await ana.click('.rest button[type="submit"]');
    return (host) => typeTotal(host, 10);
  },

  async "an hour's study"() {
    await table.rules("identify-items");
    const ilsa = await ilsaWith([gravebite()]);
    await leaveWaiting(ana.api.studyItem(itemOf(ana, ilsa, "gravebite-blade")));
    return (host) => typeTotal(host, 21);
  },

  async "a taste"() {
    await table.rules("identify-potions");
    const ilsa = await ilsaWith([redVial()]);
    return () => ana.api.tastePotion(itemOf(ana, ilsa, "potion-of-vigour"));
  },

  async "a ruined scroll"() {
    await table.rules("identify-scrolls");
    const ilsa = await ilsaWith([copiedScroll("Fireball", 3)]);
    await leaveWaiting(ana.activity(ilsa, "Spell Scroll: Fireball").use({}, { ...NO_DIALOG }));
    return (host) => typeTotal(host, 2);
  },

  async "an analysis"() {
    await table.rules("examination");
    const [ilsa, target] = [await ilsaWith(), await foe()];
    await leaveWaiting(ana.api.analyze(ana.actor(ilsa), ana.own(target)));
    return (host) => typeTotal(host, 20);
  },
};

const COUNTERS = [
  { id: "stress", name: "Stress", max: 6 },
  { id: "doom", name: "Doom", per: "party" },
];
const STRAIN = [
  { do: "counter", counter: "stress", formula: "2" },
  { do: "counter", counter: "doom", formula: "1" },
  { do: "hit-dice", formula: "-1" },
];

const ownRules = {
  async "a rule that changes counters and spends a hit die"() {
    await gm.do(
      gm.api.saveRule({ id: "world.strain", name: "Strain", when: "sheet-button", counters: COUNTERS, then: STRAIN }),
    );
    const ilsa = await ilsaWith();
    return [() => ana.actor(ilsa).sheet.render({ force: true }), () => ana.get('[data-entry^="world.strain"]').click()];
  },

  async "an optional rule that is accepted on its card"() {
    const rule = { id: "world.strain", name: "Strain", when: "gains-status", optional: true };
    await gm.do(gm.api.saveRule({ ...rule, counters: COUNTERS, then: STRAIN }));
    await gm.do((await ilsaWith()).actor.toggleStatusEffect("prone", { active: true }));
    return () => press(ana, "offer", "accept");
  },

  async "a rule of the table's own"() {
    const then = [{ do: "exhaustion", levels: 2 }];
    await gm.do(gm.api.saveRule({ id: "world.strain", name: "Strain", when: "sheet-button", then }));
    const ilsa = await ilsaWith();
    return [() => ana.actor(ilsa).sheet.render({ force: true }), () => ana.get('[data-entry^="world.strain"]').click()];
  },
};

export const CONSEQUENCES = { ...fights, ...dying, ...points, ...downtime, ...ownRules };
