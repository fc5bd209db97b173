export const TIERS = ["minor", "major", "unique", "curse"] as const;

export type Tier = (typeof TIERS)[number];

export const DEFAULT_DCS = { minor: 5, major: 10, unique: 15, curse: 20, rarityStep: 5 };

const RARITIES = ["common", "uncommon", "rare", "veryRare", "legendary"];

export interface Property {
  tier: Tier;
  text: string;
  known?: boolean;
}

export function propertyDC(tier: Tier, rarity = "", dcs = DEFAULT_DCS): number {
  if (rarity === "artifact") return Infinity;
  return dcs[tier] + dcs.rarityStep * Math.max(0, RARITIES.indexOf(rarity));
}

export const withLearnedTiers = (properties: Property[], isLearned: (tier: Tier) => boolean): Property[] =>
  properties.map((property) => (isLearned(property.tier) ? { ...property, known: true } : property));

export const knowingAllButCurses = (properties: Property[]): Property[] =>
  withLearnedTiers(properties, (tier) => tier !== "curse");

export const hasMore = (properties: Property[]): boolean =>
  properties.some(({ tier, known }) => !known && tier !== "curse");
