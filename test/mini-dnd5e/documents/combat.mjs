import { recoverItemUses } from "../actor/rests.mjs";
import { rollMessage } from "../chat/roll-data.mjs";
import { merge, permitted, setting } from "../helpers.mjs";
import { SIX } from "../version.mjs";

export class Combat5e extends Combat {
  expandedGroups = new Set();

  async startCombat() {
    await super.startCombat();
    this._recoverUses({ encounter: true });
    return this;
  }

  async rollInitiative(ids, options = {}) {
    if (SIX) options = merge({ messageOptions: rollMessage("initiative") }, options);
    const all = (SIX ? ids : [ids].flat()).map((id) => this.combatants.get(id));
    const shared = SIX && setting("initiativeGroupRoll");
    const leaderOf = (combatant) =>
      shared && combatant.likeness ? all.find(({ likeness }) => likeness === combatant.likeness) : combatant;
    const [followers, leaders] = all.partition((combatant) => leaderOf(combatant) === combatant);
    await super.rollInitiative(
      leaders.map(({ id }) => id),
      options,
    );
    const copies = followers.map((combatant) => ({ _id: combatant.id, initiative: leaderOf(combatant).initiative }));
    if (copies.length) await this.updateEmbeddedDocuments("Combatant", copies, { turnEvents: false });
    for (const combatant of all) await this._recoverUses({ initiative: combatant });
    return this;
  }

  /** Ties go by the name of the base actor, then by the combatant's own. */
  _sortCombatants(a, b) {
    if (a.initiative !== b.initiative) return super._sortCombatants(a, b);
    const key = ({ token }) => `${token?.baseActor?.name ?? ""}.${token?.baseActor?.id ?? ""}`;
    return key(a).localeCompare(key(b)) || (a.token?.baseActor ? a.name.localeCompare(b.name) : 0);
  }

  async _onStartRound(...args) {
    await super._onStartRound(...args);
    this._recoverUses({ round: true });
  }

  async _onStartTurn(combatant, ...args) {
    await super._onStartTurn(combatant, ...args);
    this._recoverUses({ turn: true, turnStart: combatant });
  }

  async _onEndTurn(combatant, ...args) {
    await super._onEndTurn(combatant, ...args);
    this._recoverUses({ turnEnd: combatant });
  }

  /** Each period is for everyone (true) or for one combatant. Nobody awaits this at a turn's edge. */
  async _recoverUses(due) {
    for (const combatant of this.combatants) {
      const periods = Object.keys(due).filter((period) => [true, combatant].includes(due[period]));
      if (periods.length && !combatant.isDefeated) await combatant.recoverCombatUses(periods);
    }
  }

  createGroups() {
    const groups = new Map();
    for (const combatant of SIX && !setting("initiativeGroupCombatants") ? [] : this.combatants) {
      const key = combatant.getGroupingKey();
      if (key === null) continue;
      groups.set(key, {
        combatants: [...(groups.get(key)?.combatants ?? []), combatant],
        expanded: this.expandedGroups.has(key),
      });
    }
    return new Map([...groups].filter(([, { combatants }]) => combatants.length > 1));
  }
}

export class Combatant5e extends Combatant {
  /** Equal for unlinked tokens of one actor and one side. */
  get likeness() {
    const { token } = this;
    return token?.baseActor && !token.actorLink ? `${token.disposition}:${token.baseActor.id}` : null;
  }

  getGroupingKey() {
    if (this.group) return this.group.id;
    return this.likeness && this.initiative !== null ? `${Math.floor(this.initiative)}:${this.likeness}` : null;
  }

  getInitiativeRoll(formula = "1d20") {
    return this.actor?.getInitiativeRoll() ?? new CONFIG.Dice.D20Roll(formula);
  }

  async recoverCombatUses(periods) {
    if (!permitted("preCombatRecovery", this, periods)) return;
    const { actor } = this;
    const results = { actor: {}, delete: [], item: actor ? await recoverItemUses(actor, periods) : [], rolls: [] };
    await actor?.system.recoverCombatUses?.(periods, results);
    if (!permitted("combatRecovery", this, periods, results)) return;
    const changes = Object.entries(results.actor).filter(
      ([path, value]) => foundry.utils.getProperty(actor, path) !== value,
    );
    if (changes.length) await actor.update(results.actor);
    if (results.item.length) await actor.updateEmbeddedDocuments("Item", results.item);
    const message = actor && (await this.#postTurnMessage(periods, changes.length + results.item.length > 0));
    Hooks.callAll("dnd5e.postCombatRecovery", this, periods, message);
  }

  #postTurnMessage(periods, create) {
    const data = {
      type: "turn",
      content: "Uses have come back.",
      speaker: ChatMessage.getSpeaker({ actor: this.actor, token: this.token }),
      system: { origin: { combat: this.parent.id, combatant: this.id }, trigger: periods },
      whisper: game.users.filter((user) => this.actor.testUserPermission(user, "OWNER")).map(({ id }) => id),
    };
    const config = { create, data };
    Hooks.callAll("dnd5e.preCreateCombatMessage", this, config);
    return config.create ? ChatMessage.implementation.create(config.data) : undefined;
  }
}
