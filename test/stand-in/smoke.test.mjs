// Runs the real dnd5e system on the stand-in. Expected numbers come from the SRD rules, not from recorded output.
import assert from "node:assert/strict";
import { afterEach, describe, mock, test } from "node:test";
import { fileURLToPath } from "node:url";
import { boot, loadModule } from "./boot.mjs";

const { deepEqual, equal, match, ok, rejects, throws } = assert;
const NO_DIALOG = { configure: false };

for (const method of ["log", "groupCollapsed"]) mock.method(console, method, () => {});
loadModule(fileURLToPath(new URL("fixtures/sample-module", import.meta.url)));
const { asUser, dice, errors, importDocument, settle } = await boot();
mock.restoreAll();
dice.strict = true;

const fighter = (changes) => importDocument("dnd5e.heroes", "Randal (Human Fighter)", changes);
const rogue = (changes) => importDocument("dnd5e.heroes", "Riswynn (Dwarf Rogue)", changes);
const cleric = (changes) => importDocument("dnd5e.heroes", "Akra (Dragonborn Cleric)", changes);
const monster = (name) => importDocument("dnd5e.monsters", name);
const activityOf = (actor, name) => actor.items.getName(name).system.activities.contents[0];
const hp = (actor) => actor.system.attributes.hp.value;
const lastMessage = () => game.messages.contents.at(-1);
const next = (...faces) => dice.queue.push(...faces);
const openApp = (cls) => [...foundry.applications.instances.values()].find((app) => app instanceof cls);

const listeners = [];
const listen = (hook, fn) => listeners.push([hook, Hooks.on(hook, fn)]);

/** The names of the given hooks, in the order they fire. */
function record(...hooks) {
  const fired = [];
  for (const hook of hooks) listen(hook, () => void fired.push(hook));
  return fired;
}

/** A group of tests, each of which must use all its dice and report no errors. */
const suite = (name, define) =>
  describe(name, () => {
    afterEach(async () => {
      await settle();
      for (const [hook, id] of listeners.splice(0)) Hooks.off(hook, id);
      deepEqual({ errors: errors.splice(0), unusedDice: dice.queue.splice(0) }, { errors: [], unusedDice: [] });
    });
    define();
  });

suite("1. start-up", () => {
  test("dnd5e runs init, i18nInit, setup and ready", async () => {
    equal(CONFIG.Actor.documentClass, dnd5e.documents.Actor5e);
    equal(CONFIG.DND5E.abilities.str.label, "Strength");
    ok(CONFIG.Actor.trackableAttributes.character.bar.includes("attributes.hp"));
    equal(game.settings.get("dnd5e", "systemMigrationVersion"), game.system.version);
    await dnd5e.registry.ready;
    ok(dnd5e.registry.spellLists.forType("class:wizard").uuids.size > 100);
  });

  test("mistakes fail loudly", async () => {
    equal(foundry.utils.mergeObjcet, undefined);
    throws(() => game.settings.get("dnd5e", "nope"), /not a registered/);
    throws(() => new Actor.implementation({ name: "X", type: "dragon" }), /not a valid Actor type/);
    await rejects(game.user.setFlag("no-such-module", "a", 1), /scope/);
    await rejects(new Roll("1d6").evaluate(), /No scripted result/);
    throws(() => game.socket.emit("module.sample-module", {}), /does not ask for a socket/);
  });
});

