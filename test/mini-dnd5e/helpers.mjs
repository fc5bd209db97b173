// Shorthands of the miniature's own; none is part of dnd5e's API.
import { SIX } from "./version.mjs";

export const setting = (key) => game.settings.get("dnd5e", key);
export const isModern = () => setting("rulesVersion") === "modern";
/** With the calendar of 6 on, the clock brings back daily uses, and a rest does not. */
export const restsRenewDays = () => !(SIX && setting("calendarConfig").enabled);
export const templatePath = (name) => `systems/dnd5e/templates/${name}.hbs`;
export const render = (name, context) => foundry.applications.handlebars.renderTemplate(templatePath(name), context);
export const merge = (...layers) => layers.reduce((base, layer) => foundry.utils.mergeObject(base, layer));
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));

/** Many hooks fire twice, the second time with "V2" after the name. */
export function announce(name, ...args) {
  for (const suffix of ["", "V2"]) Hooks.callAll(`dnd5e.${name}${suffix}`, ...args);
}

export const permitted = (name, ...args) => Hooks.call(`dnd5e.${name}`, ...args) !== false;
export const permittedTwice = (name, ...args) => permitted(name, ...args) && permitted(`${name}V2`, ...args);
