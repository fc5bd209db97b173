/** Whether to behave as dnd5e 6. The manifest's version decides. */
export const SIX = Number.parseInt(game.system.version) >= 6;

export function deprecated(old, replacement) {
  const versions = { since: "DnD5e 6.0", until: "DnD5e 6.2" };
  foundry.utils.logCompatibilityWarning(`${old} is deprecated: use ${replacement}.`, versions);
}
