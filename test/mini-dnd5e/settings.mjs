import { SIX } from "./version.mjs";

/** A list is the choices, with the default first. */
const SETTINGS = {
  allowPolymorphing: false,
  allowRests: true,
  attackRollVisibility: ["none", "hideAC", "all"],
  bloodied: ["player", "all", "none"],
  challengeVisibility: ["player", "all", "none"],
  criticalDamageMaxDice: false,
  criticalDamageModifiers: false,
  disableConcentration: false,
  initiativeDexTiebreaker: false,
  restVariant: ["normal", "gritty", "epic"],
  rulesVersion: ["modern", "legacy"],
  ...(SIX && {
    allowPlayerDamageTray: false,
    autoApplyDowned: ["none", "deadOnly", "npcs", "all"],
    chatCardSummary: true,
    initiativeGroupCombatants: true,
    initiativeGroupRoll: false,
  }),
};

export function registerSettings() {
  for (const [key, value] of Object.entries(SETTINGS)) {
    const choices = Array.isArray(value) ? Object.fromEntries(value.map((id) => [id, id])) : undefined;
    game.settings.register("dnd5e", key, {
      name: `SETTINGS.DND5E.${key}`,
      scope: key === "chatCardSummary" ? "client" : "world",
      config: true,
      ...(choices ? { type: String, default: value[0], choices } : { type: Boolean, default: value }),
      onChange: (now) => (dnd5e.settings[key] = now),
    });
    dnd5e.settings[key] = game.settings.get("dnd5e", key);
  }
  const hidden = (key, type, initial) =>
    game.settings.register("dnd5e", key, { scope: "world", type, default: initial });
  hidden("systemMigrationVersion", String, "");
  hidden("calendarConfig", Object, { enabled: false });
  hidden("primaryParty", Object, { actor: null });
}
