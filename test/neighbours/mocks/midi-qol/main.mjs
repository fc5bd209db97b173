// Its settings, and what they do where they meet a house rule.
import "./workflow.mjs";

const DEFAULTS = {
  ...{ addDead: "none", addWounded: 0, addWoundedStyle: "none", midiWoundedCondition: "none" },
  ...{ averageDamage: "none", rollSavesBlind: [], optionalRulesEnabled: false },
  autoRollDamage: "onHit",
  autoApplyDamage: "none",
  optionalRules: { checkFlanking: "off", distanceIncludesHeight: false },
};

const config = () => game.settings.get("midi-qol", "ConfigSettings");

Hooks.once("init", () => {
  const register = (key, type, value) =>
    game.settings.register("midi-qol", key, { scope: "world", type, default: value });
  register("ConfigSettings", Object, DEFAULTS);
  register("RollStats", Object, {});
  // `CriticalDamageGM` is left out, as a setting that this version does not have.
  register("CriticalDamage", String, "default");
});

const critical = () => config().criticalDamage ?? game.settings.get("midi-qol", "CriticalDamage");

// Two of its criticals, in place of the system's: the dice's maximum is added, or a second set of dice that explode.
Hooks.on("dnd5e.postBuildDamageRollConfig", (_config, { options }) => {
  if (critical() !== "default") options.critical = { ...options.critical, multiplier: 1 };
});
Hooks.on("dnd5e.postDamageRollConfiguration", (rolls) => {
  const { Die, NumericTerm, OperatorTerm } = foundry.dice.terms;
  const choice = critical();
  for (const roll of choice === "default" ? [] : rolls.filter(({ isCritical }) => isCritical)) {
    const [{ number, faces }] = roll.dice;
    const bonus =
      choice === "explode"
        ? new Die({ number, faces, modifiers: [`x${faces}`] })
        : new NumericTerm({ number: number * faces });
    roll.terms.push(new OperatorTerm({ operator: "+" }), bonus);
    roll.resetFormula();
  }
});

Hooks.on("dnd5e.preRollDeathSave", (_config, _dialog, message) => {
  if (config().rollSavesBlind.includes("death"))
    message.rollMode = game.release.generation < 14 ? "blindroll" : "blind";
});

// It throws a save's 3D dice by itself, message or no message, for everyone unless the mode is private.
globalThis.MidiQOL = { diceAudiences: [] };
Hooks.on("dnd5e.postSavingThrowRollConfiguration", (_rolls, _config, _dialog, { rollMode }) => {
  globalThis.MidiQOL.diceAudiences.push(/^(gm|blind|self)/.test(rollMode) ? "GMs" : "everyone");
});

Hooks.on("updateActor", async (actor, changes, _options, userId) => {
  if (userId !== game.user.id || !foundry.utils.hasProperty(changes, "system.attributes.hp.value")) return;
  const { addDead, addWounded, addWoundedStyle, midiWoundedCondition } = config();
  const { value, max } = actor.system.attributes.hp;
  if (addWounded && addWoundedStyle !== "none")
    await actor.toggleStatusEffect(midiWoundedCondition, { active: value > 0 && (100 * value) / max < addWounded });
  if (addDead === "none") return;
  await actor
    .toggleStatusEffect(actor.hasPlayerOwner ? "unconscious" : "dead", { active: value <= 0 })
    .catch((error) => {
      if (!error.message.includes("already exists")) throw error;
    });
});
