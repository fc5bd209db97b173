// The arithmetic of identifying an item.

export const TIER_DCS = { minor: 5, major: 10, unique: 15, curse: 20 } as const;

const RARITY_DCS: Record<string, number> = { uncommon: 5, rare: 10, veryRare: 15, legendary: 20, artifact: Infinity };

export type Tier = keyof typeof TIER_DCS;

export interface Property {
  tier: Tier;
  text: string;
  known?: boolean;
}

export const isTier = (value: string): value is Tier => Object.hasOwn(TIER_DCS, value);

export const dcOf = (tier: Tier, rarity: string | undefined): number =>
  TIER_DCS[tier] + (RARITY_DCS[rarity ?? ""] ?? 0);

export const afterCheck = (properties: Property[], rarity: string | undefined, total: number): Property[] =>
  properties.map((property) => (total >= dcOf(property.tier, rarity) ? { ...property, known: true } : property));

/** A curse never counts. */
export const hasMore = (properties: Property[]): boolean =>
  properties.some(({ tier, known }) => !known && tier !== "curse");
