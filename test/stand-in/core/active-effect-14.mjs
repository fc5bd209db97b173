// ActiveEffect as Foundry 14 has it: typed changes in `system`, applied in phases, and durations that expire.
import { ActiveEffect as Effect13, castLike } from "./active-effect.mjs";
import { ACTIVE_EFFECT_MODES } from "./constants.mjs";
import { TypeDataModel } from "./data-model.mjs";
import { deprecatedIn14, shim } from "./deprecations.mjs";
import * as f from "./fields.mjs";
import { track } from "./pending.mjs";
import { getProperty, isPlainObject, setProperty } from "./utils.mjs";

export const CHANGE_TYPES = {
  custom: 0,
  multiply: 10,
  add: 20,
  subtract: 20,
  downgrade: 30,
  upgrade: 40,
  override: 50,
};
export const SHOW_ICON = { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 };

const SECONDS = { years: 31536000, months: 2592000, days: 86400, hours: 3600, minutes: 60, seconds: 1 };
const MODE_TYPES = Object.keys(ACTIVE_EFFECT_MODES).map((name) => name.toLowerCase());
const START_KEYS = { startTime: "time", startRound: "round", startTurn: "turn", combat: "combat" };
const OLD_UNITS = ["seconds", "rounds", "turns"];

export class ActiveEffectTypeDataModel extends TypeDataModel {
  static defineSchema() {
    const text = (initial) => new f.StringField({ required: true, initial });
    const value = new f.AnyField({ required: true, initial: "" });
    const change = { key: text(""), type: text("add"), value, phase: text("initial"), priority: new f.NumberField() };
    return { changes: new f.ArrayField(new f.SchemaField(change)) };
  }
}

function migrateChange({ mode, ...change }) {
  if (typeof mode !== "number") return change;
  const value = typeof change.value === "string" ? f.parseJSON(change.value) : change.value;
  return { ...change, type: MODE_TYPES[mode] ?? `custom.${mode}`, value };
}

function migrateDuration(source, duration) {
  for (const [old, key] of Object.entries(START_KEYS))
    if ((duration[old] ?? null) !== null) (source.start ??= {})[key] ??= duration[old];
  const units = OLD_UNITS.find((name) => typeof duration[name] === "number");
  if (units && duration.value === undefined) Object.assign(duration, { value: duration[units], units });
  for (const old of [...Object.keys(START_KEYS), ...OLD_UNITS]) delete duration[old];
  if (typeof duration.value === "number" && duration.expiry === undefined && !("expired" in duration))
    duration.expiry = "turnStart";
}

/** Marks or deletes the effects whose time is up. Only the active GM writes. */
class ActiveEffectRegistry {
  refresh = track(async (event, context = {}) => {
    const unlinked = game.scenes.contents.flatMap((scene) => scene.tokens.map((token) => token._syntheticActor));
    const fighting = context.combat?.combatants.map((combatant) => combatant.actor) ?? [];
    const effects = [...new Set(context.actors ?? [...game.actors, ...unlinked, ...fighting])]
      .flatMap((actor) => [...(actor?.allApplicableEffects() ?? [])])
      .filter((effect) => effect.isExpiryTrackable);
    for (const effect of effects) {
      const { remaining } = effect.updateDuration(context);
      const over = (remaining <= 0 || remaining === Infinity) && effect.isExpiryEvent(event, context);
      if (!over || !game.user.isActiveGM || !effect.collection.has(effect.id)) continue;
      if (CONFIG.ActiveEffect.expiryAction === "delete") await effect.delete();
      else if (CONFIG.ActiveEffect.expiryAction) await effect.update({ "duration.expired": true });
    }
  });
}

export class ActiveEffect extends Effect13 {
  static registry = new ActiveEffectRegistry();
  static _defaultTypeModel = ActiveEffectTypeDataModel;

  static defineSchema() {
    const { changes, ...schema } = super.defineSchema();
    const count = (options) => new f.NumberField({ required: true, ...options });
    const start = {
      combat: new f.ForeignDocumentField({ documentName: "Combat" }),
      combatant: new f.DocumentIdField(),
      initiative: count(),
      round: count(),
      turn: count(),
      time: count({ nullable: false, initial: 0 }),
    };
    return {
      ...schema,
      start: new f.SchemaField(start, { nullable: true, initial: null }),
      duration: new f.SchemaField({
        value: count({ integer: true, min: 0 }),
        units: new f.StringField({ initial: "seconds", choices: [...Object.keys(SECONDS), "rounds", "turns"] }),
        expiry: new f.StringField({ required: true, nullable: true, blank: false, initial: null }),
        expired: new f.BooleanField(),
      }),
      showIcon: count({ nullable: false, initial: SHOW_ICON.CONDITIONAL }),
    };
  }

  static migrateData(source) {
    if (Array.isArray(source.changes)) (source.system ??= {}).changes = source.changes;
    delete source.changes;
    if (Array.isArray(source.system?.changes)) source.system.changes = source.system.changes.map(migrateChange);
    if (isPlainObject(source.duration)) migrateDuration(source, source.duration);
    if (source.origin && !/^(\.|[A-Z]\w+\.)\S+$/.test(source.origin)) {
      setProperty(source, "flags.core.originText", source.origin);
      source.origin = null;
    }
    return super.migrateData(source);
  }

  static _shimChanges(changes) {
    for (const change of changes)
      shim(change, "mode", "The numeric #mode of an effect's change", () =>
        Math.max(MODE_TYPES.indexOf(change.type), 0),
      );
  }

  static async _fromStatusEffect(statusId, data, options) {
    return new this({ showIcon: SHOW_ICON.ALWAYS, ...data }, options);
  }

