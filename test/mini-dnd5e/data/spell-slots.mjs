// CONFIG.DND5E.spellcasting: how class levels become spell slots.

/** Slots of each spell level, a digit each, for caster levels 1 to 20. */
const SLOTS =
  `2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111 433321111 433331111
  433332111 433332211`.split(/\s+/);

function setSlot(slot, type, level, max) {
  const label = type === "pact" ? "Pact Magic" : CONFIG.DND5E.spellLevels[level];
  Object.assign(slot, { type, level, label, max: slot.override ?? max });
}

export const spellcasting = {
  spell: {
    key: "spell",
    slots: true,
    progression: { full: { divisor: 1 }, half: { divisor: 2, roundUp: true }, third: { divisor: 3 } },
    calculateSlots: (level) =>
      Object.fromEntries([...(SLOTS[Math.min(level, 20) - 1] ?? "")].map((count, index) => [index + 1, Number(count)])),
    prepareSlots(spells, actor, progression) {
      const slots = this.calculateSlots(progression.spell ?? 0);
      for (let level = 1; level <= 9; level++)
        setSlot((spells[`spell${level}`] ??= {}), "spell", level, slots[level] ?? 0);
    },
  },
  pact: {
    key: "pact",
    slots: true,
    isSingleLevel: true,
    progression: { pact: { divisor: 1 } },
    calculateSlots: (level) =>
      level ? { [Math.min(5, Math.ceil(level / 2))]: [1, 2, 11, 17].filter((from) => level >= from).length } : {},
    prepareSlots(spells, actor, progression) {
      const [level, max] = Object.entries(this.calculateSlots(progression.pact))[0] ?? [0, 0];
      setSlot((spells.pact ??= {}), "pact", Number(level), max);
    },
  },
  atwill: { key: "atwill" },
  innate: { key: "innate" },
  ritual: { key: "ritual" },
};

export const spellcastingTypeOf = (progression) =>
  Object.values(spellcasting).find((model) => model.progression?.[progression])?.key;

/** Adds a class's caster levels to `progression`. `count` is how many classes share the slots. */
export function addCasterLevels(progression, { type, levels, progression: rate }, count) {
  if (!type) return;
  const { divisor, roundUp } = spellcasting[type].progression[rate];
  const rounded =
    roundUp || (count === 1 && levels >= divisor) ? Math.ceil(levels / divisor) : Math.floor(levels / divisor);
  progression[type] = (progression[type] ?? 0) + rounded;
}
