import { extend } from "../actor/tests.mjs";
import { AttackRollConfigurationDialog } from "../apps/roll-dialogs.mjs";
import { rollMessage } from "../chat/roll-data.mjs";
import { damage, fields, flag, formula, number, object, text } from "../data/fields.mjs";
import { announce, merge } from "../helpers.mjs";
import { currentTargets } from "../utils.mjs";
import { SIX } from "../version.mjs";
import { Activity, under } from "./activity.mjs";

const magicOf = (item) => (item?.system.magicAvailable && item.system.magicalBonus) || null;

export class AttackActivity extends Activity {
  static defineSchema() {
    const type = object({ value: text(), classification: text() });
    return {
      ...super.defineSchema(),
      attack: object({
        ability: text(),
        bonus: formula(),
        flat: flag(),
        critical: object({ threshold: number(null) }),
        type,
      }),
      damage: object({
        critical: object({ bonus: formula() }),
        includeBase: flag(true),
        parts: new fields.ArrayField(damage()),
      }),
    };
  }

  get ability() {
    const { ability, type } = this.attack;
    if (ability in CONFIG.DND5E.abilities) return ability;
    if (ability === "none") return null;
    if (ability === "spellcasting" || type.classification === "spell") return this.spellcastingAbility;
    const score = (id) => this.actor?.system.abilities[id].value;
    const choices = this.item.system.availableAbilities ?? [type.value === "melee" ? "str" : "dex"];
    return [...choices].reduce((best, id) => (score(id) > score(best) ? id : best));
  }

  get actionType() {
    const { value, classification } = this.attack.type;
    return (value === "ranged" ? "r" : "m") + (classification === "spell" ? "sak" : "wak");
  }

  get criticalThreshold() {
    return this.attack.critical.threshold ?? 20;
  }

  get validAttackTypes() {
    const { attackModes = [] } = this.item.system;
    const alsoRanged =
      !this._source.attack.type.value && attackModes.some(({ value }) => ["thrown", "ranged"].includes(value));
    return new Set([this.attack.type.value, ...(alsoRanged ? ["ranged"] : [])]);
  }

  prepareData() {
    super.prepareData();
    this.attack.type.value ||= this.item.system.attackType ?? "melee";
    this.attack.type.classification ||= this.isSpell ? "spell" : "weapon";
  }

  prepareFinalData() {
    super.prepareFinalData();
    const base = this.item.system.damage?.base;
    if (this.damage.includeBase && base?.formula && !this.damage.parts.includes(base))
      this.damage.parts.unshift(Object.assign(base, { base: true }));
  }

  _processDamagePart(part, config, data) {
    const roll = super._processDamagePart(part, config, data);
    if (!part.base) return roll;
    const { properties, damage } = this.item.system;
    if (config.attackMode === "twoHanded" && properties.has("ver"))
      roll.parts = [damage.versatile.formula || part.scaledFormula(0, part.denomination + 2)];
    const addsModifier =
      /d[\d(]/.test(roll.parts[0]) &&
      !roll.parts[0].includes("@mod") &&
      (config.attackMode !== "offhand" || data.mod < 0);
    roll.parts.push(...[addsModifier && "@mod", magicOf(this.item), magicOf(config.ammunition)].filter(Boolean));
    const bonusDice =
      this.getActionType(config.attackMode) === "mwak" && this.actor?.getFlag("dnd5e", "meleeCriticalDamageDice");
    if (bonusDice) roll.options.critical = { bonusDice };
    return { ...roll, base: true };
  }

  getDamageConfig(config) {
    const built = super.getDamageConfig(config);
    const { bonus } = this.damage.critical;
    if (bonus && built.rolls[0]) merge(built.rolls[0], { "options.critical.bonusDamage": bonus });
    return built;
  }

  getAttackData({ ammunition } = {}) {
    const { bonus, flat } = this.attack;
    if (flat) return CONFIG.Dice.D20Roll.constructParts({ toHit: bonus }, this.getRollData());
    const prof = this.item.system.prof?.flat ?? this.actor.system.attributes.prof;
    const mod = this.ability && this.getRollData().mod;
    return this.actor._testParts({
      mod,
      prof,
      bonus,
      weaponMagic: magicOf(this.item),
      ammoMagic: magicOf(this.actor.items.get(ammunition)),
    });
  }

  #addChoices(process, roll, formData) {
    for (const key of ["ammunition", "attackMode"]) roll.options[key] = formData?.get(key) ?? process[key];
    if (SIX) roll.options.ability = process.ability ?? this.ability;
    const { parts, data } = this.getAttackData(roll.options);
    Object.assign(roll, { parts: [...roll.parts, ...parts], data: { ...data, ...roll.data } });
  }