suite("2. actors", () => {
  test("SRD actors have the right derived data", async () => {
    const summary = ({ system: { attributes: a, abilities } }) => [
      a.ac.value,
      a.hp.max,
      abilities.str.mod,
      a.prof,
      a.hd.max,
    ];
    deepEqual(summary(await fighter()), [16 + 2 + 1, 10 + 2, 3, 2, 1]);
    deepEqual(summary(await rogue()), [11 + 2, 8 + 3, 0, 2, 1]);
    deepEqual(summary(await cleric()), [14 + 2, 8 + 1, 3, 2, 1]);
    deepEqual(summary(await monster("Goblin")), [15, 7, -1, 2, 2]);
    deepEqual(summary(await monster("Ogre")), [11, 59, 4, 2, 7]);
  });

  test("item changes and effects reach the actor", async () => {
    const actor = await fighter();
    await actor.items.getName("Shield").update({ "system.equipped": false });
    equal(actor.system.attributes.ac.value, 17);
    await actor.items.getName("Defense").effects.contents[0].update({ disabled: true });
    equal(actor.system.attributes.ac.value, 16);
    await actor.items.getName("Fighter").update({ "system.levels": 5 });
    deepEqual([actor.system.attributes.prof, actor.system.attributes.hd.max], [3, 5]);

    const [effect] = await actor.createEmbeddedDocuments("ActiveEffect", [
      {
        name: "Giant",
        changes: [
          { key: "system.abilities.str.value", mode: CONST.ACTIVE_EFFECT_MODES.UPGRADE, value: "21" },
          { key: "system.traits.dr.value", mode: CONST.ACTIVE_EFFECT_MODES.ADD, value: "fire" },
        ],
      },
    ]);
    deepEqual([actor.system.abilities.str.mod, actor._source.system.abilities.str.value], [5, 16]);
    ok(actor.system.traits.dr.value.has("fire"));
    await effect.delete();
    equal(actor.system.abilities.str.mod, 3);
  });

  test("statuses and exhaustion", async () => {
    const actor = await fighter();
    await actor.toggleStatusEffect("grappled");
    equal(actor.system.attributes.movement.walk, 0);
    await actor.toggleStatusEffect("grappled");
    for (const level of [1, 2]) {
      await actor.update({ "system.attributes.exhaustion": level });
      await settle();
    }
    deepEqual([...actor.statuses], ["exhaustion"]);
    equal(actor.system.attributes.movement.walk, 20);
    next(10);
    equal((await actor.rollAbilityCheck({ ability: "str" }, NO_DIALOG))[0].total, 10 + 3 - 4);
  });
});

suite("3. dice, attacks and damage", () => {
  test("formulas evaluate and survive JSON", async () => {
    for (const [formula, faces, total] of [
      ["2d6 + 3 * 2 - 1", [1, 2], 8],
      ["1d6x", [6, 6, 2], 14],
      ["1d6xo", [6, 6], 12],
      ["1d6x>=5", [5, 1], 6],
      ["4d6kh3", [1, 4, 5, 6], 15],
      ["2d20kl", [7, 3], 3],
      ["4d6dl", [2, 1, 3, 4], 9],
      ["2d6r<=2", [1, 5, 2], 7],
      ["1d6rr1", [1, 1, 4], 4],
      ["1d20r1=1", [1, 1], 1],
      ["2d6min3", [1, 5], 8],
      ["1d20max10", [17], 10],
      ["1d20adv", [4, 15], 15],
      ["1d20dis", [4, 15], 4],
      ["(1d4 + 1)[fire] * 2", [3], 8],
      ["(@n)d(2 * 4)", [8, 1], 9],
      ["max(1, floor(1d6 / 2)) + -@n", [5], 0],
      ["-1d4 + 10", [3], 7],
      ["(1d2)d6", [2, 3, 4], 7],
    ]) {
      next(...faces);
      const roll = await Roll.create(formula, { n: 2 }).evaluate();
      deepEqual([formula, roll.total, dice.queue], [formula, total, []]);
      const copy = Roll.fromJSON(JSON.stringify(roll));
      deepEqual([copy.formula, copy._evaluateTotal(), copy.dice.length], [roll.formula, total, roll.dice.length]);
    }
    equal(new Roll("2d6[cold] + 1").terms[0].flavor, "cold");
    deepEqual(
      ["maximize", "minimize"].map((mode) => new Roll("2d6 + 1").evaluateSync({ [mode]: true }).total),
      [13, 3],
    );
    deepEqual(
      ["1d6 +", "(1", "oops", "1d6 + @x"].map((formula) => Roll.validate(formula)),
      [false, false, false, true],
    );
    throws(() => new Roll("1d6").evaluateSync(), /synchronously/);
  });

  test("rollAttack", async () => {
    const attack = activityOf(await fighter(), "Longsword");
    const hooks = ["dnd5e.preRollAttack", "dnd5e.postAttackRollConfiguration", "createChatMessage", "dnd5e.rollAttack"];
    const fired = record(...hooks);
    next(12);
    equal((await attack.rollAttack({}, NO_DIALOG))[0].total, 17);
    deepEqual(fired, hooks);
    next(3, 20);
    await attack.rollAttack({ advantage: true }, NO_DIALOG);
    const [stored] = lastMessage().rolls;
    ok(stored instanceof dnd5e.dice.D20Roll && stored.isCritical && stored.hasAdvantage);
    equal(lastMessage().getAssociatedActivity().uuid, attack.uuid);
  });

  test("rollDamage, normal and critical", async () => {
    const attack = activityOf(await monster("Ogre"), "Greatclub");
    const fired = record("dnd5e.preRollDamage", "dnd5e.rollDamage");
    next(3, 5);
    const [normal] = await attack.rollDamage({}, NO_DIALOG);
    deepEqual([normal.formula, normal.total, normal.options.type, fired.length], ["2d8 + 4", 12, "bludgeoning", 2]);
    next(1, 2, 3, 4);
    await attack.rollDamage({ isCritical: true }, NO_DIALOG);
    deepEqual(
      lastMessage().rolls.map((r) => [r.formula, r.total, r.isCritical]),
      [["4d8 + 4", 14, true]],
    );

    await game.settings.set("dnd5e", "criticalDamageMaxDice", true);
    next(1, 2);
    equal((await attack.rollDamage({ isCritical: true }, NO_DIALOG))[0].total, 3 + 4 + 16);
    await game.settings.set("dnd5e", "criticalDamageMaxDice", false);
  });
});

