import { read } from "../foundry/lookup";
import * as s from "../foundry/schema";
import { signed } from "../foundry/text";
import { abilityLabel, skillLabel } from "./d20-tests";
import { itemsOf, type Creature } from "./documents";
import { enrichedDescriptionOf, paragraphsOf, plainTextOf } from "./prose";

const strings = s.list(s.string());

export const statBlockSchema = s.object({
  type: s.string(),
  race: s.string(),
  size: s.string(),
  ac: s.nullable(s.number()),
  hp: s.nullable(s.number()),
  immunities: strings,
  resistances: strings,
  vulnerabilities: strings,
  skills: strings,
  saves: strings,
  speeds: strings,
  abilities: s.list(s.object({ label: s.string(), score: s.nullable(s.number()), modifier: s.string() })),
  features: s.list(s.object({ name: s.string(), text: s.string() })),
});

export type StatBlock = s.Infer<typeof statBlockSchema>;

function labelOf(table: string, key: string): string {
  const entry = read(CONFIG.DND5E, `${table}.${key}`) as { label?: string; name?: string } | undefined;
  return game.i18n.localize(entry?.label ?? entry?.name ?? key);
}

export const creatureTypeLabel = (type: string): string => labelOf("creatureTypes", type);

export const creatureTypeOf = (actor: Creature): string => actor.system.details.type?.value ?? "";

export function traitLabel(trait: string, key: string): string {
  return labelOf(trait === "ci" ? "conditionTypes" : "damageTypes", key);
}

/** `formatBypass` formats a defense that some weapons bypass. */
function traitsOf(
  actor: Creature,
  trait: string,
  formatBypass: (damage: string, weapons: string[]) => string,
): string[] {
  const data = read(actor, `system.traits.${trait}`) as
    { value?: Set<string>; bypasses?: Set<string>; custom?: string } | undefined;
  const bypasses = [...(data?.bypasses ?? [])].map((key) => labelOf("itemProperties", key));
  const labels = [...(data?.value ?? [])].map((key) =>
    bypasses.length && read(CONFIG.DND5E, `damageTypes.${key}.isPhysical`)
      ? formatBypass(traitLabel(trait, key), bypasses)
      : traitLabel(trait, key),
  );
  return [...labels, ...(data?.custom ?? "").split(";").map((text) => text.trim())].filter(Boolean);
}

function speedsOf(actor: Creature): string[] {
  const movement = (key: string): unknown => read(actor, `system.attributes.movement.${key}`);
  return ["walk", "burrow", "climb", "fly", "swim"]
    .filter((kind) => kind === "walk" || Number(movement(kind)))
    .map((kind) => {
      const label = kind === "walk" ? "" : labelOf("movementTypes", kind);
      return `${label} ${Number(movement(kind)) || 0} ${String(movement("units") ?? "")}`.trim();
    });
}

/** Returns true for an unrevealed Secret block, and for dnd5e's notes on how to run a feature. */
const isForGM = (block: Element): boolean =>
  !!block.closest("section.secret:not(.revealed)") ||
  /^Foundry Note/i.test(plainTextOf(block.closest("section") ?? block));

export async function featuresOf(actor: Creature): Promise<StatBlock["features"]> {
  const features = [];
  for (const item of itemsOf(actor).filter(({ type }) => type === "feat" || type === "weapon")) {
    const prose = await enrichedDescriptionOf(item);
    const paragraphs = paragraphsOf(prose).filter((block) => !isForGM(block));
    features.push({ name: item.name, text: paragraphs.map(plainTextOf).join(" ") });
  }
  return features;
}

export async function statBlockOf(actor: Creature, formatBypass: Parameters<typeof traitsOf>[2]): Promise<StatBlock> {
  const { abilities, attributes, details, skills, traits } = actor.system;
  const type = creatureTypeOf(actor);
  return {
    type: type === "custom" ? (details.type?.custom ?? "") : creatureTypeLabel(type),
    race: itemsOf(actor).find((item) => item.type === "race")?.name ?? details.type?.subtype ?? "",
    size: labelOf("actorSizes", traits.size),
    ac: attributes.ac.value,
    hp: attributes.hp.max,
    immunities: [...traitsOf(actor, "di", formatBypass), ...traitsOf(actor, "ci", formatBypass)],
    resistances: traitsOf(actor, "dr", formatBypass),
    vulnerabilities: traitsOf(actor, "dv", formatBypass),
    skills: Object.entries(skills)
      .filter(([, skill]) => skill.prof.multiplier >= 1)
      .map(([id, skill]) => `${skillLabel(id)} ${signed(skill.total)}`),
    saves: Object.entries(abilities)
      .filter(([, ability]) => read(ability, "proficient"))
      .map(([id, ability]) => `${abilityLabel(id)} ${signed(Number(read(ability, "save.value")))}`),
    speeds: speedsOf(actor),
    abilities: Object.entries(abilities).map(([id, { value, mod }]) => ({
      label: String(read(CONFIG.DND5E, `abilities.${id}.abbreviation`) ?? id),
      score: value,
      modifier: signed(mod),
    })),
    features: await featuresOf(actor),
  };
}
