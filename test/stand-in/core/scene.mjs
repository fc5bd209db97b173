// Scene, its tokens, and the delta that gives an unlinked token an actor of its own.
import { GRID_TYPES, TOKEN_DISPOSITIONS, TOKEN_SHAPES } from "./constants.mjs";
import { DataModel, hide, overwriteSource } from "./data-model.mjs";
import { Document, common } from "./document.mjs";
import { EmbeddedCollectionField } from "./embedded.mjs";
import * as f from "./fields.mjs";
import { centerOn, offsetsOn, sizeOn } from "./footprint.mjs";
import { createGrid } from "./grid.mjs";
import { Level } from "./level.mjs";
import { AmbientLightDocument } from "./lights.mjs";
import { number, tokenSchema } from "./prototype-token.mjs";
import { is14 } from "./release.mjs";
import { deepClone, getProperty, mergeObject, objectsEqual } from "./utils.mjs";
import { WallDocument, collisions } from "./walls.mjs";

/** Differences from the base actor. A changed item or effect is stored whole, a removed one as a tombstone. */
export class ActorDelta extends DataModel {
  static defineSchema() {
    const text = () => new f.StringField({ nullable: true, blank: false, initial: null });
    const list = () => new f.ArrayField(new f.ObjectField());
    return {
      name: text(),
      img: text(),
      system: new f.ObjectField(),
      flags: new f.ObjectField(),
      ownership: new f.ObjectField(),
      items: list(),
      effects: list(),
    };
  }

  /** Built on first use. */
  get syntheticActor() {
    const token = this.parent;
    if (!token.baseActor) return null;
    if (!token._syntheticActor) {
      game._tokenActorsBuilt++;
      token._syntheticActor = new Actor.implementation(this._applied(), { parent: token, strict: false });
    }
    return token._syntheticActor;
  }

  _applied() {
    const { items, effects, name, img, ...rest } = deepClone(this._source);
    const source = mergeObject(this.parent.baseActor.toObject(), {
      ...rest,
      ...(name && { name }),
      ...(img && { img }),
    });
    for (const [key, changed] of Object.entries({ items, effects })) {
      const byId = new Map(source[key].map((data) => [data._id, data]));
      // dnd5e's summons give only what differs from the base actor's item.
      const isPartial = (data) => key === "items" && !data.type && byId.has(data._id);
      for (const data of changed) byId.set(data._id, isPartial(data) ? mergeObject(byId.get(data._id), data) : data);
      source[key] = [...byId.values()].filter((data) => !data._tombstone);
    }
    return source;
  }

  /** Bring the synthetic actor up to date after the base actor or the delta changed. */
  _rebuild() {
    if (!this.parent.baseActor) this.parent._syntheticActor = null;
    const actor = this.parent._syntheticActor;
    if (!actor) return;
    overwriteSource(actor._source, actor.constructor.cleanData(this._applied()));
    actor.reset();
  }

  /** Store a change that was just made to the synthetic actor or to one of its children. */
  _record(child, change) {
    if (!child)
      this.schema._merge(
        this._source,
        Object.fromEntries(
          Object.entries(deepClone(change)).filter(
            ([key]) => this.schema.has(key) && !Array.isArray(this._source[key]),
          ),
        ),
      );
    const children = child
      ? [child]
      : ["items", "effects"].flatMap((key) => (change[key] ? this.syntheticActor[key].contents : []));
    for (const { id, collection, collectionName: key, _source } of children) {
      const inherited = this.parent.baseActor[key].get(id)?._source;
      this._source[key].findSplice((data) => data._id === id);
      if (!collection.has(id)) inherited && this._source[key].push({ _id: id, _tombstone: true });
      else if (!objectsEqual(_source, inherited)) this._source[key].push(deepClone(_source));
    }
    this.reset();
  }

  updateSource(changes, options) {
    const diff = super.updateSource(changes, options);
    this._rebuild();
    return diff;
  }
}

