// Actor and Item.
import { ActiveEffect } from "./active-effect.mjs";
import { DEFAULT_TOKEN } from "./constants.mjs";
import { deprecatedIn14 } from "./deprecations.mjs";
import { Document, common } from "./document.mjs";
import { EmbeddedCollectionField } from "./embedded.mjs";
import * as f from "./fields.mjs";
import { PrototypeToken } from "./prototype-token.mjs";
import { is14 } from "./release.mjs";
import { expandObject, getProperty, mergeObject } from "./utils.mjs";

const sharedSchema = (cls) => ({
  name: common.name(),
  ...common.typed(cls),
  ...common.owned(),
  img: new f.FilePathField({ initial: (data) => cls.implementation.getDefaultArtwork(data).img }),
  effects: new EmbeddedCollectionField(ActiveEffect),
});

export class Item extends Document {
  static metadata = {
    name: "Item",
    collection: "items",
    label: "DOCUMENT.Item",
    permissions: { create: "ITEM_CREATE" },
  };
  static DEFAULT_ICON = "icons/svg/item-bag.svg";

  static defineSchema() {
    return { ...super.defineSchema(), ...sharedSchema(this) };
  }
  static getDefaultArtwork() {
    return { img: this.DEFAULT_ICON };
  }

  get actor() {
    return this.parent instanceof Actor ? this.parent : null;
  }
  get isOwned() {
    return this.isEmbedded;
  }
  get transferredEffects() {
    return this.effects.filter((effect) => effect.transfer);
  }

  getRollData() {
    return this.system;
  }
}

export class Actor extends Document {
  static metadata = {
    name: "Actor",
    collection: "actors",
    label: "DOCUMENT.Actor",
    permissions: { create: "ACTOR_CREATE" },
  };
  static DEFAULT_ICON = DEFAULT_TOKEN;

  static defineSchema() {
    return {
      ...super.defineSchema(),
      items: new EmbeddedCollectionField(Item),
      ...sharedSchema(this),
      prototypeToken: new f.EmbeddedDataField(PrototypeToken),
    };
  }

  static getDefaultArtwork() {
    return { img: this.DEFAULT_ICON, texture: { src: this.DEFAULT_ICON } };
  }

  _initializeSource(data, options) {
    const source = super._initializeSource(data, options);
    source.prototypeToken.name ||= source.name;
    return source;
  }

  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }
  get temporaryEffects() {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }
  get inCombat() {
    return !!game.combat?.getCombatantsByActor(this).length;
  }
  get isToken() {
    return !!this.token;
  }
  get itemTypes() {
    return this.items.documentsByType;
  }
  get token() {
    return this.parent?.documentName === "Token" ? this.parent : null;
  }

  getRollData() {
    return this.system;
  }
  getUserLevel(user = game.user) {
    return this.pack ? super.getUserLevel(user) : (this.ownership[user.id] ?? this.ownership.default);
  }

  _initialize() {
    Object.assign(this, { overrides: {}, statuses: new Set() });
    super._initialize();
  }

  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects(is14() ? "initial" : undefined);
  }

  prepareData() {
    super.prepareData();
    if (is14()) this.applyActiveEffects("final");
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.transferredEffects;
  }

  _applyPhase(effects, phase) {
    const changes = effects
      .flatMap((effect) => effect.system.changes.map((change) => ({ ...change, effect })))
      .filter((change) => change.key && change.phase === phase)
      .sort((a, b) => a.priority - b.priority);
    const { implementation } = ActiveEffect;
    implementation._shimChanges(changes);
    const options = { replacementData: changes.length && this.getRollData() };
    const applied = changes.map((change) => implementation.applyChange(this, change, options));
    this.overrides = mergeObject(phase === "initial" ? {} : this.overrides, Object.assign({}, ...applied));
  }

  applyActiveEffects(phase) {
    const effects = this.appliedEffects;
    if (phase !== "final") this.statuses = new Set(effects.flatMap((effect) => [...effect.statuses]));
    if (!phase) deprecatedIn14("Actor#applyActiveEffects without a phase");
    if (is14()) return this._applyPhase(effects, phase ?? "initial");
    const changes = effects.flatMap((effect) =>
      effect.changes.map((c) => ({ ...c, effect, priority: c.priority ?? c.mode * 10 })),
    );
    changes.sort((a, b) => a.priority - b.priority);
    const applied = changes.filter((change) => change.key).map((change) => change.effect.apply(this, change));
    this.overrides = expandObject(Object.assign({}, ...applied));
  }

  async toggleStatusEffect(statusId, { active, overlay = false } = {}) {
    const status = CONFIG.statusEffects.find((s) => s.id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to Actor#toggleStatusEffect`);
    const existing = this.effects.filter((e) =>
      status._id ? e.id === status._id : e.statuses.equals(new Set([statusId])),
    );
    if (existing.length) {
      if (!active)
        await this.deleteEmbeddedDocuments(
          "ActiveEffect",
          existing.map((effect) => effect.id),
        );
      return !!active;
    }
    if (active === false) return undefined;
    const effect = await ActiveEffect.implementation.fromStatusEffect(statusId);
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return ActiveEffect.create(effect, { parent: this, keepId: true });
  }

  getDependentTokens({ scenes = game.scenes.contents, linked = false } = {}) {
    if (this.isToken) return [this.token];
    return [scenes]
      .flat()
      .flatMap((scene) => scene.tokens.filter((t) => t.actorId === this.id && (t.actorLink || !linked)));
  }

  getActiveTokens(linked = false, document = false) {
    const tokens = canvas.scene ? this.getDependentTokens({ scenes: canvas.scene, linked }) : [];
    return tokens.filter((token) => token.parent === canvas.scene).map((token) => (document ? token : token.object));
  }

  async getTokenDocument(data = {}, options = {}) {
    const source = foundry.utils.mergeObject({ ...this.prototypeToken.toObject(), actorId: this.id }, data);
    return new TokenDocument.implementation(source, options);
  }

  async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
    const target = getProperty(this.system, attribute);
    const next = isDelta ? (isBar ? target.value : target) + value : value;
    const updates = isBar
      ? { [`system.${attribute}.value`]: Math.clamp(next, 0, target.max) }
      : { [`system.${attribute}`]: next };
    return Hooks.call("modifyTokenAttribute", { attribute, value, isDelta, isBar }, updates, this)
      ? this.update(updates)
      : this;
  }

  async rollInitiative({ createCombatants = false, rerollInitiative = false, initiativeOptions } = {}) {
    let { combat } = game;
    if (!combat && game.user.isGM && canvas.scene)
      combat = await Combat.create({ scene: canvas.scene.id, active: true });
    if (!combat) return ui.notifications.warn("COMBAT.NoneActive") ?? null;
    if (createCombatants) await TokenDocument.createCombatants(this.getActiveTokens(false, true), { combat });
    const due = combat.getCombatantsByActor(this).filter((c) => rerollInitiative || c.initiative === null);
    return combat.rollInitiative(
      due.map((combatant) => combatant.id),
      initiativeOptions,
    );
  }

  _afterCommit(child, change) {
    if (this.isToken) this.token.delta._record(child, change);
    else for (const token of this.getDependentTokens()) token.delta?._rebuild();
    if (canvas.hud.token.actor === this) canvas.hud.token.render();
  }
}
