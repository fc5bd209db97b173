import type { OptionSpecs } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";

export const SKILLS = ["arc", "his", "nat", "rel"] as const;

export type Skill = (typeof SKILLS)[number];

/** Each skill's option lists the creature types that the skill can scrutinize. */
export const OPTIONS = {
  baseDC: { type: "number", initial: 10, min: 0, max: 30 },
  step: { type: "number", initial: 5, min: 1, max: 10 },
  hours: { type: "number", initial: 24, min: 1, max: 720 },
  shared: { type: "boolean", initial: false },
  tellsWrong: { type: "boolean", initial: false },
  arc: { type: "text", initial: "aberration, undead, construct, elemental, fey, monstrosity", rare: true },
  his: { type: "text", initial: "giant, humanoid", rare: true },
  nat: { type: "text", initial: "beast, dragon, ooze, plant", rare: true },
  rel: { type: "text", initial: "celestial, fiend, undead", rare: true },
} as const satisfies OptionSpecs;

export const options = optionsOf<typeof OPTIONS>("examination");

export function typesFor(skill: Skill): string[] {
  const listed = options()[skill];
  return listed.toLowerCase().match(/[^\s,;]+/g) ?? [];
}

/** Every skill works for a creature type that no skill lists. */
export function skillsFor(type: string): Skill[] {
  const skills = SKILLS.filter((skill) => typesFor(skill).includes(type));
  return skills.length ? skills : [...SKILLS];
}
