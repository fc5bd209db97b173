// Midi-QOL's workflow: an item's attack and damage are rolled with no message, land on its usage card one after the other,
// and are applied by the GM's client.
const quietly = () => [{ configure: false }, { create: false }];
const config = () => game.settings.get("midi-qol", "ConfigSettings");

/** It fires the system's two hooks around an update of its own, and names no card in them. */
async function applyAsGM({ uuid, amount, options }) {
  const actor = fromUuidSync(uuid);
  const { value, effectiveMax } = actor.system.attributes.hp;
  const updates = { "system.attributes.hp.value": Math.clamp(value - amount, 0, effectiveMax) };
  if (Hooks.call("dnd5e.preApplyDamage", actor, amount, updates, options) === false) return;
  await actor.update(updates, options);
  Hooks.call("dnd5e.applyDamage", actor, amount, options);
}

class Workflow {
  static all = new Map();
  rolls = [];
  targets = [...game.user.targets];
  hitTargets = this.targets;
  isCritical = false;

  constructor(activity, card) {
    Object.assign(this, { activity, card, itemCardUuid: card.uuid });
    Workflow.all.set(card.id, this);
  }

  async start() {
    if (this.activity.type === "attack" && !(await this.rollAttack())) return;
    const { autoRollDamage } = config();
    if (autoRollDamage === "always" || (autoRollDamage === "onHit" && this.hitTargets.length)) await this.rollDamage();
  }

  show(rolls, rollType) {
    for (const roll of rolls) roll.options["midi-qol"] = { rollType };
    this.rolls.push(...rolls);
    const flags = { isCritical: this.isCritical, hitTargetUuids: this.hitTargets.map(({ document }) => document.uuid) };
    return this.card.update({ rolls: this.rolls.map((roll) => JSON.stringify(roll)), "flags.midi-qol": flags });
  }

  /** For a GM who rolls in private, the system posts the attack as well. */
  async rollAttack() {
    const [dialog, message] = quietly();
    message.create = game.user.isGM && this.card.whisper.length > 0;
    const [roll] = (await this.activity.rollAttack({ workflow: this }, dialog, message)) ?? [];
    if (!roll) return false;
    const hits = ({ actor }) => roll.isCritical || (!roll.isFumble && roll.total >= actor.system.attributes.ac.value);
    this.isCritical = roll.isCritical;
    this.hitTargets = this.targets.filter(hits);
    await this.show([roll], "attack");
    return true;
  }

  async rollDamage() {
    const rolls = await this.activity.rollDamage(
      { workflow: this, midiOptions: { isCritical: this.isCritical } },
      ...quietly(),
    );
    if (!rolls?.length) return;
    // Its updates of the card are held back a little, so the damage may be applied first.
    if (config().autoApplyDamage !== "none") for (const { actor } of this.hitTargets) this.apply(actor, rolls);
    await this.show(rolls, "defaultDamage");
  }

  apply(actor, rolls) {
    const damages = rolls.map(({ total, options }) => ({ value: total, type: options.type, properties: new Set() }));
    const midi = { sourceActorUuid: this.activity.actor.uuid, isCritical: this.isCritical, isHit: true };
    const options = { multiplier: 1, midi };
    const blow = { uuid: actor.uuid, amount: actor.calculateDamage(damages, options).amount, options };
    if (game.user.isActiveGM) applyAsGM(blow);
    else game.socket.emit("module.midi-qol", blow);
  }
}

function draw(card, element) {
  const workflow = Workflow.all.get(card.id);
  const body = element.querySelector(".message-content");
  for (const { options, formula, total } of card.type === "usage" && card.isContentVisible ? card.rolls : []) {
    const kind = options["midi-qol"].rollType === "attack" ? "attack" : "damage";
    const html = `<div class="dice-formula">${formula}</div><h4 class="dice-total">${total}</h4>`;
    body.insertAdjacentHTML("beforeend", `<div class="midi-qol-${kind}-roll">${html}</div>`);
  }
  body.querySelector('[data-action="rollDamage"]')?.addEventListener("click", (event) => {
    if (!workflow) return;
    event.stopPropagation();
    workflow.rollDamage();
  });
}

/** Its attack rolls nothing outside a workflow. */
function replaceAttackActivity() {
  const { attack } = CONFIG.DND5E.activityTypes;
  attack.documentClass = class extends attack.documentClass {
    async rollAttack(config = {}, ...rest) {
      return config.workflow ? super.rollAttack(config, ...rest) : [];
    }
  };
}

/** Checks and saves are rolled with no message, and then posted from the message's data. */
function postTestsItself() {
  const { prototype } = CONFIG.Actor.documentClass;
  for (const name of ["rollAbilityCheck", "rollSavingThrow", "rollSkill"]) {
    const roll = prototype[name];
    prototype[name] = async function (config, dialog, { create, ...message } = {}) {
      let built;
      const id = Hooks.on("dnd5e.postRollConfiguration", (_rolls, { subject }, _dialog, given) => {
        if (subject === this) built = given;
      });
      const rolls = await roll.call(this, config, dialog, { ...message, create: false });
      Hooks.off("dnd5e.postRollConfiguration", id);
      if (rolls?.length && create !== false)
        CONFIG.Dice.D20Roll.toMessage(rolls, built.data, { rollMode: built.rollMode });
      return rolls;
    };
  }
}

Hooks.once("init", () => {
  replaceAttackActivity();
  postTestsItself();
});
// With no dialog, its own word on a critical is the last.
Hooks.on("dnd5e.preRollDamageV2", ({ midiOptions, rolls }) => {
  for (const roll of midiOptions ? rolls : []) roll.options.isCritical = midiOptions.isCritical;
});
Hooks.on("dnd5e.preUseActivity", (_activity, usage) => void (usage.subsequentActions = false));
Hooks.on("dnd5e.postUseActivity", (activity, _usage, { message }) => void new Workflow(activity, message).start());
Hooks.on("dnd5e.renderChatMessage", draw);
Hooks.once("ready", () => game.socket.on("module.midi-qol", (blow) => game.user.isActiveGM && applyAsGM(blow)));
