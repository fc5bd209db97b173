import { skillLabel, type Test, toolLabel } from "../../../dnd5e/d20-tests";
import { t } from "../../../foundry/text";

const INSTRUMENTS = "bagpipes drum dulcimer flute horn lute lyre panflute shawm viol".split(" ");

/** The ways to contribute to a rite, with the checks that they suggest. The default ability is the spellcasting one. */
export const APPROACHES: Record<string, { icon: string; traits: string[]; ability?: string }> = {
  prayer: { icon: "fa-hands-praying", traits: ["skill:rel"], ability: "wis" },
  plea: { icon: "fa-hand-sparkles", traits: ["skill:per", "skill:itm"], ability: "cha" },
  body: { icon: "fa-mortar-pestle", traits: ["skill:med", "tool:alchemist", "tool:herb"], ability: "int" },
  spell: { icon: "fa-wand-sparkles", traits: ["skill:arc", "skill:rel"] },
  music: { icon: "fa-music", traits: ["skill:prf", ...INSTRUMENTS.map((id) => `tool:${id}`)], ability: "cha" },
  caster: { icon: "fa-hand-holding-heart", traits: ["skill:med", "skill:sur"], ability: "dex" },
  other: { icon: "fa-feather", traits: ["skill:per"], ability: "cha" },
};

export const approachName = (id: string): string => t(`resurrection.approaches.${id}`);

export const idOfTrait = (trait: string): string => trait.slice(trait.indexOf(":") + 1);
export const isTool = (trait: string): boolean => trait.startsWith("tool:");

export const allTraits = (): string[] => [
  ...Object.keys(CONFIG.DND5E.skills).map((id) => `skill:${id}`),
  ...Object.keys((CONFIG.DND5E as { tools?: object }).tools ?? {}).map((id) => `tool:${id}`),
];

export const skillOrToolLabel = (trait: string): string => (isTool(trait) ? toolLabel : skillLabel)(idOfTrait(trait));

export const testOf = ({ trait, ability }: { trait: string; ability: string }): Test =>
  isTool(trait)
    ? { kind: "tool", tool: idOfTrait(trait), ability }
    : { kind: "skill", skill: idOfTrait(trait), ability };
