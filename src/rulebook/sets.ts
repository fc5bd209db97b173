/** Where enabled sets clash and the GM has not chosen, the first in this list wins. */
export const SET_IDS = ["realms", "sylvania", "coromor", "club"] as const;

export type SetId = (typeof SET_IDS)[number];

/** The sets that hold a rule, each with its variant if the rule has variants. */
export type Holders = Partial<Record<SetId, true | string>>;

export const SETS = {
  "initiative-slots": { realms: true },
  "you-first": { coromor: true },
  "burst-of-speed": { coromor: true },
  "readied-extra-attack": { sylvania: true },

  "critical-hits": {
    realms: "roll-plus-max",
    sylvania: "roll-plus-max",
    coromor: "double-total",
    club: "roll-plus-max",
  },
  "exploding-damage": { realms: true },
  "exhausting-critical": { coromor: true },
  "non-lethal": { coromor: true },
  bloodied: { club: true },
  minions: { club: true },

  "fumble-opening": { realms: "first-attack", coromor: "any-weapon" },
  "stray-shot": { realms: true },
  flanking: { club: true },
  pressuring: { coromor: true },
  "elevation-distance": { sylvania: true },

  "secret-death-saves": { realms: true },
  "lingering-injuries": { realms: true },
  "deaths-door": { coromor: true },
  resurrection: { sylvania: true },

  breather: { realms: true },
  "camp-recovery": { realms: true },
  "safe-long-rest": { realms: true },
  "full-hit-dice": { realms: true, sylvania: true },
  "sleeping-in-armor": { sylvania: true },
  "food-and-water": { coromor: true },
  "full-rest": { coromor: true },

  "potion-action": { realms: "healing-bonus", sylvania: "any-bonus", coromor: "any-bonus", club: "action-only" },
  "maximum-potions": { club: true },
  "potion-market": { club: true },

  inspiration: { realms: "pool", sylvania: "player" },
  "remembered-purchase": { coromor: true },

  "tool-synergy": { sylvania: true },
  "proficient-help": { coromor: true },
  "basic-ammunition": { sylvania: true },
  mithril: { sylvania: true },

  "identify-items": { sylvania: true },
  "identify-potions": { sylvania: true },
  "identify-scrolls": { sylvania: true },
  "identify-spells": { sylvania: true },
  examination: { coromor: true },

  moonlight: { sylvania: true },
  "physical-dice": { sylvania: true },
  "paper-sheets": { sylvania: true },

  "shield-master": { sylvania: true },
  "healing-spirit": { sylvania: true },
  "protection-from-evil-and-good": { sylvania: true },
  "vicious-mockery": { sylvania: true },
} as const satisfies Record<string, Holders>;

export type RuleId = keyof typeof SETS;

export const holdersOf = (id: RuleId): Holders => SETS[id];

export const setsHolding = (id: RuleId): SetId[] => SET_IDS.filter((set) => holdersOf(id)[set]);

/** The variants that the given sets hold, the winning one first. */
export function variantsOf(id: RuleId, sets: readonly SetId[] = SET_IDS): string[] {
  return [...new Set(sets.map((set) => holdersOf(id)[set]).filter((held) => typeof held === "string"))];
}
