import type { OptionSpecs, OptionValues } from "../../../rulebook/options";
import { findRule } from "../../../rulebook/rule";

export const SKILLS = ["arc", "his", "nat", "rel"] as const;

export type Skill = (typeof SKILLS)[number];

/** Each skill's option lists the creature types that it serves for. */
export const OPTIONS = {
  baseDC: { type: "number", initial: 10, min: 0, max: 30 },
  step: { type: "number", initial: 5, min: 1, max: 10 },
  arc: { type: "text", initial: "aberration, undead, construct, elemental, fey, monstrosity" },
  his: { type: "text", initial: "giant, humanoid" },
  nat: { type: "text", initial: "beast, dragon, ooze, plant" },
  rel: { type: "text", initial: "celestial, fiend, undead" },
} as const satisfies OptionSpecs;

export const options = (): OptionValues<typeof OPTIONS> =>
  findRule("examination")?.options as OptionValues<typeof OPTIONS>;

export function typesFor(skill: Skill): string[] {
  const listed = options()[skill];
  return listed.toLowerCase().match(/[^\s,;]+/g) ?? [];
}

/** Any skill serves for a type that none lists. */
export function skillsFor(type: string): Skill[] {
  const skills = SKILLS.filter((skill) => typesFor(skill).includes(type));
  return skills.length ? skills : [...SKILLS];
}
