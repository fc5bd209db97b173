// dnd5e.registry: class spell lists, by identifier, and the rolls that follow from a card.
import { kindOf, originOf } from "./chat/roll-data.mjs";

const SPELLS = {
  bard: "cure-wounds detect-magic healing-word identify raise-dead resurrection vicious-mockery",
  cleric: `bless cure-wounds detect-magic healing-word hold-person protection-from-evil-and-good raise-dead resurrection revivify
    sacred-flame true-resurrection`,
  druid: "cure-wounds detect-magic healing-word reincarnate revivify true-resurrection",
  paladin: "bless cure-wounds detect-magic protection-from-evil-and-good raise-dead revivify",
  ranger: "cure-wounds detect-magic revivify",
  sorcerer: "detect-magic fire-bolt fireball magic-missile misty-step shield wish",
  warlock: "detect-magic fly hold-person misty-step protection-from-evil-and-good",
  wizard: `cone-of-cold detect-magic fire-bolt fireball fly hold-person identify magic-missile misty-step
    protection-from-evil-and-good shield wish`,
};

export const registry = {
  ready: Promise.resolve(),
  spellLists: {
    ready: true,
    forType(type, identifier) {
      if (!identifier) [type, identifier] = type.split(":");
      if (type !== "class" || !Object.hasOwn(SPELLS, identifier)) return null;
      // `has` goes by compendium UUID, and no spell here comes from a compendium.
      const spells = SPELLS[identifier].split(/\s+/);
      const indexes = spells.map((id) => ({ name: id.replaceAll("-", " ").titleCase(), system: { identifier: id } }));
      return { name: identifier.capitalize(), identifiers: new Set(spells), indexes, has: () => false };
    },
  },
  messages: {
    get: (id, kind) => game.messages.filter((roll) => id && originOf(roll) === id && (!kind || kindOf(roll) === kind)),
  },
};
