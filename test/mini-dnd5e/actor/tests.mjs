// Ability checks, saving throws, skills and tools.
import { SkillToolRollConfigurationDialog } from "../apps/roll-dialogs.mjs";
import { rollMessage } from "../chat/roll-data.mjs";
import { Trait } from "../config.mjs";
import { proficiency } from "../data/creature.mjs";
import { announce, isModern, merge } from "../helpers.mjs";
import { SIX } from "../version.mjs";

/** Advantage and disadvantage from the actor's `roll` objects. */
export const modesOf = (...rolls) => ({
  advantage: rolls.some((roll) => roll?.mode === 1),
  disadvantage: rolls.some((roll) => roll?.mode === -1),
});

/** The caller's configuration, with more hook names and our roll merged into its first. */
export function extend(config, hookNames, roll) {
  const [first, ...others] = config.rolls ?? [];
  const rolls = [CONFIG.Dice.D20Roll.mergeConfigs(roll, first), ...others];
  return { ...config, hookNames: [...(config.hookNames ?? []), ...hookNames], rolls };
}

export const Tests = (Base) =>
  class extends Base {
    addRollExhaustion(parts, data) {
      const { exhaustion } = this.system.attributes;
      if (!exhaustion || !isModern() || this.system.traits.ci.value.has("exhaustion")) return;
      parts.push("@exhaustion");
      data.exhaustion = -exhaustion * CONFIG.DND5E.conditionTypes.exhaustion.reduction.rolls;
    }

    /** The parts and data of a d20 test with these bonuses. */
    _testParts(bonuses) {
      const { parts, data } = CONFIG.Dice.D20Roll.constructParts(bonuses, this.getRollData());
      this.addRollExhaustion(parts, data);
      return { parts, data };
    }

    async #rollTest(config, dialog, message, flavor, data) {
      const halflingLucky = this.getFlag("dnd5e", "halflingLucky");
      const posting = merge(
        { create: true, data: { ...data, flavor, speaker: ChatMessage.getSpeaker({ actor: this }) } },
        message,
      );
      const asking = merge({ options: { window: { title: posting.data.flavor } } }, dialog);
      const rolls = await CONFIG.Dice.D20Roll.build({ halflingLucky, ...config, subject: this }, asking, posting);
      message.rollMode = posting.rollMode;
      return rolls.length ? rolls : null;
    }

    async #rollAbility(type, config, dialog, message) {
      const [name, kind, noun] =
        type === "save" ? ["SavingThrow", "save", "Saving Throw"] : ["AbilityCheck", "ability", "Ability Check"];
      const ability = this.system.abilities[config.ability];
      const prof = (type === "save" && ability?.proficient * this.system.attributes.prof) || null;
      const roll = { ...this._testParts({ mod: ability?.mod, prof }), options: modesOf(ability?.[type].roll) };
      const flavor = `${CONFIG.DND5E.abilities[config.ability]?.label} ${noun}`;
      const data = rollMessage(kind, { ability: config.ability });
      const rolls = await this.#rollTest(extend(config, [name, "d20Test"], roll), dialog, message, flavor, data);
      if (rolls) Hooks.callAll(`dnd5e.roll${name}`, rolls, { ability: config.ability, subject: this });
      return rolls;
    }

    async rollAbilityCheck(config = {}, dialog = {}, message = {}) {
      return this.#rollAbility("check", config, dialog, message);
    }

    async rollSavingThrow(config = {}, dialog = {}, message = {}) {
      return this.#rollAbility("save", config, dialog, message);
    }

    async rollConcentration(config = {}, dialog = {}, message = {}) {
      const test = extend({ ability: "con", isConcentration: true, target: 10, ...config }, ["concentration"], {
        options: modesOf(this.system.attributes.concentration.roll),
      });
      const rolls = await this.rollSavingThrow(test, dialog, merge({ data: rollMessage("concentration") }, message));
      if (rolls) announce("rollConcentration", rolls, { subject: this });
      return rolls;
    }

    /** Runs after the first hook, so a tool that is added there earns its bonus but no advantage. */
    #addTraining(type, process, roll, formData) {
      const { abilities, skills, tools, attributes } = this.system;
      const trained = { skill: skills[process.skill], tool: tools[process.tool] };
      const abilityId = formData?.get("ability") ?? process.ability;
      const { flat } = proficiency(attributes.prof, Math.max(trained.skill?.value ?? 0, trained.tool?.value ?? 0));
      const bonuses = {
        mod: abilities[abilityId]?.mod,
        prof: flat || null,
        checkBonus: trained[type]?.bonuses.check,
        extraBonus: process.bonus,
      };
      const { parts, data } = this._testParts(bonuses);
      Object.assign(roll, { parts: [...roll.parts, ...parts], data: { ...data, ...roll.data, abilityId } });
    }

    async #rollTrained(type, config, dialog, message) {
      const id = config[type];
      const known = CONFIG.DND5E[`${type}s`][id];
      if (!known) return this.rollAbilityCheck(config, dialog, message);
      const { abilities, skills, tools } = this.system;
      const own = this.system[`${type}s`][id];
      const ability = config.ability ?? own?.ability ?? known.ability;
      const both = skills[config.skill]?.value > 0 && tools[config.tool]?.value > 0;
      const modes = modesOf(own?.roll, abilities[ability].check.roll, { mode: Number(both) });
      const rolls = await this.#rollTest(
        extend({ ...modes, ...config, ability }, [type, "abilityCheck", "d20Test"], {}),
        merge(
          {
            applicationClass: SkillToolRollConfigurationDialog,
            options: { buildConfig: this.#addTraining.bind(this, type) },
          },
          dialog,
        ),
        message,
        `${CONFIG.DND5E.abilities[ability].label} (${known.label ?? Trait.keyLabel(id, { trait: "tool" })}) Check`,
        rollMessage(type, { [`${type}Id`]: id, ability: SIX && ability }),
      );
      if (rolls)
        announce(type === "skill" ? "rollSkill" : "rollToolCheck", rolls, { ability, [type]: id, subject: this });
      return rolls;
    }

    async rollSkill(config = {}, dialog = {}, message = {}) {
      if (!this.system.isGroup) return this.#rollTrained("skill", config, dialog, message);
      await this.system.rollSkill(config);
      return null;
    }

    async rollToolCheck(config = {}, dialog = {}, message = {}) {
      return this.#rollTrained("tool", config, dialog, message);
    }
  };