export class TokenDocument extends Document {
  static metadata = {
    name: "Token",
    collection: "tokens",
    label: "DOCUMENT.Token",
    permissions: { create: (user) => user.can("TOKEN_CREATE"), delete: (user) => user.can("TOKEN_DELETE") },
  };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...tokenSchema(),
      actorId: new f.DocumentIdField(),
      delta: new f.EmbeddedDataField(ActorDelta),
      x: number(0),
      y: number(0),
      elevation: number(0),
      ...(is14() && { level: new f.DocumentIdField() }),
      shape: number(TOKEN_SHAPES.RECTANGLE_1),
      hidden: new f.BooleanField(),
    };
  }

  static async createCombatants(tokens, { combat = game.combat } = {}) {
    combat ??= await Combat.create({ scene: canvas.scene.id, active: true });
    return combat.createEmbeddedDocuments(
      "Combatant",
      tokens
        .filter((t) => !combat.getCombatantsByToken(t).length)
        .map((t) => ({
          tokenId: t.id,
          sceneId: t.parent.id,
          actorId: t.actorId,
          hidden: t.hidden,
        })),
    );
  }

  _configure(options) {
    super._configure(options);
    hide(this, { _object: null, _syntheticActor: null });
  }

  get actor() {
    return this.actorLink ? this.baseActor : this.delta.syntheticActor;
  }
  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }
  get combatant() {
    return game.combat?.getCombatantsByToken(this)[0] ?? null;
  }
  get inCombat() {
    return !!this.combatant;
  }
  get isLinked() {
    return this.actorLink;
  }
  get isSecret() {
    return this.disposition === TOKEN_DISPOSITIONS.SECRET && !this.testUserPermission(game.user, "OBSERVER");
  }
  get object() {
    return this.parent?.isView ? (this._object ??= new CONFIG.Token.objectClass(this)) : null;
  }
  get rendered() {
    return !!this.object;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER;
  }
  hasStatusEffect(statusId) {
    return this.actor?.statuses.has(statusId) ?? false;
  }

  _placed(data = {}) {
    const { x = this.x, y = this.y, elevation = this.elevation } = data;
    const { width = this.width, height = this.height, depth = this.depth, shape = this.shape } = data;
    return { x, y, elevation, width, height, depth, shape };
  }

  getSize(data) {
    return sizeOn(this.parent.grid, this._placed(data));
  }

  getCenterPoint(data) {
    const token = this._placed(data);
    return { ...centerOn(this.parent.grid, token), elevation: token.elevation };
  }

  /** In Foundry 14 the spaces have a layer `k`, and those that a wall cuts off from the token's centre are left out. */
  getOccupiedGridSpaceOffsets(data) {
    const [token, { grid }] = [this._placed(data), this.parent];
    const offsets = offsetsOn(grid, token);
    if (!is14()) return offsets;
    const center = centerOn(grid, token);
    const level = this.parent.levels.get(this.level);
    const lowest = Math.floor(token.elevation / grid.distance);
    return offsets
      .filter(
        (offset) =>
          offsets.length === 1 || !collisions(this.parent, center, grid.getCenterPoint(offset), "move", level).length,
      )
      .flatMap((offset) =>
        Array.from({ length: Math.ceil(token.depth) || 1 }, (_, k) => ({ ...offset, k: lowest + k })),
      );
  }

  getBarAttribute(barName, { alternative } = {}) {
    const attribute = alternative || this[barName]?.attribute;
    const data = getProperty(this.actor?.system, attribute);
    if (Number.isNumeric(data)) return { type: "value", attribute, value: Number(data), editable: true };
    return data?.max === undefined
      ? null
      : { type: "bar", attribute, value: data.value, max: data.max, editable: true };
  }

  updateSource(changes, options) {
    const diff = super.updateSource(changes, options);
    if (diff.actorId && !options?.dryRun) this._syntheticActor = null;
    if (diff.delta && !options?.dryRun) this.delta._rebuild();
    return diff;
  }

  static async _onDeleteOperation(tokens, operation, user) {
    for (const token of tokens) {
      token._object?.release();
      if (canvas.hud.token.document === token) canvas.hud.token.close();
      for (const { targets } of game.users) targets.delete(token._object);
    }
    // A player may neither delete a combatant nor give it another token.
    const inCharge = user.isGM ? user.isSelf : game.user.isActiveGM;
    for (const combat of inCharge ? game.combats : []) {
      const successor = ({ tokenId }) => fromUuidSync(operation.replacements?.[tokenId]);
      const [lost, replaced] = tokens
        .flatMap((token) => combat.getCombatantsByToken(token))
        .partition((combatant) => combatant.tokenId in (operation.replacements ?? {}));
      const updates = replaced.map((combatant) => ({ _id: combatant.id, tokenId: successor(combatant).id }));
      if (updates.length) await combat.updateEmbeddedDocuments("Combatant", updates);
      if (lost.length)
        await combat.deleteEmbeddedDocuments(
          "Combatant",
          lost.map(({ id }) => id),
        );
    }
  }
}

export class Scene extends Document {
  static metadata = { name: "Scene", collection: "scenes", label: "DOCUMENT.Scene" };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...common.owned(),
      name: common.name(),
      active: new f.BooleanField(),
      width: number(4000),
      height: number(3000),
      grid: new f.SchemaField({
        type: new f.NumberField({ initial: GRID_TYPES.SQUARE, choices: Object.values(GRID_TYPES) }),
        size: number(100),
        distance: number(() => game.system.grid.distance),
        units: new f.StringField({ initial: () => game.system.grid.units }),
      }),
      environment: new f.SchemaField({
        darknessLevel: new f.AlphaField({ initial: 0 }),
        darknessLock: new f.BooleanField(),
        globalLight: new f.SchemaField({
          enabled: new f.BooleanField(),
          alpha: new f.AlphaField({ initial: 0.5 }),
          bright: new f.BooleanField(),
          color: new f.ColorField(),
          luminosity: number(0),
          darkness: new f.SchemaField({ min: new f.AlphaField({ initial: 0 }), max: new f.AlphaField() }),
        }),
      }),
      tokenVision: new f.BooleanField({ initial: true }),
      tokens: new EmbeddedCollectionField(TokenDocument),
      walls: new EmbeddedCollectionField(WallDocument),
      lights: new EmbeddedCollectionField(AmbientLightDocument),
      ...(is14() && { levels: new EmbeddedCollectionField(Level) }),
    };
  }

  get isView() {
    return canvas.scene === this;
  }

  prepareBaseData() {
    this.grid = createGrid({ ...this._source.grid, diagonals: game.settings.get("core", "gridDiagonals") });
  }

  async view({ level } = {}) {
    canvas.scene = this;
    canvas._levelId = level;
    Hooks.callAll("canvasReady", canvas);
    ui.combat.render();
    return this;
  }

  async activate() {
    await Scene.updateDocuments(game.scenes.map((scene) => ({ _id: scene.id, active: scene === this })));
    return this;
  }

  _afterCommit(child, change) {
    if (!game.scenes.has(this.id)) canvas.scene = this.isView ? null : canvas.scene;
    else if (!child && change.active) this.view();
  }
}
