/** Whether to behave as dnd5e 6. The manifest's version decides. */
export const SIX = Number.parseInt(game.system.version) >= 6;

/** Options for `logCompatibilityWarning`. Call that directly, as it blames the caller's caller. */
export const RETIRED = { since: "DnD5e 6.0", until: "DnD5e 6.2" };
export const RETIRED_IN_6_1 = { since: "DnD5e 6.1", until: "DnD5e 6.3" };
