// The system alone, with every rule off. The miniature and the real dnd5e must both pass.
import { describe, expect, test } from "vitest";
import { fighter, goblin, wizard } from "../fixtures/creatures.js";
import { ana, dice, DND5E, gm, NO_DIALOG, table } from "../support/table.js";

const WATCHED = /^dnd5e\.(?!renderChatMessage|compute|prepare|initialize)|^(create|update)(ChatMessage|Actor)$/;

/** The names of the hooks that fire on a client while it does something. */
async function hooksDuring(seat, action) {
  const { Hooks } = seat;
  const originals = { call: Hooks.call, callAll: Hooks.callAll };
  const names = [];
  for (const [method, original] of Object.entries(originals)) {
    Hooks[method] = (name, ...args) => {
      if (WATCHED.test(name)) names.push(name.replace("dnd5e.", ""));
      return original.call(Hooks, name, ...args);
    };
  }
  await seat.do(action()).finally(() => Object.assign(Hooks, originals));
  return names;
}

const twice = (name) => [name, `${name}V2`];

/** A roll without a dialog, up to its card. */
function pipeline(...kinds) {
  const names = [...kinds, ""];
  return [
    ...names.flatMap((name) => twice(`preRoll${name}`)),
    ...names.map((name) => `postBuild${name}RollConfig`),
    ...names.map((name) => `post${name}RollConfiguration`),
    "createChatMessage",
  ];
}

const hero = (hitPoints = 44) => table.actor(fighter({ "system.attributes.hp.value": hitPoints }), { owner: ana });

describe("the system's hooks", () => {
  test("for using a weapon", async () => {
    const attack = ana.activity(await hero(), "Longsword");
    expect(await hooksDuring(ana, () => attack.use({ subsequentActions: false }))).toEqual([
      ...["preUseActivity", "preActivityConsumption", "activityConsumption", "postActivityConsumption"],
      ...["preCreateUsageMessage", "createChatMessage", "postCreateUsageMessage", "postUseActivity"],
    ]);
  });

  test("for an attack", async () => {
    const attack = ana.activity(await hero(), "Longsword");
    dice(12);
    expect(await hooksDuring(ana, () => attack.rollAttack({}, NO_DIALOG))).toEqual([
      ...pipeline("Attack", "D20Test"),
      ...twice("rollAttack"),
      "postRollAttack",
    ]);
    expect(ana.lastMessage.rolls[0].total).toBe(19);
  });

  test("for rolling damage", async () => {
    const attack = ana.activity(await hero(), "Longsword");
    dice(3);
    expect(await hooksDuring(ana, () => attack.rollDamage({}, NO_DIALOG))).toEqual([
      ...pipeline("Damage"),
      ...twice("rollDamage"),
    ]);
  });

  test("for taking damage", async () => {
    const ilsa = ana.actor(await hero());
    expect(await hooksDuring(ana, () => ilsa.applyDamage([{ value: 5, type: "fire" }]))).toEqual([
      ...["preCalculateDamage", "calculateDamage", "preApplyDamage", "updateActor", "damageActor", "applyDamage"],
    ]);
  });

  test("for a death save", async () => {
    const ilsa = ana.actor(await hero(0));
    dice(9);
    expect(await hooksDuring(ana, () => ilsa.rollDeathSave({}, NO_DIALOG))).toEqual([
      ...pipeline("DeathSave", "SavingThrow", "D20Test"),
      ...["rollSavingThrow", ...twice("rollDeathSave"), "updateActor"],
      // 6 writes what the save changed on its card.
      ...(DND5E === 6 ? ["updateChatMessage"] : []),
      "postRollDeathSave",
    ]);
    expect(ilsa.system.attributes.death.failure).toBe(1);
  });

  test("for a short rest with one hit die", async () => {
    const ilsa = ana.actor(await hero(36));
    dice(6);
    expect(await hooksDuring(ana, () => ilsa.shortRest({ dialog: false, autoHD: true }))).toEqual([
      ...["preShortRest", "shortRest", ...pipeline("HitDie"), "preCalculateDamage", "calculateDamage"],
      ...[...twice("rollHitDie"), "updateActor", "healActor", "postRollHitDie"],
      ...["preRestCompleted", "createChatMessage", "restCompleted"],
    ]);
  });

  test("for a long rest", async () => {
    const ilsa = ana.actor(await hero(30));
    expect(await hooksDuring(ana, () => ilsa.longRest({ dialog: false }))).toEqual([
      ...["preLongRest", "longRest", "preRestCompleted", "updateActor", "createChatMessage", "restCompleted"],
    ]);
  });
});

describe.runIf(DND5E === 6)("as dnd5e 6", () => {
  test("a save is a typed message, drawn inside the spell's card", async () => {
    const yara = await table.actor(wizard(), { owner: ana });
    const { message } = await ana.do(ana.activity(yara, "Fireball").use({}, NO_DIALOG));
    await gm.select(await table.place(goblin()));
    await gm.click('[data-action="rollSave"]', gm.card(message));
    dice(11);
    await gm.click('.roll-configuration [data-action="normal"]');
    const save = ana.lastMessage;
    expect([message.content, save.type, save.system.origin.id, save.flags.dnd5e]).toEqual([
      "",
      "save",
      message.id,
      undefined,
    ]);
    expect([ana.card(save).hidden, ana.text(".card-summary", ana.card(message))]).toEqual([true, "Goblin 13"]);
  });

  test("exhaustion is a levelled condition that a toggle only raises", async () => {
    const ilsa = await hero();
    await gm.do(ilsa.update({ "system.attributes.exhaustion": 2 }));
    await gm.do(ilsa.toggleStatusEffect("exhaustion", { active: false }));
    expect([ilsa.system.attributes.exhaustion, ilsa.system.conditions.exhaustion]).toEqual([3, 3]);
  });

  test("by a setting, a monster at 0 in a fight is dead until it is healed", async () => {
    await gm.do(gm.game.settings.set("dnd5e", "autoApplyDowned", "deadOnly"));
    const token = await table.place(goblin());
    await table.fight([[token, 10]]);
    await gm.do(token.actor.applyDamage(7));
    expect(token.actor.statuses.has("dead")).toBe(true);
    await gm.do(token.actor.applyDamage(-1));
    expect(token.actor.statuses.has("dead")).toBe(false);
  });
});
