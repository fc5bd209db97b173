import { deltasOf } from "../activities/consume.mjs";
import { rollMessage } from "../chat/roll-data.mjs";
import { merge, permittedTwice } from "../helpers.mjs";
import { SIX } from "../version.mjs";
import { extend, modesOf } from "./tests.mjs";

const [SUCCESS, FAILURE] = ["system.attributes.death.success", "system.attributes.death.failure"];
const CHAT_STRINGS = {
  revive: "DND5E.DeathSaveCriticalSuccess",
  stable: "DND5E.DeathSaveSuccess",
  death: "DND5E.DeathSaveFailure",
};

export const outcomeText = (outcome, name) => game.i18n.format(CHAT_STRINGS[outcome], { name });

function resultOf(roll, { success, failure }) {
  const cleared = { [SUCCESS]: 0, [FAILURE]: 0 };
  if (roll.total < (roll.options.target ?? 10)) {
    const failures = Math.min(3, failure + (roll.isFumble ? 2 : 1));
    return { updates: { [FAILURE]: failures }, outcome: failures === 3 ? "death" : undefined };
  }
  if (roll.isCritical) return { updates: { ...cleared, "system.attributes.hp.value": 1 }, outcome: "revive" };
  return success === 2 ? { updates: cleared, outcome: "stable" } : { updates: { [SUCCESS]: success + 1 } };
}

export const DeathSaves = (Base) =>
  class extends Base {
    async rollDeathSave(config = {}, dialog = {}, message = {}) {
      const { death, hp } = this.system.attributes;
      if (hp.value > 0 || death.success >= 3 || death.failure >= 3) {
        ui.notifications.warn("DND5E.DeathSaveUnnecessary", { localize: true });
        return null;
      }
      const posting = merge({ data: { ...rollMessage("death"), flavor: "Death Saving Throw" } }, message);
      const test = extend({ target: 10, ...config }, ["deathSave"], {
        options: { ...modesOf(death.roll), minimum: death.roll.min },
      });
      const rolls = await this.rollSavingThrow(test, dialog, posting);
      if (!rolls) return null;

      const { updates, outcome } = resultOf(rolls[0], death);
      const details = {
        subject: this,
        updates,
        ...(outcome && (SIX ? { outcome } : { chatString: CHAT_STRINGS[outcome] })),
      };
      if (!permittedTwice("rollDeathSave", rolls, details)) return rolls;
      const deltas = deltasOf(this, { actor: details.updates ?? {}, delete: [], item: [] });
      if (!foundry.utils.isEmpty(details.updates)) await this.update(details.updates);
      const told = await this.#tellOutcome({ ...details, deltas }, rolls[0].parent, posting.rollMode);
      Hooks.callAll("dnd5e.postRollDeathSave", rolls, { message: told, subject: this });
      return rolls;
    }

    /** 6 writes the outcome and every changed number on the roll's own card; 5.3 posts another with the outcome. */
    async #tellOutcome({ outcome = null, deltas, chatString }, card, rollMode) {
      if (SIX) await card?.update({ "system.deltas": deltas, "system.outcome": outcome });
      if (SIX) return card;
      if (!chatString) return undefined;
      const content = game.i18n.format(chatString, { name: foundry.utils.escapeHTML(this.name) });
      const data = { content, speaker: ChatMessage.getSpeaker({ actor: this }) };
      return ChatMessage.implementation.create(CONFIG.Dice.BasicRoll.withMode(data, rollMode));
    }
  };
