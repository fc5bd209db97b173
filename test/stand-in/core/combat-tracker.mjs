// The combat tracker in the sidebar. Its parts and class names are those that dnd5e's tracker and styles rely on.
import { ApplicationV2, HandlebarsApplicationMixin } from "./application.mjs";

const part = (name) => ({ template: `templates/sidebar/tabs/combat/${name}.hbs` });

export class CombatTracker extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    id: "combat",
    tag: "section",
    classes: ["sidebar-tab", "combat-sidebar"],
    window: { frame: false },
  };
  static PARTS = { header: part("header"), tracker: part("tracker"), footer: part("footer") };

  get viewed() {
    return game.combat;
  }

  _insertElement(element) {
    (document.getElementById("sidebar") ?? document.body).prepend(element);
  }

  /** The rows' menu fires `getCombatTrackerContextOptions`, whatever the documentation says. */
  async _onFirstRender() {
    this._createContextMenu(this._getEntryContextOptions, ".combatant");
  }

  _getEntryContextOptions() {
    return [];
  }

  async _prepareContext(options) {
    const combat = this.viewed;
    const context = { combat, user: game.user, control: combat?.combatant?.isOwner };
    await this._prepareTrackerContext(context, options);
    return context;
  }

  async _prepareTrackerContext(context) {
    const combat = this.viewed;
    context.turns = combat?.turns
      .filter((combatant) => combatant.visible)
      .map((combatant) => {
        const { id, name, img, initiative, hidden, isDefeated, isOwner } = combatant;
        const css = [
          combat.started && combatant === combat.combatant && "active",
          hidden && "hide",
          isDefeated && "defeated",
        ];
        return {
          id,
          name,
          img,
          initiative,
          hidden,
          isDefeated,
          isOwner,
          hasRolled: initiative !== null,
          css: css.filterJoin(" "),
        };
      });
  }

  /** Buttons outside the rows name a method of the combat. */
  _onClickAction(event, target) {
    if (target.closest(".combatant")) return this._onCombatantControl(event, target);
    return this.viewed[target.dataset.action]?.();
  }

  async _onCombatantControl(event, target) {
    const combatant = this.viewed.combatants.get(target.closest(".combatant").dataset.combatantId);
    const { action } = target.dataset;
    if (action === "rollInitiative") await this.viewed.rollInitiative([combatant.id]);
    if (action === "toggleHidden") await combatant.update({ hidden: !combatant.hidden });
    if (action !== "toggleDefeated") return;
    const defeated = !combatant.isDefeated;
    await combatant.update({ defeated });
    await combatant.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, {
      overlay: true,
      active: defeated,
    });
  }
}
