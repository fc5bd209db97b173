// Settles advantage in the system's specific hooks, from what it finds there and from one condition of its own.
function settle(config) {
  const advantage = !!config.advantage;
  const disadvantage = !!config.disadvantage || (config.subject.actor ?? config.subject).statuses.has("prone");
  // It writes a normal roll as both at once, which cancels whatever is added later.
  const settled = { advantage: advantage || !disadvantage, disadvantage: disadvantage || !advantage };
  Object.assign(config, settled);
  for (const roll of config.rolls ?? []) Object.assign((roll.options ??= {}), settled);
}

Hooks.once("ready", () => {
  for (const kind of ["Attack", "AbilityCheck", "SavingThrow"]) Hooks.on(`dnd5e.preRoll${kind}`, settle);
});
