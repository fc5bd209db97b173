// The types of activity but for the attack.
import { activityData } from "../chat/roll-data.mjs";
import { damage, fields, flag, formula, number, object, text, texts } from "../data/fields.mjs";
import { permitted } from "../helpers.mjs";
import { getSceneTargets, simplifyBonus } from "../utils.mjs";
import { SIX } from "../version.mjs";
import { Activity, under } from "./activity.mjs";
import { AttackActivity } from "./attack.mjs";

const parts = () => new fields.ArrayField(damage());

class UtilityActivity extends Activity {}

class RolledAtOnce extends Activity {
  _triggerSubsequentActions({ event }, { message }) {
    this.rollDamage({ event }, {}, under(message));
  }
}

class DamageActivity extends RolledAtOnce {
  static defineSchema() {
    return {
      ...super.defineSchema(),
      damage: object({ critical: object({ allow: flag(), bonus: formula() }), parts: parts() }),
    };
  }

  getDamageConfig(config = {}) {
    const { allow, bonus } = this.damage.critical;
    return super.getDamageConfig({ ...config, critical: { allow, bonusDamage: bonus, ...config.critical } });
  }
}

class HealActivity extends RolledAtOnce {
  static defineSchema() {
    return { ...super.defineSchema(), healing: damage() };
  }

  get damageParts() {
    return [this.healing];
  }

  getDamageConfig(config = {}) {
    return super.getDamageConfig({ critical: { allow: false }, ...config });
  }

  _usageChatButtons() {
    return [{ action: "rollHealing", label: "Healing" }];
  }
}

class SaveActivity extends Activity {
  static defineSchema() {
    return {
      ...super.defineSchema(),
      damage: object({ onSave: text("half"), parts: parts() }),
      save: object({
        ability: texts(),
        dc: object({ calculation: text(), formula: formula() }),
        ...(SIX && { bonus: formula(), visible: flag(true) }),
      }),
    };
  }

  get ability() {
    const { calculation } = this.save.dc;
    return calculation in CONFIG.DND5E.abilities ? calculation : this.spellcastingAbility;
  }

  prepareFinalData() {
    super.prepareFinalData();
    const { dc } = this.save;
    const { abilities, attributes } = this.actor?.system ?? {};
    dc.value = dc.calculation
      ? (abilities?.[this.ability]?.dc ?? 8 + (attributes?.prof ?? 0))
      : simplifyBonus(dc.formula);
  }

  getDamageConfig(config = {}) {
    return super.getDamageConfig({ critical: { allow: false }, ...config });
  }

  _usageChatButtons() {
    const dc = this.save.dc.value;
    const button = (ability) => ({
      action: "rollSave",
      ability,
      dc,
      visibility: this.save.visible === false ? "creator" : "all",
      label: `${CONFIG.DND5E.abilities[ability].label} Saving Throw`,
    });
    return [...[...this.save.ability].map(button), ...super._usageChatButtons()];
  }

  /** The selected tokens save, or else the user's character. In 6 damage goes to the card's targets, not the user's. */
  async onChatAction(event, button, card) {
    if (SIX && button.dataset.action === "rollDamage")
      return this.rollDamage({ event }, {}, { data: { system: { targets: card.system.targets } } });
    if (button.dataset.action !== "rollSave") return super.onChatAction(event, button);
    const selected = getSceneTargets().map(({ actor, document }) => ({ actor, token: document }));
    if (!selected.length && game.user.character) selected.push({ actor: game.user.character });
    if (!selected.length) ui.notifications.warn("Select a token first.");
    for (const who of selected) {
      const config = { event, ability: button.dataset.ability, target: Number(button.dataset.dc) };
      const data = { speaker: ChatMessage.getSpeaker(who) };
      if (SIX) {
        const { activity, item } = activityData(this).system;
        data.system = { activity, item, origin: card.id };
        const activityBonus = Roll.replaceFormulaData(this.save.bonus, this.getRollData(), { missing: 0 });
        config.rolls = [CONFIG.Dice.BasicRoll.constructParts({ activityBonus })];
      }
      await who.actor.rollSavingThrow(config, {}, { data });
    }
  }
}

/** Casts a spell through a copy of it that the actor keeps. */
class CastActivity extends Activity {
  static defineSchema() {
    return {
      ...super.defineSchema(),
      spell: object({ uuid: text(), level: number(null), properties: texts(), spellbook: flag(true) }),
    };
  }

  get cachedSpell() {
    return this.actor?.items.find((item) => item.getFlag("dnd5e", "cachedFor") === this.relativeUUID);
  }

  async #cacheSpell() {
    const data = (await fromUuid(this.spell.uuid)).toObject();
    data.flags.dnd5e = { cachedFor: this.relativeUUID };
    data._stats.compendiumSource = this.spell.uuid;
    data.system.properties = data.system.properties.filter((id) => !this.spell.properties.has(id));
    return (await this.actor.createEmbeddedDocuments("Item", [data]))[0];
  }

  async use(usage = {}, dialog = {}, message = {}) {
    if (!this.actor?.isOwner || !permitted("preUseLinkedSpell", this, usage, dialog, message)) return;
    const results = await (this.cachedSpell ?? (await this.#cacheSpell())).use(usage, dialog, message);
    if (results) Hooks.callAll("dnd5e.postUseLinkedSpell", this, usage, results);
    return results;
  }
}

export const ACTIVITIES = {
  attack: AttackActivity,
  cast: CastActivity,
  damage: DamageActivity,
  heal: HealActivity,
  save: SaveActivity,
  utility: UtilityActivity,
};
