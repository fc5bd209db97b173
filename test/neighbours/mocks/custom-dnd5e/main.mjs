// Those of its gameplay settings that meet a house rule.
const SETTINGS = {
  "apply-dead": false,
  "apply-instant-death": false,
  "apply-negative-hp": false,
  "apply-negative-hp-npc": false,
  "apply-unconscious": false,
  "death-saves-roll-mode": "publicroll",
  "death-saves-target-value": 10,
  "enable-speed-factor-initiative": false,
  "level-up-hit-points-reroll-minimum-value": 1,
  "reroll-initiative-each-round": "off",
  "use-average-damage": "neither",
};

const setting = (key) => game.settings.get("custom-dnd5e", key);

async function mark(actor, status) {
  if (actor.statuses.has(status)) return;
  await ActiveEffect.create(await ActiveEffect.implementation.fromStatusEffect(status), {
    parent: actor,
    keepId: true,
  });
}

/** The marks are set before the hit points change, and nobody waits for them. */
function markTheFallen(actor, _amount, updates) {
  if (updates["system.attributes.hp.value"] > 0) return;
  if (actor.type === "character" && setting("apply-unconscious")) mark(actor, "unconscious");
  if (actor.type !== "npc" || !setting("apply-dead")) return;
  updates["system.attributes.death.failure"] = 3;
  mark(actor, "dead");
}

/** A roll of its own, which passes none of the system's hooks. */
async function postAverage({ subject: activity, isCritical }) {
  const { DamageRoll } = CONFIG.Dice;
  const config = { ...activity.getDamageConfig(), isCritical, critical: {} };
  const rolls = [];
  for (const part of config.rolls) {
    const { formula } = DamageRoll.fromConfig({ ...part, options: { ...part.options, isCritical } }, config);
    const [least, most] = ["minimize", "maximize"].map((key) => new Roll(formula).evaluateSync({ [key]: true }).total);
    rolls.push(new DamageRoll(String(Math.floor((least + most) / 2)), {}, { type: part.options.type }));
  }
  await DamageRoll.toMessage(rolls, { speaker: ChatMessage.getSpeaker({ actor: activity.actor }) });
}

Hooks.once("init", () => {
  for (const [key, value] of Object.entries(SETTINGS))
    game.settings.register("custom-dnd5e", key, { scope: "world", type: value.constructor, default: value });
  Hooks.on("dnd5e.preApplyDamage", markTheFallen);
  Hooks.on("dnd5e.preRollDeathSave", (config, _dialog, message) => {
    message.rollMode = setting("death-saves-roll-mode");
    config.target = setting("death-saves-target-value");
  });
  Hooks.on("dnd5e.preRollDamageV2", (config) => {
    if (!config.subject || ![config.subject.actor.type, "both"].includes(setting("use-average-damage"))) return true;
    postAverage(config);
    return false;
  });
});
