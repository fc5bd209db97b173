// dnd5e.utils
import { RETIRED, RETIRED_IN_6_1, SIX } from "./version.mjs";

/** 6.1 takes `{ to, legacy: false }` in place of the unit, and then gives `{ value, unit }`. */
const convert = (table) => (value, from, wanted) => {
  const units = CONFIG.DND5E[table];
  const { to, legacy } = SIX && typeof wanted === "object" ? wanted : { to: wanted };
  const isKnown = units[from] && units[to];
  const converted = isKnown ? (value * units[from].conversion) / units[to].conversion : value;
  if (legacy === false) return { value: converted, unit: isKnown ? to : from };
  if (SIX) foundry.utils.logCompatibilityWarning("A conversion takes { to, legacy: false }.", RETIRED_IN_6_1);
  return converted;
};

export const convertLength = convert("movementUnits");
export const convertWeight = convert("weightUnits");
export const defaultUnits = (type) => (type === "weight" ? "lb" : "ft");
export const formatNumber = (value, options) => new Intl.NumberFormat(game.i18n.lang, options).format(value);
export const formatModifier = (value) => formatNumber(value, { signDisplay: "always" });
export const formatLength = (value, units) => `${formatNumber(value)} ${units}`;
export const formatWeight = formatLength;
export const formatCR = (cr) => ({ 0.125: "1/8", 0.25: "1/4", 0.5: "1/2" })[cr] ?? String(cr ?? "—");
export const staticID = (id) => id.slice(0, 16).padEnd(16, "0");

/** A formula's number, or 0 if it has dice. */
export function simplifyBonus(formula, data = {}) {
  if (!formula || Number.isNumeric(formula)) return Number(formula) || 0;
  const roll = new Roll(formula, data);
  return roll.isDeterministic ? roll.evaluateSync().total : 0;
}

export const getSceneTargets = () => canvas.tokens.controlled.filter((token) => token.actor);

/** The user's targets: one for each actor in 5.3, one for each token in 6. */
export function currentTargets() {
  const entries = [...game.user.targets]
    .filter(({ actor }) => actor)
    .map(({ actor, document: { name, uuid } }) => {
      const ac = actor.statuses.has("coverTotal") ? null : (actor.system.attributes?.ac?.value ?? null);
      const shared = { name, img: actor.img, ac };
      return SIX
        ? [uuid, { ...shared, actor: actor.uuid, token: uuid }]
        : [actor.uuid, { ...shared, uuid: actor.uuid }];
    });
  return [...new Map(entries).values()];
}

export function getTargetDescriptors() {
  if (SIX) foundry.utils.logCompatibilityWarning("getTargetDescriptors is deprecated.", RETIRED);
  return currentTargets();
}
