// Statuses that the system keeps by itself: exhaustion, bloodied, concentration and, in 6, being down.
import { promptCard } from "../chat/cards.mjs";
import { BLOODIED, EXHAUSTION, EXHAUSTION_LEVEL } from "../documents/effect.mjs";
import { isModern, permitted, setting } from "../helpers.mjs";
import { SIX } from "../version.mjs";

async function addStatus(actor, id, changes) {
  const effect = await ActiveEffect.implementation.fromStatusEffect(id);
  effect.updateSource(changes);
  return ActiveEffect.implementation.create(effect, { parent: actor, keepId: true });
}

function setExhaustion(actor, level) {
  const effect = actor.effects.get(EXHAUSTION);
  if (level < 1) return effect?.delete();
  const changes = { [EXHAUSTION_LEVEL]: SIX ? Math.min(level, 6) : level };
  return effect ? effect.update(changes) : addStatus(actor, "exhaustion", changes);
}

const shiftExhaustion = (actor, levels) =>
  setExhaustion(actor, (actor.effects.get(EXHAUSTION)?.exhaustionLevel ?? 0) + levels);

async function promptConcentration(actor, button) {
  if (!actor.concentration.effects.size) return null;
  const buttons = [button];
  return ChatMessage.implementation.create({
    ...(SIX ? { type: "prompt", system: { broadcast: false, buttons } } : { content: await promptCard(buttons) }),
    speaker: ChatMessage.getSpeaker({ actor }),
    whisper: game.users.filter((user) => actor.testUserPermission(user, "OWNER")).map(({ id }) => id),
  });
}

const OnlyInSix = (Base) =>
  class extends Base {
    /** Exhaustion gains a level whatever `active` says. */
    async toggleStatusEffect(id, options = {}) {
      return id === "exhaustion" ? shiftExhaustion(this, options.levels ?? 1) : super.toggleStatusEffect(id, options);
    }

    async promptConcentrationEnd() {
      return promptConcentration(this, { type: "endConcentration" });
    }

    async updateDowned() {
      const scope = setting("autoApplyDowned");
      const { hp, death } = this.system.attributes;
      if (scope === "none") return;
      if (hp.value) {
        const ids = this.effects.filter((effect) => effect.getFlag("dnd5e", "autoDowned")).map(({ id }) => id);
        return this.deleteEmbeddedDocuments("ActiveEffect", ids);
      }
      const has = (status) => this.effects.some(({ system }) => system.type === status);
      const ordinary = this.system.isNPC && !this.system.traits.important;
      const covered = ordinary || scope === "all" || (scope === "npcs" && this.system.isNPC);
      const status = ordinary || death.failure >= 3 ? "dead" : "unconscious";
      if (covered && this.inCombat && !has("dead") && !has(status))
        return addStatus(this, status, { "flags.dnd5e.autoDowned": true });
    }
  };

export const Conditions = (Base) =>
  class extends (SIX ? OnlyInSix(Base) : Base) {
    hasConditionEffect(key) {
      const immune = this.system.traits?.ci.value ?? new Set();
      return [...(CONFIG.DND5E.conditionEffects[key] ?? [])].some((entry) => {
        const [status, level] = SIX || entry.startsWith("exhaustion-") ? entry.split("-") : [entry];
        if (immune.has(status) || !this.statuses.has(status)) return false;
        return !level || (!isModern() && this.system.attributes.exhaustion >= Number(level));
      });
    }

    /** 5.3 sets the level outright; 6 applies the difference. */
    _onUpdateExhaustion(level, before) {
      if (!SIX) return setExhaustion(this, level);
      if (level !== before) return shiftExhaustion(this, level - before);
    }

    updateBloodied() {
      const { hp } = this.system.attributes;
      if (!hp.effectiveMax || setting("bloodied") === "none") return;
      const { threshold, name, img } = CONFIG.DND5E.bloodied;
      const effect = this.effects.get(BLOODIED);
      if (SIX ? hp.pct === 100 || hp.pct > hp.bloodied : hp.value > hp.effectiveMax * threshold)
        return effect?.delete();
      if (effect) return;
      return ActiveEffect.implementation.create(
        { _id: BLOODIED, name, img, statuses: ["bloodied"] },
        { parent: this, keepId: true },
      );
    }

    get concentration() {
      const effects = this.effects.filter((effect) => effect.statuses.has("concentrating"));
      const items = effects.map((effect) => this.items.get(effect.getFlag("dnd5e", "item.id"))).filter(Boolean);
      return { effects: new Set(effects), items: new Set(items) };
    }

    async beginConcentrating(activity) {
      const { item } = activity;
      const data = {
        name: `Concentrating: ${item.name}`,
        img: CONFIG.DND5E.statusEffects.concentrating.img,
        origin: item.uuid,
        statuses: ["concentrating"],
        flags: { dnd5e: { item: { id: item.id, uuid: item.uuid, type: item.type } } },
      };
      if (!permitted("preBeginConcentrating", this, item, data, activity)) return;
      const effect = await ActiveEffect.implementation.create(data, { parent: this });
      Hooks.callAll("dnd5e.beginConcentrating", this, item, effect, activity);
      return effect;
    }

    /** `target` is an effect, its id or the item; without one, all concentration ends. */
    async endConcentration(target) {
      const ended = [];
      for (const effect of this.concentration.effects) {
        const meant = !target || [effect.id, effect.getFlag("dnd5e", "item.id")].includes(target.id ?? target);
        if (!meant || !permitted("preEndConcentration", this, effect)) continue;
        await effect.delete();
        Hooks.callAll("dnd5e.endConcentration", this, effect);
        ended.push(effect);
      }
      return ended;
    }

    getConcentrationDC(damage) {
      return Math.clamp(Math.floor(damage / 2), 10, isModern() ? 30 : Infinity);
    }

    async challengeConcentration({ dc = 10 } = {}) {
      return promptConcentration(this, { type: "concentration", dc });
    }
  };