  /** What the attack uses up: a piece of ammunition, or the weapon that is thrown. */
  #ammoUpdate({ ammunition, attackMode }) {
    const ammo = this.actor.items.get(ammunition);
    const item = ammo ?? (attackMode === "thrown" && this.item);
    if (!item || item.system.properties.has("ret")) return null;
    const quantity = Math.max(0, item.system.quantity - 1);
    return { id: item.id, quantity, ...(ammo && { destroy: ammo.system.uses.autoDestroy && !quantity }) };
  }

  async rollAttack(config = {}, dialog = {}, message = {}) {
    const { D20Roll } = CONFIG.Dice;
    const { attackModes: attackModeOptions = [], ammunitionOptions: carried = [] } = this.item.system;
    const ammunitionOptions = carried.length ? [{ value: "", label: "" }, ...carried] : [];
    const wanted = { ammunition: carried[0]?.value, ...this.item.getFlag("dnd5e", `last.${this.id}`), ...config };
    const pick = (options, value) => (options.find((option) => option.value === value) ?? options[0])?.value;
    const choices = {
      ammunition: pick(ammunitionOptions, wanted.ammunition),
      attackMode: pick(attackModeOptions, wanted.attackMode),
    };
    const targets = currentTargets();
    const process = extend(
      {
        target: targets.length === 1 ? targets[0].ac : undefined,
        halflingLucky: this.actor.getFlag("dnd5e", "halflingLucky"),
        ...config,
        ...choices,
        subject: this,
      },
      ["attack", "d20Test"],
      { options: { ...choices, criticalSuccess: this.criticalThreshold } },
    );
    const [asking, posting] = this._presentation("Attack Roll", "attack");
    const options = { ammunitionOptions, attackModeOptions, buildConfig: this.#addChoices.bind(this) };
    merge(asking, { applicationClass: AttackRollConfigurationDialog, options }, dialog);

    const rolls = await D20Roll.buildConfigure(process, asking, merge(posting, message));
    await D20Roll.buildEvaluate(rolls, process, posting);
    if (!rolls.length) return null;
    const { ammunition, attackMode, ability } = rolls[0].options;
    merge(posting.data, rollMessage("attack", { ammunition, attackMode, ability }));
    await D20Roll.buildPost(rolls, process, posting);

    const ammoUpdate = this.#ammoUpdate(rolls[0].options);
    const stored = this.item.isOwner && this.actor.items.get(this.item.id);
    if (stored && attackMode) await stored.setFlag("dnd5e", `last.${this.id}`, { ammunition, attackMode });
    announce("rollAttack", rolls, { subject: this, ammoUpdate });
    const spent = stored && this.actor.items.get(ammoUpdate?.id);
    if (spent) await (ammoUpdate.destroy ? spent.delete() : spent.update({ "system.quantity": ammoUpdate.quantity }));
    Hooks.callAll("dnd5e.postRollAttack", rolls, { subject: this });
    return rolls;
  }

  _triggerSubsequentActions({ event }, { message }) {
    this.rollAttack({ event }, {}, under(message));
  }

  _usageChatButtons() {
    return [{ action: "rollAttack", label: "Attack" }, ...super._usageChatButtons()];
  }

  /** Damage follows the latest attack made from the card. */
  onChatAction(event, { dataset }, card) {
    if (dataset.action === "rollAttack") this.rollAttack({ event });
    if (dataset.action !== "rollDamage") return;
    const { isCritical, options = {} } = card.getAssociatedRolls("attack").at(-1)?.rolls[0] ?? {};
    const config = {
      event,
      isCritical,
      attackMode: options.attackMode,
      ammunition: this.actor.items.get(options.ammunition),
    };
    this.rollDamage(config, isCritical ? { options: { defaultButton: "critical" } } : {});
  }
}