suite("4. actor workflows", () => {
  test("applyDamage with temporary hit points and resistance", async () => {
    const actor = await rogue({ "system.attributes.hp.temp": 2 });
    await actor.applyDamage([
      { value: 9, type: "poison" },
      { value: 5, type: "fire" },
    ]);
    await settle();
    equal(hp(actor), 11 + 2 - 4 - 5);
    ok(actor.statuses.has("bloodied"));
  });

  test("death saves", async () => {
    const actor = await fighter();
    await actor.applyDamage(12);
    next(1, 10, 20);
    for (let i = 0; i < 2; i++) await actor.rollDeathSave({}, NO_DIALOG);
    deepEqual([actor.system.attributes.death.failure, actor.system.attributes.death.success], [2, 1]);
    await actor.rollDeathSave({}, NO_DIALOG);
    deepEqual([hp(actor), actor.system.attributes.death.failure], [1, 0]);
  });

  test("saves, skills and tools", async () => {
    const actor = await rogue({
      "system.skills.ste.value": 2,
      "system.tools.thief.value": 1,
      "system.tools.thief.ability": "dex",
    });
    next(10, 10, 10);
    const [save] = await actor.rollSavingThrow({ ability: "dex", target: 15 }, NO_DIALOG);
    deepEqual([save.total, save.isFailure], [14, true]);
    equal((await actor.rollSkill({ skill: "ste" }, NO_DIALOG))[0].total, 16);
    equal((await actor.rollToolCheck({ tool: "thief" }, NO_DIALOG))[0].total, 14);
  });

  test("hit dice and rests", async () => {
    const actor = await fighter({ "system.attributes.hp.value": 1, "system.attributes.exhaustion": 1 });
    const secondWind = actor.items.getName("Second Wind");
    await secondWind.update({ "system.uses.spent": 1 });
    next(4);
    await actor.rollHitDie();
    deepEqual([hp(actor), actor.system.attributes.hd.value], [1 + 4 + 2, 0]);
    await actor.shortRest({ dialog: false });
    deepEqual([secondWind.system.uses.value, hp(actor), lastMessage().type], [1, 7, "rest"]);
    const before = game.time.worldTime;
    await actor.longRest({ dialog: false, advanceTime: true });
    deepEqual([hp(actor), actor.system.attributes.hd.value, actor.system.attributes.exhaustion], [12, 1, 0]);
    equal(game.time.worldTime - before, 8 * 3600);
  });

  test("a Potion of Healing is consumed and heals", async () => {
    const actor = await fighter({ "system.attributes.hp.value": 1 });
    await actor.createEmbeddedDocuments("Item", [await importDocument("dnd5e.items", "Potion of Healing")]);
    const { message } = await activityOf(actor, "Potion of Healing").use({ subsequentActions: false }, NO_DIALOG);
    equal(actor.items.getName("Potion of Healing"), undefined);
    next(2, 3);
    const [roll] = await message.getAssociatedActivity().rollDamage({}, NO_DIALOG);
    await actor.applyDamage([{ value: roll.total, type: roll.options.type }]);
    equal(hp(actor), 1 + 2 + 3 + 2);
  });

  test("a spell spends a slot and starts concentration", async () => {
    const actor = await cleric();
    await activityOf(actor, "Bless").use({ subsequentActions: false }, NO_DIALOG);
    deepEqual([actor.system.spells.spell1.value, actor.concentration.items.first().name], [1, "Bless"]);
    await actor.endConcentration();
    equal(actor.statuses.size, 0);
  });
});

