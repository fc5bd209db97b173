// ActiveEffect: changes and statuses applied to an actor while it is prepared.
import { ACTIVE_EFFECT_MODES as MODES } from "./constants.mjs";
import { Document, common } from "./document.mjs";
import * as f from "./fields.mjs";
import { deepClone, getProperty, getType, setProperty } from "./utils.mjs";

/** Where no field describes the target, the change is read as the type of the value already there. */
export function castLike(current, raw) {
  if (typeof current === "number") return Number(raw) || 0;
  if (typeof current === "string") return String(raw);
  let parsed = raw;
  try {
    parsed = JSON.parse(raw);
  } catch {
    // Plain text stays text.
  }
  if (typeof current === "boolean") return Boolean(parsed);
  return Array.isArray(current) ? [parsed].flat() : parsed;
}

export class ActiveEffect extends Document {
  static metadata = { name: "ActiveEffect", collection: "effects", label: "DOCUMENT.ActiveEffect" };

  static defineSchema() {
    const count = () => new f.NumberField({ required: true, integer: true });
    return {
      ...super.defineSchema(),
      ...common.typed(this, "base"),
      name: common.name(),
      img: new f.FilePathField(),
      changes: new f.ArrayField(
        new f.SchemaField({
          key: new f.StringField({ required: true }),
          value: new f.StringField({ required: true }),
          mode: new f.NumberField({ required: true, nullable: false, integer: true, initial: MODES.ADD }),
          priority: new f.NumberField({ required: true }),
        }),
      ),
      disabled: new f.BooleanField(),
      duration: new f.SchemaField({
        startTime: count(),
        seconds: count(),
        rounds: count(),
        turns: count(),
        startRound: count(),
        startTurn: count(),
        combat: new f.ForeignDocumentField({ documentName: "Combat" }),
      }),
      description: new f.HTMLField(),
      origin: new f.StringField({ nullable: true, blank: false, initial: null }),
      tint: new f.ColorField({ initial: "#ffffff" }),
      transfer: new f.BooleanField({ initial: true }),
      statuses: new f.SetField(new f.StringField({ blank: false })),
      sort: new f.IntegerSortField(),
    };
  }

  static async fromStatusEffect(statusId, options = {}) {
    const status = CONFIG.statusEffects.find((s) => s.id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}"`);
    const { id, hud, ...data } = deepClone(status);
    Object.assign(data, { name: game.i18n.localize(data.name), statuses: [id, ...(data.statuses ?? [])] });
    return this.implementation._fromStatusEffect(statusId, data, options);
  }

  static async _fromStatusEffect(statusId, data, options) {
    return new this(data, options);
  }

  static getInitialDuration() {
    const { combat } = game;
    return {
      duration: {
        startTime: game.time.worldTime,
        ...(combat && { startRound: combat.round, startTurn: combat.turn ?? 0 }),
      },
    };
  }

  get active() {
    return !this.disabled && !this.isSuppressed;
  }
  get isSuppressed() {
    return !!this.system.isSuppressed;
  }
  get modifiesActor() {
    return this.active && this.target instanceof Actor;
  }
  get sourceName() {
    return fromUuidSync(this.origin, { strict: false })?.name ?? game.i18n.localize("None");
  }
  get target() {
    return this.parent instanceof Item && this.transfer ? this.parent.parent : this.parent;
  }

  get isTemporary() {
    const { seconds, rounds, turns } = this.duration;
    return (seconds || rounds || turns) > 0 || this.statuses.size > 0;
  }

  prepareDerivedData() {
    this.updateDuration();
  }

  /** Combat durations are counted as `rounds.turns`, with turns in hundredths. Nothing expires by itself. */
  updateDuration() {
    const d = this.duration;
    if (Number.isFinite(d.seconds)) {
      const remaining = d.seconds - (game.time.worldTime - (d.startTime ?? game.time.worldTime));
      return Object.assign(d, { type: "seconds", duration: d.seconds, remaining, label: `${remaining} Seconds` });
    }
    if (!d.rounds && !d.turns)
      return Object.assign(d, { type: "none", duration: null, remaining: null, label: "None" });
    const { round = d.startRound, turn = d.startTurn, turns } = game.combat ?? {};
    const perRound = turns?.length || 1;
    const left = Math.max(0, (d.startRound + d.rounds - round) * perRound + d.startTurn + d.turns - turn);
    const [rounds, extra] = [Math.floor(left / perRound), left % perRound];
    return Object.assign(d, {
      type: "turns",
      duration: d.rounds + d.turns / 100,
      remaining: rounds + extra / 100,
      label: [rounds && `${rounds} Rounds`, extra && `${extra} Turns`].filterJoin(", ") || "None",
    });
  }

  static _fieldFor(model, key) {
    return key.startsWith("system.") ? model.system?.schema?.getField(key.slice(7)) : model.schema.getField(key);
  }

  apply(model, change) {
    const field = this.constructor._fieldFor(model, change.key);
    const changes = {};
    if (field) changes[change.key] = this.constructor.applyField(model, change, field);
    else this._applyLegacy(model, change, changes);
    return changes;
  }

  static applyField(model, change, field = model.schema.getField(change.key)) {
    const value = field.applyChange(getProperty(model, change.key), model, change);
    if (value !== undefined) setProperty(model, change.key, value);
    return value;
  }

  _applyLegacy(model, change, changes) {
    const current = getProperty(model, change.key) ?? null;
    const method =
      {
        [MODES.ADD]: "_applyAdd",
        [MODES.MULTIPLY]: "_applyMultiply",
        [MODES.OVERRIDE]: "_applyOverride",
        [MODES.UPGRADE]: "_applyUpgrade",
        [MODES.DOWNGRADE]: "_applyUpgrade",
      }[change.mode] ?? "_applyCustom";
    this[method](model, change, current, castLike(current, change.value), changes);
    for (const [key, value] of Object.entries(changes)) setProperty(model, key, value);
  }

  _applyAdd(model, { key }, current, delta, changes) {
    const type = getType(current);
    if (type === "Array") changes[key] = [...current, ...delta];
    else changes[key] = ["null", "boolean"].includes(type) ? current || delta : current + delta;
  }

  _applyMultiply(model, { key }, current, delta, changes) {
    changes[key] = typeof current === "boolean" ? current && delta : current * delta;
  }

  _applyOverride(model, { key }, current, delta, changes) {
    changes[key] = delta;
  }

  _applyUpgrade(model, { key, mode }, current, delta, changes) {
    if (mode === MODES.UPGRADE ? delta > current : delta < current) changes[key] = delta;
  }

  _applyCustom(model, change, current, delta, changes) {
    Hooks.call("applyActiveEffect", model, change, current, delta, changes);
  }

  _displayScrollingStatus() {}

  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    if (this.parent instanceof Actor) this._begin(data);
  }

  _begin(data) {
    const starts = Object.entries(this.constructor.getInitialDuration().duration);
    const duration = Object.fromEntries(starts.filter(([key]) => typeof data.duration?.[key] !== "number"));
    this.updateSource({ duration, transfer: false });
  }
}
