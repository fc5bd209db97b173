// What a message records of a roll: flags on a plain message in 5.3, a type and system data in 6.
import { currentTargets } from "../utils.mjs";
import { SIX } from "../version.mjs";

const { getProperty } = foundry.utils;

export const ORIGIN_PATH = SIX ? "system.origin" : "flags.dnd5e.originatingMessage";

const TYPES = {
  ability: "check",
  skill: "check",
  tool: "check",
  initiative: "check",
  death: "save",
  concentration: "save",
};
const RENAMED = { attackMode: "mode", damageOnSave: "onSave", skillId: "skill", toolId: "tool" };

export function rollMessage(kind, details = {}) {
  const given = Object.entries(details).filter(([, value]) => value);
  if (!SIX)
    return {
      flags: {
        dnd5e: {
          messageType: "roll",
          roll: { type: kind === "concentration" ? "save" : kind, ...Object.fromEntries(given) },
        },
      },
    };
  const system = Object.fromEntries(given.map(([key, value]) => [RENAMED[key] ?? key, value]));
  if (["initiative", "death", "concentration"].includes(kind)) system.type = kind;
  return { type: TYPES[kind] ?? kind, system };
}

export function activityData(activity) {
  const reference = ({ id, uuid, type, name, img }) => ({ id, uuid, type, ...(SIX && { name, img }) });
  const data = { activity: reference(activity), item: reference(activity.item), targets: currentTargets() };
  return SIX ? { system: data } : { flags: { dnd5e: data } };
}

/** Of a message or its data. */
export const kindOf = (message) => (SIX ? message.type : getProperty(message, "flags.dnd5e.roll.type"));
export const originOf = (message) => getProperty(message._source, ORIGIN_PATH);

/** The item, activity and targets that a message names. */
export const recordOf = (message) => (SIX && message.system.item ? message.system : (message.flags.dnd5e ?? {}));