/** A viewed scene with a player's fighter and two unlinked goblins. */
async function skirmish() {
  const player = await User.create({ name: "Player" });
  const hero = await fighter({ [`ownership.${player.id}`]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER });
  const goblin = await monster("Goblin");
  const scene = await Scene.create({ name: "Field", active: true });
  const tokens = await scene.createEmbeddedDocuments("Token", [
    await hero.getTokenDocument({ name: "Hero" }),
    await goblin.getTokenDocument({ name: "Left", x: 100, y: 100 }),
    await goblin.getTokenDocument({ name: "Right", x: 400, y: 200 }),
  ]);
  return { player, hero, goblin, scene, tokens };
}

async function fight({ scene, tokens }) {
  const combat = await Combat.create({ scene: scene.id, active: true });
  await TokenDocument.createCombatants(tokens);
  next(10, 18, 2);
  await combat.rollAll();
  return combat;
}

suite("5. scenes, combat and permissions", () => {
  test("tokens, distances and targets", async () => {
    const {
      hero,
      tokens: [linked, left, right],
    } = await skirmish();
    equal(linked.actor, hero);
    deepEqual(
      [left, right].map((t) => canvas.grid.measurePath([linked.object.center, t.object.center]).distance),
      [5, 20],
    );
    left.object.setTarget();
    next(9);
    await activityOf(hero, "Longsword").rollAttack({}, NO_DIALOG);
    deepEqual(
      lastMessage().flags.dnd5e.targets.map(({ ac, uuid }) => [ac, fromUuidSync(uuid)]),
      [[15, left.actor]],
    );
    left.object.setTarget(false);
  });

  test("an unlinked token keeps its own changes and inherits the rest", async () => {
    const {
      goblin,
      tokens: [, left, right],
    } = await skirmish();
    await left.actor.applyDamage(3);
    await left.actor.toggleStatusEffect("prone");
    await left.actor.items.getName("Shield").delete();
    await goblin.update({ "system.abilities.dex.value": 16 });
    const state = (actor) => [hp(actor), actor.statuses.has("prone"), actor.system.attributes.ac.value];
    deepEqual([left.actor, right.actor, goblin].map(state), [
      [4, true, 14],
      [7, false, 16],
      [7, false, 16],
    ]);
    deepEqual(state(left.clone().actor), [4, true, 14]);
  });

  test("initiative, turn events and hooks", async (t) => {
    const combat = await fight(await skirmish());
    deepEqual(
      combat.turns.map((c) => [c.name, c.initiative]),
      [
        ["Left", 20],
        ["Hero", 12],
        ["Right", 4],
      ],
    );
    const log = record("combatStart", "combatTurn", "combatRound", "combatTurnChange");
    for (const event of ["StartTurn", "EndTurn", "StartRound", "EndRound"]) {
      const original = combat[`_on${event}`];
      t.mock.method(combat, `_on${event}`, (...args) => {
        log.push([event, args[0].name ?? args[0].round, args.at(-1).skipped && "skipped"].filterJoin(" "));
        return original.apply(combat, args);
      });
    }
    const step = async (method) => {
      await combat[method]();
      await settle();
      return log.splice(0).join(", ");
    };
    const start = game.time.worldTime;
    equal(await step("startCombat"), "combatStart, StartRound 1, StartTurn Left, combatTurnChange");
    equal(await step("nextTurn"), "combatTurn, EndTurn Left, StartTurn Hero, combatTurnChange");
    equal(await step("previousTurn"), "combatTurn, combatTurnChange");
    await step("nextTurn");
    equal(
      await step("nextRound"),
      "combatRound, EndTurn Hero, StartTurn Right skipped, EndTurn Right skipped, " +
        "EndRound 1, StartRound 2, StartTurn Left, combatTurnChange",
    );
    equal(game.time.worldTime - start, 6);
    await combat.setInitiative(combat.combatant.id, 1);
    deepEqual([combat.combatant.name, combat.turn, log], ["Left", 2, []]);
    await step("nextTurn");
    await combat.combatant.delete();
    await settle();
    deepEqual(log, ["StartTurn Right", "combatTurnChange"]);
  });

  test("dnd5e recovers per-turn uses", async () => {
    const world = await skirmish();
    const item = world.hero.items.getName("Second Wind");
    await item.update({ "system.uses": { spent: 1, recovery: [{ period: "turnStart", type: "recoverAll" }] } });
    const combat = await fight(world);
    await combat.startCombat();
    await settle();
    equal(item.system.uses.value, 0);
    await combat.nextTurn();
    await settle();
    equal(item.system.uses.value, 1);
  });

  test("pre-hooks veto or amend, and updates are diffed", async () => {
    const actor = await monster("Ogre");
    const seen = [];
    listen("preUpdateActor", (doc, changes) => {
      if (changes.name === "Amend") changes.name = "Amended";
      return changes.name !== "Veto";
    });
    listen("updateActor", (doc, { _id, _stats, ...changes }) => seen.push(changes));
    listen("preCreateItem", () => false);
    listen("preDeleteActor", () => false);
    equal(await actor.update({ name: "Veto" }), undefined);
    equal(await actor.update({ name: "Ogre" }), undefined);
    await actor.update({ name: "Amend", "system.abilities.str.value": 19, "system.abilities.dex.value": "9" });
    await actor.setFlag("world", "mark", 1);
    await actor.unsetFlag("world", "mark");
    deepEqual(seen, [
      { name: "Amended", system: { abilities: { dex: { value: 9 } } } },
      { flags: { world: { mark: 1 } } },
      { flags: { world: { "-=mark": null } } },
    ]);
    deepEqual(await actor.createEmbeddedDocuments("Item", [{ name: "Rock", type: "loot" }]), []);
    await actor.delete();
    ok(game.actors.has(actor.id));
  });

  test("a player may change only what they own", async () => {
    const world = await skirmish();
    const {
      player,
      hero,
      goblin,
      tokens: [own, left],
    } = world;
    const combat = await fight(world);
    await combat.startCombat();
    await asUser(player, async () => {
      deepEqual([game.user.isGM, hero.isOwner, goblin.isOwner], [false, true, false]);
      await hero.applyDamage(1);
      await own.update({ x: 200 });
      for (const attempt of [
        () => goblin.update({ name: "Mine" }),
        () => left.actor.applyDamage(1),
        () => left.actor.toggleStatusEffect("prone"),
        () => left.update({ x: 0 }),
        () => combat.setFlag("world", "mark", true),
        () => Actor.create({ name: "New", type: "npc" }),
        () => game.settings.set("dnd5e", "criticalDamageMaxDice", true),
      ])
        await rejects(attempt, /lacks permission/);
      next(10);
      await hero.rollSkill({ skill: "prc" }, NO_DIALOG, { rollMode: "blindroll" });
      deepEqual([lastMessage().author, lastMessage().isContentVisible], [player, false]);
    });
    deepEqual([hp(hero), hp(left.actor), lastMessage().isContentVisible], [11, 7, true]);
    await combat.nextTurn();
    await asUser(player, () => combat.nextTurn());
    equal(combat.combatant.name, "Right");
  });
});

