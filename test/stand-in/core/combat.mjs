// Combat and Combatant: turn order and initiative.
import { askedMode, modeOptions } from "./chat.mjs";
import { hide } from "./data-model.mjs";
import { Document, common } from "./document.mjs";
import { EmbeddedCollectionField } from "./embedded.mjs";
import * as f from "./fields.mjs";
import { expireEffects, runTurnEvents } from "./turn-events.mjs";
import { mergeObject, objectsEqual } from "./utils.mjs";

const initiative = () => new f.NumberField({ required: true });
const onlyChanges = (change, keys) =>
  Object.keys(change).every((key) => ["_id", "_stats"].includes(key) || keys.includes(key));

/** When the order is about to change, the client that changes it works out where the current combatant will be. */
function keepTurn(operation, change) {
  const combat = operation.parent;
  if (!combat.started || !combat.combatant || "combatTurn" in operation) return;
  const source = combat.toObject();
  const { turns } = combat.constructor.fromSource({ ...source, combatants: change(source.combatants) });
  const index = turns.findIndex(({ id }) => id === combat.combatant.id);
  if (index >= 0) return void (operation.combatTurn = index);

  const remains = (combatant) => turns.some(({ id }) => id === combatant.id);
  const before = combat.turns.slice(0, combat.turn).filter(remains).length;
  if (before < turns.length) operation.combatTurn = before;
  else if (!turns.length || game._quirks.removalStepsBack) operation.combatTurn = Math.max(before - 1, 0);
  else Object.assign(operation, { combatTurn: 0, _combatRound: combat.round + 1 });
}

export class CombatantGroup extends Document {
  static metadata = { name: "CombatantGroup", collection: "groups", label: "DOCUMENT.CombatantGroup" };

  static defineSchema() {
    return { ...super.defineSchema(), name: new f.StringField(), img: new f.FilePathField(), initiative: initiative() };
  }

  get members() {
    return new Set(this.parent.combatants.filter((combatant) => combatant._source.group === this.id));
  }
}

export class Combatant extends Document {
  static metadata = {
    name: "Combatant",
    collection: "combatants",
    label: "DOCUMENT.Combatant",
    permissions: {
      update: (user, combatant, change) =>
        combatant.testUserPermission(user, "OWNER") &&
        onlyChanges(change, ["initiative", "flags", "defeated", "system"]),
    },
  };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...common.typed(this, "base"),
      actorId: new f.DocumentIdField(),
      tokenId: new f.DocumentIdField(),
      sceneId: new f.DocumentIdField(),
      group: new f.DocumentIdField(),
      name: new f.StringField(),
      img: new f.FilePathField(),
      initiative: initiative(),
      hidden: new f.BooleanField(),
      defeated: new f.BooleanField(),
    };
  }

  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }
  get combat() {
    return this.parent;
  }
  get isDefeated() {
    return this.defeated || !!this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED);
  }
  get isNPC() {
    return !this.actor || !this.hasPlayerOwner;
  }
  get players() {
    return game.users.players.filter((user) => this.testUserPermission(user, "OWNER"));
  }
  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get visible() {
    return this.isOwner || !this.hidden;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }

  prepareDerivedData() {
    this.name ||= this.token?.name ?? this.actor?.name ?? "Unknown";
    this.img ||= this.token?.texture.src ?? this.actor?.img;
    this.group = this.parent?.groups.get(this._source.group) ?? null;
  }

  static async _preCreateOperation(documents, operation) {
    keepTurn(operation, (list) => [...list, ...documents.map((d) => d.toObject())]);
  }
  static async _preDeleteOperation(documents, operation) {
    keepTurn(operation, (list) => list.filter((c) => !operation.ids.includes(c._id)));
  }

  static async _preUpdateOperation(documents, operation) {
    keepTurn(operation, (list) =>
      list.map((c) =>
        mergeObject(
          c,
          operation.updates.find((u) => u._id === c._id),
          { performDeletions: true },
        ),
      ),
    );
  }

  getInitiativeRoll(formula = CONFIG.Combat.initiative.formula) {
    return Roll.create(formula, this.actor?.getRollData());
  }

  async rollInitiative(formula) {
    return this.update({ initiative: (await this.getInitiativeRoll(formula).evaluate()).total });
  }
}

