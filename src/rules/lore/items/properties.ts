// The arithmetic of identifying an item.

export const TIERS = ["minor", "major", "unique", "curse"] as const;

export type Tier = (typeof TIERS)[number];

export const USUAL_DCS = { minor: 5, major: 10, unique: 15, curse: 20, rarityStep: 5 };

const RARITIES = ["common", "uncommon", "rare", "veryRare", "legendary"];

export interface Property {
  tier: Tier;
  text: string;
  known?: boolean;
}

export const isTier = (value: string): value is Tier => TIERS.some((tier) => tier === value);

export function dcOf(tier: Tier, rarity = "", dcs = USUAL_DCS): number {
  if (rarity === "artifact") return Infinity;
  return dcs[tier] + dcs.rarityStep * Math.max(0, RARITIES.indexOf(rarity));
}

export const knowing = (properties: Property[], isLearnt: (tier: Tier) => boolean): Property[] =>
  properties.map((property) => (isLearnt(property.tier) ? { ...property, known: true } : property));

export const afterCheck = (
  properties: Property[],
  rarity: string | undefined,
  total: number,
  dcs = USUAL_DCS,
): Property[] => knowing(properties, (tier) => total >= dcOf(tier, rarity, dcs));

export const knowingAllButCurses = (properties: Property[]): Property[] =>
  knowing(properties, (tier) => tier !== "curse");

/** A curse never counts. */
export const hasMore = (properties: Property[]): boolean =>
  properties.some(({ tier, known }) => !known && tier !== "curse");