  static getEffectStart(combat = game.combat) {
    const { id = null, round = null, turn = null, combatant } = combat?.started ? combat : {};
    const acting = { combatant: combatant?.id ?? null, initiative: combatant?.initiative ?? null };
    return { time: game.time.worldTime, combat: id, round, turn, ...acting };
  }

  static getInitialDuration() {
    deprecatedIn14("ActiveEffect.getInitialDuration");
    return super.getInitialDuration();
  }

  get changes() {
    deprecatedIn14("ActiveEffect#changes");
    return this.system.changes;
  }
  get actor() {
    return this.parent instanceof Actor ? this.parent : (this.item?.actor ?? null);
  }
  get item() {
    return this.parent instanceof Item ? this.parent : null;
  }
  get isSuppressed() {
    return !!(this.system.isSuppressed ?? this.duration.expired);
  }
  get isTemporary() {
    return Number.isFinite(this.duration.value) || !!this.duration.expiry;
  }
  get isExpiryTrackable() {
    return !!this.start && this.active && (Number.isFinite(this.duration.value) || !!this.duration.expiry);
  }

  toObject(source) {
    const data = super.toObject(source);
    return Object.defineProperty(data, "changes", {
      configurable: true,
      get: () => data.system.changes,
      set(changes) {
        data.system.changes = changes;
      },
    });
  }

  prepareBaseData() {
    for (const change of this.system.changes) change.priority ??= CHANGE_TYPES[change.type] ?? 0;
    ActiveEffect._shimChanges(this.system.changes);
  }

  prepareDerivedData() {
    const { duration, start } = this;
    for (const [old, key] of Object.entries(START_KEYS))
      shim(duration, old, `duration.${old}`, () => start?.[key] ?? null);
    for (const old of ["rounds", "turns"])
      shim(duration, old, `duration.${old}`, () => (duration.units === old ? duration.value : null));
    shim(duration, "type", "duration.type", () => duration.units);
    shim(duration, "duration", "duration.duration", () => duration.seconds);
    super.prepareDerivedData();
  }

  /** Rounds and turns count in the combat in which the effect began, and by the clock outside one. */
  updateDuration(context = {}) {
    const { duration, start } = this;
    const { units } = duration;
    const value = (duration.value ??= Infinity);
    const unit = SECONDS[units] ?? CONFIG.time[units === "rounds" ? "roundTime" : "turnTime"];
    const combat = !SECONDS[units] && start?.combat;
    let elapsed = unit && start ? (game.time.worldTime - start.time) / unit : 0;
    if (combat) {
      const { round = combat.round, turn = combat.turn } = context.combat === combat ? context : {};
      elapsed = round - start.round;
      if (units === "turns") elapsed = elapsed * combat.turns.length + turn - start.turn;
    }
    const remaining = Math.ceil(value - elapsed);
    const label = value === Infinity ? "None" : `${Math.max(remaining, 0)} ${units.capitalize()}`;
    return Object.assign(duration, { seconds: unit ? value * unit : null, remaining, label });
  }

  /** A turn's start or end counts when it is the turn in which the effect began, or else the target's own. */
  isExpiryEvent(event, { combat } = {}) {
    const { expiry, value } = this.duration;
    if (event === "updateWorldTime") return value !== Infinity && (!expiry || !this.actor?.inCombat);
    if (!expiry) return true;
    if (event !== expiry || !event.startsWith("turn")) return event === expiry;
    const acting = event === "turnStart" ? combat.combatant : combat.combatants.get(combat.previous.combatantId);
    return combat.combatants.has(this.start.combatant)
      ? acting?.id === this.start.combatant
      : acting?.actor === this.actor;
  }

  apply(model, change) {
    deprecatedIn14("ActiveEffect#apply");
    return this.constructor.applyChange(model, change);
  }

  static applyChange(model, change, { replacementData } = {}) {
    const field = this._fieldFor(model, change.key);
    const changes = {};
    if (field) changes[change.key] = this.applyChangeField(model, change, { field, replacementData });
    else this._applyChangeUnguided(model, change, changes, { replacementData });
    return changes;
  }

  static applyChangeField(model, change, { field = this._fieldFor(model, change.key), replacementData } = {}) {
    const refers = field instanceof f.NumberField && replacementData && String(change.value).includes("@");
    if (refers) change = { ...change, value: new Roll(change.value, replacementData).evaluateSync().total };
    const value = field.applyChange(getProperty(model, change.key), model, change);
    if (value !== undefined) setProperty(model, change.key, value);
    return value;
  }

  static _applyChangeUnguided(model, change, changes) {
    const current = getProperty(model, change.key) ?? null;
    const type = change.type === "downgrade" ? "upgrade" : change.type;
    const apply = this[`_applyChange${type.capitalize()}`] ?? this._applyChangeCustom;
    apply.call(this, model, change, current, castLike(current, change.value), changes);
    for (const [key, value] of Object.entries(changes)) setProperty(model, key, value);
  }

  static _applyChangeAdd = Effect13.prototype._applyAdd;
  static _applyChangeCustom = Effect13.prototype._applyCustom;
  static _applyChangeMultiply = Effect13.prototype._applyMultiply;
  static _applyChangeOverride = Effect13.prototype._applyOverride;

  static _applyChangeSubtract(model, { key }, current, delta, changes) {
    changes[key] = Array.isArray(current) ? current.filter((member) => !delta.includes(member)) : current - delta;
  }
  static _applyChangeUpgrade(model, { key, type }, current, delta, changes) {
    if (type === "upgrade" ? delta > current : delta < current) changes[key] = delta;
  }

  _begin(data) {
    this.updateSource({ start: { ...this.constructor.getEffectStart(), ...data.start }, transfer: false });
  }
}
