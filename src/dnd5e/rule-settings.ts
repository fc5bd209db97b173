// dnd5e's own settings for optional rules, by the menu that has them.

const MENUS: Record<string, string[]> = {
  variantRulesConfiguration: [
    "allowFeats",
    "restVariant",
    "proficiencyModifier",
    "levelingMode",
    "encumbrance",
    "currencyWeight",
    "honorScore",
    "sanityScore",
  ],
  combatConfiguration: [
    "initiativeDexTiebreaker",
    "initiativeScore",
    "criticalDamageModifiers",
    "criticalDamageMaxDice",
    "autoRollNPCHP",
  ],
  visibilityConfiguration: ["challengeVisibility", "attackRollVisibility"],
  // This is in Foundry's own settings window.
  "": ["rulesVersion"],
};

export interface RuleSetting {
  key: string;
  name: string;
  hint: string;
  open(): unknown;
}

/** Returns only the settings that this version of dnd5e has. */
export const systemRuleSettings = (): RuleSetting[] =>
  Object.entries(MENUS).flatMap(([menu, keys]) =>
    keys.flatMap((key) => {
      const setting = game.settings.settings.get(`dnd5e.${key}` as never);
      const Menu = game.settings.menus.get(`dnd5e.${menu}`)?.type as
        (new () => foundry.applications.api.ApplicationV2) | undefined;
      if (!setting) return [];
      const [name = key, hint = ""] = [setting.name, setting.hint].map((text) => text && game.i18n.localize(text));
      return { key, name, hint, open: () => (Menu ? new Menu() : game.settings.sheet).render({ force: true }) };
    }),
  );
