import { read } from "../foundry/lookup";

export type Hindrance = Record<string, number>;

const DISADVANTAGE = -1;

const disadvantageOn = (paths: string[]): Hindrance =>
  Object.fromEntries(paths.map((path) => [`system.${path}.roll.mode`, DISADVANTAGE]));

export const hinder = {
  skills: (...ids: string[]): Hindrance => disadvantageOn(ids.map((id) => `skills.${id}`)),
  checks: (...abilities: string[]): Hindrance => disadvantageOn(abilities.map((id) => `abilities.${id}.check`)),
  saves: (...abilities: string[]): Hindrance => disadvantageOn(abilities.map((id) => `abilities.${id}.save`)),
  rolls: (...ids: ("init" | "concentration" | "death")[]): Hindrance =>
    disadvantageOn(ids.map((id) => `attributes.${id}`)),
};

export const lowerMaxHP = (points: number): Hindrance => ({ "system.attributes.hp.tempmax": -points });

/** Reduces every speed. Five feet count as 1.5 meters. */
export function slowBy(feet: number, actor: object): Hindrance {
  const isMetric = read(actor, "system.attributes.movement.units") === "m";
  return { "system.attributes.movement.bonus": isMetric ? (-feet / 5) * 1.5 : -feet };
}
