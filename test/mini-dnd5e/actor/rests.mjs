// Rests and hit dice.
import { BaseRestDialog } from "../apps/rest-dialogs.mjs";
import { rollMessage } from "../chat/roll-data.mjs";
import { passTime } from "../data/group.mjs";
import { isModern, merge, permitted, permittedTwice, restsRenewDays, setting } from "../helpers.mjs";
import { SIX } from "../version.mjs";

export async function recoverItemUses(actor, periods) {
  const found = [];
  for (const item of actor.items) {
    const { updates } = await item.system.recoverUses(periods);
    if (!foundry.utils.isEmpty(updates)) found.push({ _id: item.id, ...updates });
  }
  return found;
}

/** The largest dice come back first. */
function recoverHitDice({ system }, { fraction = isModern() ? 1 : 0.5, maxHitDice }, result) {
  const { hd } = system.attributes;
  let left = Math.min(hd.spent, maxHitDice ?? Math.max(1, Math.floor(hd.max * fraction)));
  result.deltas.hitDice += left;
  if (system.isNPC) result.updateData["system.attributes.hd.spent"] = hd.spent - left;
  const faces = (item) => Number(item.system.hd.denomination.slice(1));
  for (const item of [...(hd.classes ?? [])].sort((a, b) => faces(b) - faces(a))) {
    const back = Math.min(left, item.system.hd.spent);
    if (back) result.updateItems.push({ _id: item.id, "system.hd.spent": item.system.hd.spent - back });
    left -= back;
  }
}

function recoverHitPoints({ system }, config, { deltas, updateData }) {
  const { hp } = system.attributes;
  const value = (updateData["system.attributes.hp.value"] = config.recoverTempMax ? hp.max : hp.effectiveMax);
  if (config.recoverTempMax) updateData["system.attributes.hp.tempmax"] = 0;
  if (config.recoverTemp) updateData["system.attributes.hp.temp"] = 0;
  deltas.hitPoints += Math.max(0, value - hp.value);
}

async function recover(actor, config, result) {
  const type = CONFIG.DND5E.restTypes[config.type];
  const { resources, spells } = actor.system;
  if (type.recoverHitDice) recoverHitDice(actor, config, result);
  if (type.recoverHitPoints) recoverHitPoints(actor, config, result);

  const short = config.recoverShortRestResources ?? config.type === "short";
  const long = config.recoverLongRestResources ?? config.type === "long";
  for (const [key, { sr, lr, max }] of Object.entries(resources)) {
    if (!(short && sr) && !(long && lr)) continue;
    Object.assign(
      result.updateData,
      actor.system.isNPC ? { [`system.resources.${key}.spent`]: 0 } : { [`system.resources.${key}.value`]: max },
    );
  }
  for (const [key, slot] of Object.entries(spells)) {
    if (type.recoverSpellSlotTypes?.has(slot.type)) result.updateData[`system.spells.${key}.value`] = slot.max;
  }
  const daily = (config.newDay || config.recoverDailyUses) && restsRenewDays() ? ["day", "dawn", "dusk"] : [];
  const periods = [
    ...(type.recoverPeriods ?? []),
    ...daily,
    config.recoverShortRestUses && "sr",
    config.recoverLongRestUses && "lr",
  ];
  result.updateItems.push(...(await recoverItemUses(actor, periods)));

  if (config.exhaustionDelta && !["malnourished", "dehydrated"].some((key) => result.clone.hasConditionEffect(key))) {
    const level = Math.max(0, result.clone.system.attributes.exhaustion + config.exhaustionDelta);
    merge(result.updateData, { "system.attributes.exhaustion": level });
  }
}

function postResult(actor, config, { dhd, dhp }) {
  const { chat, label } = CONFIG.DND5E.restTypes[config.type];
  const key = typeof chat === "string" ? chat : `DND5E.REST.${config.type === "long" ? "Long" : "Short"}.Result`;
  const dice = config.type === "short" ? -dhd : dhd;
  const data = {
    type: "rest",
    flavor: `${label} (${config.duration > 60 ? `${config.duration / 60} hours` : `${config.duration} minutes`})`,
    content: game.i18n.format(key, {
      name: foundry.utils.escapeHTML(actor.name),
      dice: `${dice} hit dice`,
      health: `${dhp} hit points`,
    }),
    speaker: ChatMessage.getSpeaker({ actor, alias: actor.name }),
    system: { type: config.type },
    flags: config.request ? { dnd5e: { requestResult: { actorUuid: actor.uuid, requestId: config.request.id } } } : {},
  };
  return ChatMessage.implementation.create(CONFIG.Dice.BasicRoll.withMode(data));
}