export class Combat extends Document {
  static CONFIG_SETTING = "combatTrackerConfig";

  static metadata = {
    name: "Combat",
    collection: "combats",
    label: "DOCUMENT.Combat",
    permissions: { update: (user, combat, change) => onlyChanges(change, ["round", "turn"]) },
  };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...common.typed(this, "base"),
      scene: new f.ForeignDocumentField({ documentName: "Scene" }),
      active: new f.BooleanField(),
      round: new f.NumberField({ required: true, nullable: false, integer: true, min: 0, initial: 0 }),
      turn: new f.NumberField({ required: true, integer: true, min: 0 }),
      groups: new EmbeddedCollectionField(CombatantGroup),
      combatants: new EmbeddedCollectionField(Combatant),
    };
  }

  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  get nextCombatant() {
    return this.turns[((this.turn ?? -1) + 1) % this.turns.length];
  }
  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }
  get settings() {
    return game.settings.get("core", Combat.CONFIG_SETTING);
  }
  get started() {
    return this.round > 0;
  }
  get visible() {
    return true;
  }

  /** The order is kept until combatants change: an update of the combat alone does not sort it again. */
  prepareDerivedData() {
    if (!this.turns?.length && (this.combatants.size || !this.turns)) this.setupTurns();
  }

  setupTurns() {
    this.turns = this.combatants.contents.sort(this._sortCombatants);
    hide(this, { current: this._getCurrentState(), previous: this.previous ?? this._getCurrentState() });
    return this.turns;
  }
  _sortCombatants(a, b) {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || a.id.compare(b.id);
  }

  _getCurrentState(combatant = this.combatant) {
    return {
      round: this.round,
      turn: this.turn,
      combatantId: combatant?.id ?? null,
      tokenId: combatant?.tokenId ?? null,
    };
  }

  getCombatantsByToken(token) {
    return this.combatants.filter((c) => c.tokenId === (token.id ?? token));
  }

  getCombatantsByActor(actor) {
    return actor.isToken
      ? this.getCombatantsByToken(actor.token)
      : this.combatants.filter((c) => c.actorId === (actor.id ?? actor));
  }

  activate() {
    return Combat.updateDocuments(game.combats.combats.map((c) => ({ _id: c.id, active: c === this })));
  }

  // Initiative

  async rollInitiative(ids, { formula, messageOptions = {} } = {}) {
    const { rollMode, messageMode, ...extra } = messageOptions;
    const mode = askedMode(messageOptions);
    const updates = [];
    const messages = [];
    for (const combatant of [ids]
      .flat()
      .map((id) => this.combatants.get(id))
      .filter((c) => c?.isOwner)) {
      const roll = await combatant.getInitiativeRoll(formula).evaluate();
      updates.push({ _id: combatant.id, initiative: roll.total });
      messages.push(
        await roll.toMessage(
          mergeObject(
            {
              speaker: ChatMessage.getSpeaker({
                actor: combatant.actor,
                token: combatant.token,
                alias: combatant.name,
              }),
              flavor: `${combatant.name} rolls for Initiative!`,
              flags: { core: { initiativeRoll: true } },
            },
            extra,
          ),
          { ...modeOptions(mode || (combatant.hidden ? "gm" : undefined)), create: false },
        ),
      );
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    await ChatMessage.createDocuments(messages);
    return this;
  }

  rollAll(options) {
    return this.rollInitiative(
      this.combatants.filter((c) => c.initiative === null).map((c) => c.id),
      options,
    );
  }
  rollNPC(options) {
    return this.rollInitiative(
      this.combatants.filter((c) => c.isNPC && c.initiative === null).map((c) => c.id),
      options,
    );
  }
  async setInitiative(id, value) {
    await this.combatants.get(id, { strict: true }).update({ initiative: value });
  }
  async resetAll() {
    await this.updateEmbeddedDocuments(
      "Combatant",
      this.combatants.map((c) => ({ _id: c.id, initiative: null })),
    );
  }

  // Moving through turns

  getTimeDelta(fromRound, fromTurn, toRound, toTurn) {
    const rounds = Math.max(toRound, 1) - Math.max(fromRound, 1);
    return rounds * CONFIG.time.roundTime + (rounds * this.turns.length + toTurn - fromTurn) * CONFIG.time.turnTime;
  }

  /** The indices of the turns that are not skipped. */
  get _playableTurns() {
    return [...this.turns.keys()].filter((i) => !(this.settings.skipDefeated && this.turns[i].isDefeated));
  }

  async _moveTo(hook, round, turn, direction) {
    const data = { round, turn };
    const options = { direction, worldTime: { delta: this.getTimeDelta(this.round, this.turn, round, turn) } };
    Hooks.callAll(hook, this, data, options);
    await this.update(data, options);
    return this;
  }

  async startCombat() {
    const data = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, data);
    await this.update(data);
    return this;
  }

  async nextTurn() {
    const turn = this.started ? this._playableTurns.find((i) => i > (this.turn ?? -1)) : undefined;
    return turn === undefined ? this.nextRound() : this._moveTo("combatTurn", this.round, turn, 1);
  }

  async previousTurn() {
    const turn = this._playableTurns.findLast((i) => i < this.turn);
    return turn === undefined ? this.previousRound() : this._moveTo("combatTurn", this.round, turn, -1);
  }

  async nextRound() {
    return this._moveTo("combatRound", this.round + 1, this._playableTurns[0] ?? null, 1);
  }

  async previousRound() {
    if (!this.started) return this;
    return this._moveTo(
      "combatRound",
      this.round - 1,
      this.round > 1 ? (this._playableTurns.at(-1) ?? null) : null,
      -1,
    );
  }

  async endCombat() {
    await foundry.applications.api.DialogV2.confirm({
      window: { title: "COMBAT.EndTitle" },
      yes: { callback: () => this.delete() },
    });
    return this;
  }

  // Turn events

  /** Runs after the hooks of the combatants that changed, which therefore see the old order. */
  _afterOrderChange({ combatTurn, _combatRound, turnEvents }) {
    this.previous = this.current;
    if (typeof combatTurn === "number") this.updateSource({ turn: combatTurn, round: _combatRound ?? this.round });
    this.setupTurns();
    if (turnEvents !== false && this.previous.combatantId !== this.current.combatantId) this._manageTurnEvents();
    ui.combat.render();
  }

  _onUpdate(changes, options, userId) {
    super._onUpdate(changes, options, userId);
    this.previous = this.current;
    if ("combatants" in changes) this.setupTurns();
    this.current = this._getCurrentState();
    if (objectsEqual(this.previous, this.current)) return;
    for (const { actor } of this.combatants) actor?.effects.forEach((effect) => effect.updateDuration());
    if (options.turnEvents !== false) this._manageTurnEvents();
  }

  _onCreateDescendantDocuments(parent, collection, documents, ...rest) {
    super._onCreateDescendantDocuments(parent, collection, documents, ...rest);
    if (collection === "combatants" && game.user.isActiveGM) documents.forEach((combatant) => this._onEnter(combatant));
    this._afterOrderChange(rest.at(-2));
  }

  _onUpdateDescendantDocuments(...args) {
    super._onUpdateDescendantDocuments(...args);
    this._afterOrderChange(args.at(-2));
  }

  _onDeleteDescendantDocuments(parent, collection, documents, ...rest) {
    super._onDeleteDescendantDocuments(parent, collection, documents, ...rest);
    if (collection === "combatants" && game.user.isActiveGM) documents.forEach((combatant) => this._onExit(combatant));
    this._afterOrderChange(rest.at(-2));
  }

  _onDelete(options, userId) {
    super._onDelete(options, userId);
    expireEffects("combatEnd", this);
  }

  /** Nothing is heard. Tests read what would have been. */
  _playCombatSound(announcement) {
    (game._sounds ??= []).push(announcement);
  }

  _manageTurnEvents() {
    return runTurnEvents(this, this.previous, this.current);
  }

  async _onEnter() {}
  async _onExit() {}
  async _onEndTurn() {}
  async _onEndRound() {}
  async _onStartRound() {}
  async _onStartTurn() {}
}