suite("6. modules", () => {
  test("a module's script, strings, setting and template all work", async () => {
    deepEqual(game.modules.get("sample-module").api.phases, ["init", "i18nInit", "setup", "ready"]);
    await game.settings.set("sample-module", "explode", true);
    next(6, 6, 1);
    const [roll] = await activityOf(await monster("Goblin"), "Scimitar").rollDamage({}, NO_DIALOG);
    await settle();
    await game.settings.set("sample-module", "explode", false);
    deepEqual([roll.formula, roll.total], ["1d6x + 2", 15]);
    ok(lastMessage().getFlag("sample-module", "note"));
    match(lastMessage().content, /Goblin rolls exploding damage/);
  });
});

suite("7. rendering", () => {
  test("the character sheet renders, submits and follows the actor", async () => {
    const actor = await cleric();
    const fired = record("renderCharacterActorSheet", "renderActorSheetV2");
    const { element } = await actor.sheet.render({ force: true });
    equal(fired.length, 2);
    match(element.querySelector(".ac-badge").textContent, /16/);
    ok(element.querySelector(`[data-item-id="${actor.items.getName("Bless").id}"]`));
    const input = element.querySelector('[name="system.attributes.hp.value"]');
    input.value = "5";
    input.dispatchEvent(new Event("change", { bubbles: true }));
    await settle();
    equal(hp(actor), 5);
    await actor.items.getName("Shield").delete();
    await settle();
    match(element.querySelector(".ac-badge").textContent, /14/);
    await actor.sheet.close();
    ok(!element.isConnected);
  });

  test("NPC and item sheets render", async () => {
    const ogre = await monster("Ogre");
    for (const { sheet } of [ogre, ogre.items.getName("Greatclub")]) {
      match((await sheet.render({ force: true })).element.textContent, /Greatclub/);
      await sheet.close();
    }
  });

  test("chat messages render, and a card's button rolls through the roll dialog", async () => {
    const fired = record("renderChatMessageHTML", "dnd5e.renderChatMessage");
    const attack = activityOf(await fighter(), "Longsword");
    const { message } = await attack.use({ subsequentActions: false }, NO_DIALOG);
    const card = await message.renderHTML();
    equal(fired.length, 2);
    card.querySelector('[data-action="rollAttack"]').click();
    await settle();
    next(2, 20);
    openApp(dnd5e.applications.dice.D20RollConfigurationDialog)
      .element.querySelector('[data-action="advantage"]')
      .click();
    await settle();
    equal((await lastMessage().renderHTML()).querySelector(".dice-total.critical").textContent.trim(), "25");
    equal(lastMessage().getOriginatingMessage(), message);

    next(6);
    await attack.rollDamage({}, NO_DIALOG);
    const damage = await lastMessage().renderHTML();
    equal(damage.querySelector("damage-application").damages[0].value, 9);
  });

  test("the short rest dialog spends a hit die and completes the rest", async () => {
    const actor = await fighter({ "system.attributes.hp.value": 1 });
    const rest = actor.shortRest();
    await settle();
    const { element } = openApp(dnd5e.applications.actor.ShortRestDialog);
    next(5);
    element.querySelector('[data-action="rollHitDie"]').click();
    await settle();
    element.querySelector('button[name="rest"]').click();
    const { deltas } = await rest;
    deepEqual([deltas.hitDice, deltas.hitPoints, hp(actor)], [-1, 7, 8]);
  });

  test("DialogV2 resolves with the button that was clicked", async () => {
    const { DialogV2 } = foundry.applications.api;
    const answer = DialogV2.input({ content: '<input type="number" name="n" value="3">' });
    await settle();
    openApp(DialogV2).element.querySelector('[data-action="ok"]').click();
    deepEqual(await answer, { n: 3 });
  });
});