export const Rests = (Base) =>
  class extends Base {
    shortRest(config) {
      return this.initiateRest({ ...config, type: "short" });
    }

    longRest(config) {
      return this.initiateRest({ ...config, type: "long" });
    }

    async rollClassHitPoints(item) {
      const config = { formula: `1${item.system.hd.denomination}`, data: item.getRollData() };
      const kind = SIX ? { type: "hitPoints" } : { "flags.dnd5e.roll": { type: "hitPoints" } };
      const message = { speaker: ChatMessage.getSpeaker({ actor: this }), ...kind };
      Hooks.callAll("dnd5e.preRollClassHitPoints", this, item, config, message);
      const roll = await new Roll(config.formula, config.data).evaluate();
      Hooks.callAll("dnd5e.rollClassHitPoints", this, roll);
      await roll.toMessage(message);
      return roll;
    }

    async initiateRest(wanted = {}) {
      if (!game.user.isGM && !setting("allowRests") && !wanted.request)
        return void ui.notifications.warn("Only the GM can start a rest.");
      const clone = this.clone();
      const {
        chat,
        duration,
        newDay,
        advanceTime,
        autoHD,
        dialogClass = BaseRestDialog,
        ...type
      } = CONFIG.DND5E.restTypes[wanted.type];
      const config = {
        ...{ dialog: true, dialogClass, chat: chat !== false, duration: duration[setting("restVariant")] },
        ...{ newDay: !!newDay, advanceTime: !!advanceTime, autoHD: !!autoHD, autoHDThreshold: 3 },
        ...{
          recoverTemp: type.recoverTemp,
          recoverTempMax: type.recoverTempMax,
          exhaustionDelta: type.exhaustionDelta,
        },
        ...wanted,
      };
      if (!permitted(`pre${config.type.capitalize()}Rest`, this, config)) return;
      if (config.dialog && !(await config.dialogClass.configure(this, config).catch(() => false))) return;
      if (!permitted(`${config.type}Rest`, this, config)) return;
      if (this.system.isGroup) return this.system.rest(config);
      if (config.autoHD) await this.autoSpendHitDice({ threshold: config.autoHDThreshold });
      return this._rest(config, { clone });
    }

    async _rest(config, { clone = this.clone() } = {}) {
      const change = (key) => this.system.attributes[key].value - clone.system.attributes[key].value;
      const result = {
        ...{
          type: config.type,
          clone,
          longRest: config.type === "long",
          newDay: !!config.newDay,
          request: config.request,
        },
        ...{
          deltas: { hitDice: change("hd"), hitPoints: change("hp") },
          rolls: [],
          updateData: {},
          updateItems: [],
          deleteItems: [],
        },
      };
      await recover(this, config, result);
      Object.assign(result, { dhd: result.deltas.hitDice, dhp: result.deltas.hitPoints });
      if (!permitted("preRestCompleted", this, result, config)) return result;
      await this.update(result.updateData, { isRest: true });
      await this.deleteEmbeddedDocuments("Item", result.deleteItems, { isRest: true });
      await this.updateEmbeddedDocuments("Item", result.updateItems, { isRest: true });
      const { expiryEvents = [] } = CONFIG.DND5E.restTypes[config.type];
      const expired = this.effects.filter(({ duration }) => expiryEvents.includes(duration.expiry)).map(({ id }) => id);
      await this.deleteEmbeddedDocuments("ActiveEffect", expired, { isRest: true });
      await passTime(config);
      if (config.chat) result.message = await postResult(this, config, result);
      Hooks.callAll("dnd5e.restCompleted", this, result, config);
      return result;
    }

    async autoSpendHitDice({ threshold = 3 } = {}) {
      let count = 0;
      while (this.system.attributes.hp.damage >= threshold && (await this.rollHitDie())) count++;
      return count;
    }

    async rollHitDie(config = {}, dialog = {}, message = {}) {
      const { hd } = this.system.attributes;
      const source = [...(hd.classes ?? [])].find(
        ({ system }) => system.hd.value && [system.hd.denomination, undefined].includes(config.denomination),
      );
      if (this.system.isNPC ? !hd.value : !source) {
        if (config.denomination) ui.notifications.error(`${this.name} has no such hit die left.`);
        return null;
      }
      const denomination = source?.system.hd.denomination ?? `d${hd.denomination}`;
      const roll = {
        parts: [`max(${isModern() ? 1 : 0}, 1${denomination} + @abilities.con.mod)`],
        data: this.getRollData(),
      };
      const process = {
        ...config,
        denomination,
        hookNames: [...(config.hookNames ?? []), "hitDie"],
        rolls: [roll],
        subject: this,
      };
      const data = { ...rollMessage("hitDie"), flavor: "Hit Die", speaker: ChatMessage.getSpeaker({ actor: this }) };
      const rolls = await CONFIG.Dice.BasicRoll.build(
        process,
        { configure: false, ...dialog },
        merge({ data }, message),
      );
      if (!rolls.length) return null;

      const { hp } = this.system.attributes;
      const { amount } = this.calculateDamage([{ type: "healing", value: rolls[0].total }], { invertHealing: false });
      const updates = {
        actor: { "system.attributes.hp.value": Math.min(hp.effectiveMax, hp.value + amount) },
        class: {},
      };
      if (source) updates.class["system.hd.spent"] = source.system.hd.spent + 1;
      else updates.actor["system.attributes.hd.spent"] = hd.spent + 1;
      if (!permittedTwice("rollHitDie", rolls, { subject: this, updates })) return rolls;
      await this.update(updates.actor);
      await source?.update(updates.class);
      Hooks.callAll("dnd5e.postRollHitDie", rolls, { subject: this });
      return rolls;
    }
  };
