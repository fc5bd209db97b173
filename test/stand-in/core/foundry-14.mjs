// What Foundry 14 adds to, or deprecates in, the globals. The documents hold their own differences.
import { ActiveEffectTypeDataModel, CHANGE_TYPES, SHOW_ICON } from "./active-effect-14.mjs";
import { ChatMessage, MESSAGE_MODES, applyMode } from "./chat.mjs";
import { deprecatedIn14, shim } from "./deprecations.mjs";
import { addDetachedWindows } from "./detached.mjs";
import { createTextInput } from "./form-inputs.mjs";
import { DataFieldOperator, ForcedDeletion, ForcedReplacement, toPrefixes } from "./operators.mjs";
import { mergeObject, objectsEqual } from "./utils.mjs";

/** An array whose entries can also be reached by their id. */
function keyedById(list) {
  const isId = (key) => typeof key === "string" && !(key in list) && !Number.isNumeric(key);
  const find = (id) => list.find((entry) => entry.id === id);
  const remove = (id) => list.findSplice((entry) => entry.id === id);
  return new Proxy(list, {
    get: (target, key) => (isId(key) ? find(key) : list[key]),
    has: (target, key) => key in list || !!find(key),
    set(target, key, entry) {
      if (!isId(key)) return Reflect.set(list, key, entry);
      remove(key);
      return !!list.push({ id: key, ...entry });
    },
    deleteProperty: (target, key) => (isId(key) ? (remove(key), true) : delete list[key]),
  });
}

function retire(object, key, name) {
  const value = object[key];
  shim(object, key, name, () => value);
}

export function becomeFoundry14() {
  Object.assign(CONST, {
    ACTIVE_EFFECT_CHANGE_TYPES: CHANGE_TYPES,
    ACTIVE_EFFECT_SHOW_ICON: SHOW_ICON,
    EDGE_SENSE_TYPES: CONST.WALL_SENSE_TYPES,
  });
  for (const key of ["ACTIVE_EFFECT_MODES", "DICE_ROLL_MODES", "WALL_SENSE_TYPES"]) retire(CONST, key, `CONST.${key}`);

  let statusEffects = keyedById([]);
  Object.defineProperty(CONFIG, "statusEffects", {
    get: () => statusEffects,
    set(list) {
      statusEffects = keyedById(Object.values(list));
    },
  });
  Object.assign(CONFIG.ActiveEffect, { changeTypes: {}, expiryAction: "update", expiryEvents: {}, phases: {} });
  ChatMessage.applyMode = applyMode;
  ChatMessage.prototype.applyMode = function (mode) {
    this.updateSource(applyMode({ whisper: this.whisper }, mode));
  };
  CONFIG.ChatMessage.modes = MESSAGE_MODES;
  retire(CONFIG.Dice, "rollModes", "CONFIG.Dice.rollModes");

  addDetachedWindows();

  const operators = { DataFieldOperator, ForcedDeletion, ForcedReplacement };
  Object.assign(foundry.data, { ActiveEffectTypeDataModel, operators });
  foundry.applications.elements.HTMLFormulaInputElement = { create: createTextInput };
  Object.assign(foundry.utils, {
    equals: objectsEqual,
    mergeObject(original, other, { applyOperators, ...options } = {}) {
      if ("performDeletions" in options) deprecatedIn14("The performDeletions option of mergeObject");
      const performDeletions = applyOperators ?? options.performDeletions;
      return mergeObject(original, performDeletions ? toPrefixes(other) : other, { ...options, performDeletions });
    },
  });
  retire(foundry.utils, "objectsEqual", "foundry.utils.objectsEqual");
  Object.assign(globalThis, {
    _del: new ForcedDeletion(),
    _loc: (key, data) => (data ? game.i18n.format(key, data) : game.i18n.localize(key)),
    _replace: (value) => ForcedReplacement.create(value),
  });
}
