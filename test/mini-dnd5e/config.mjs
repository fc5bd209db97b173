// CONFIG.DND5E
import { LongRestDialog, ShortRestDialog } from "./apps/rest-dialogs.mjs";
import { mapValues } from "./helpers.mjs";
import { SIX } from "./version.mjs";

const words = (text) => text.split(/\s+/);
const titled = (text) => Object.fromEntries(words(text).map((id) => [id, id.replace(/[A-Z]/g, " $&").capitalize()]));
const labelled = (labels, more = () => ({})) => mapValues(labels, (label, id) => ({ label, ...more(id) }));
const withAbility = (entries) => mapValues(entries, ([label, ability]) => ({ label, ability }));
const conversions = (units) => mapValues(units, (conversion, id) => ({ conversion, label: id, abbreviation: id }));
const setOf = (text) => new Set(words(text));

function statuses(ids, details) {
  const icon = (id) => (["dead", "prone", "unconscious"].includes(id) ? id : "status");
  return mapValues(titled(ids), (name, id) => ({ name, img: `systems/dnd5e/icons/${icon(id)}.svg`, ...details[id] }));
}

const helpless = { statuses: ["incapacitated"] };
const armorTypes = {
  light: "Light Armor",
  medium: "Medium Armor",
  heavy: "Heavy Armor",
  natural: "Natural Armor",
  shield: "Shield",
};

export const DND5E = {
  abilities: labelled(
    { str: "Strength", dex: "Dexterity", con: "Constitution", int: "Intelligence", wis: "Wisdom", cha: "Charisma" },
    (abbreviation) => ({ abbreviation }),
  ),
  skills: withAbility({
    acr: ["Acrobatics", "dex"],
    ani: ["Animal Handling", "wis"],
    arc: ["Arcana", "int"],
    ath: ["Athletics", "str"],
    dec: ["Deception", "cha"],
    his: ["History", "int"],
    ins: ["Insight", "wis"],
    itm: ["Intimidation", "cha"],
    inv: ["Investigation", "int"],
    med: ["Medicine", "wis"],
    nat: ["Nature", "int"],
    prc: ["Perception", "wis"],
    prf: ["Performance", "cha"],
    per: ["Persuasion", "cha"],
    rel: ["Religion", "int"],
    slt: ["Sleight of Hand", "dex"],
    ste: ["Stealth", "dex"],
    sur: ["Survival", "wis"],
  }),
  tools: mapValues(
    { alchemist: "int", cook: "wis", disg: "cha", flute: "cha", herb: "int", lute: "cha", smith: "str", thief: "dex" },
    (ability) => ({ ability }),
  ),
  actorSizes: labelled(
    { tiny: "Tiny", sm: "Small", med: "Medium", lg: "Large", huge: "Huge", grg: "Gargantuan" },
    (id) => ({
      numerical: ["tiny", "sm", "med", "lg", "huge", "grg"].indexOf(id),
      token: { tiny: 0.5, lg: 2, huge: 3, grg: 4 }[id],
    }),
  ),
  creatureTypes: labelled(
    titled(
      "aberration beast celestial construct dragon elemental fey fiend giant humanoid monstrosity ooze plant undead",
    ),
  ),
  damageTypes: labelled(
    titled("acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder"),
    (id) => ({ isPhysical: ["bludgeoning", "piercing", "slashing"].includes(id) }),
  ),
  healingTypes: labelled({ healing: "Healing", temphp: "Temporary Hit Points", maximum: "Maximum Hit Points" }),
  movementTypes: labelled(titled("walk burrow climb fly swim")),
  senses: titled("blindsight darkvision tremorsense truesight"),
  currencies: conversions({ pp: 0.1, gp: 1, ep: 2, sp: 10, cp: 100 }),
  movementUnits: conversions({ ft: 1, mi: 5280, m: 10 / 3, km: 10_000 / 3 }),
  weightUnits: conversions({ lb: 1, tn: 2000, kg: 2.5, Mg: 2500 }),

  activityActivationTypes: labelled({
    ...titled("action reaction minute hour day longRest shortRest encounter turnStart turnEnd special"),
    bonus: "Bonus Action",
    legendary: "Legendary Action",
    mythic: "Mythic Action",
    lair: "Lair Action",
  }),
  activityTypes: {},
  armorTypes,
  equipmentTypes: { ...armorTypes, ...titled("clothing ring rod trinket wand wondrous") },
  attackModes: labelled({ oneHanded: "One-Handed", twoHanded: "Two-Handed", ...titled("offhand ranged thrown") }),
  consumableTypes: labelled({ ammo: "Ammunition", ...titled("food poison potion rod scroll trinket wand") }),
  itemRarity: mapValues(titled("common uncommon rare veryRare legendary artifact"), (label) => label.toLowerCase()),
  itemProperties: labelled(
    {
      ...titled("concentration material ritual somatic stealthDisadvantage"),
      vocal: "Verbal",
      amm: "Ammunition",
      fin: "Finesse",
      hvy: "Heavy",
      lgt: "Light",
      mgc: "Magical",
      rch: "Reach",
      ret: "Returning",
      sil: "Silvered",
      thr: "Thrown",
      two: "Two-Handed",
      ver: "Versatile",
    },
    (id) => ({ isPhysical: ["mgc", "sil"].includes(id) }),
  ),
  validProperties: {
    ...mapValues(titled("consumable container feat loot tool"), () => setOf("mgc")),
    equipment: setOf("mgc stealthDisadvantage"),
    spell: setOf("vocal somatic material concentration ritual"),
    weapon: setOf("amm fin hvy lgt mgc rch ret sil thr two ver"),
  },
  weaponTypeMap: { simpleM: "melee", simpleR: "ranged", martialM: "melee", martialR: "ranged", siege: "ranged" },
  spellLevels: ["Cantrip", ...words("1st 2nd 3rd 4th 5th 6th 7th 8th 9th").map((level) => `${level} Level`)],

  bloodied: { name: "Bloodied", img: "systems/dnd5e/icons/bloodied.svg", threshold: SIX ? 50 : 0.5 },
  conditionTypes: statuses(
    `bleeding blinded charmed deafened dehydration exhaustion frightened grappled incapacitated invisible malnutrition paralyzed
     petrified poisoned prone restrained silenced stunned suffocation surprised unconscious`,
    {
      ...mapValues(titled("bleeding dehydration malnutrition silenced suffocation surprised"), () => ({
        pseudo: true,
      })),
      ...mapValues(titled("paralyzed petrified stunned"), () => helpless),
      exhaustion: { levels: 6, reduction: { rolls: 2, speed: 5 } },
      unconscious: { ...helpless, riders: ["prone"] },
    },
  ),
  statusEffects: statuses(
    "concentrating coverHalf coverThreeQuarters coverTotal dead dodging flying hiding sleeping stable",
    {
      concentrating: { special: "CONCENTRATING" },
      coverHalf: { coverBonus: 2 },
      coverThreeQuarters: { coverBonus: 5 },
      sleeping: { statuses: ["incapacitated", "unconscious"] },
    },
  ),
  conditionEffects: {
    noMovement: setOf("exhaustion-5 grappled paralyzed petrified restrained unconscious"),
    halfMovement: setOf("exhaustion-2"),
    halfHealth: setOf("exhaustion-4"),
    dehydrated: setOf("dehydration"),
    malnourished: setOf("malnutrition"),
    abilityCheckDisadvantage: setOf("poisoned exhaustion-1"),
    abilitySaveDisadvantage: setOf("exhaustion-3"),
    attackDisadvantage: setOf("poisoned exhaustion-3"),
  },

  restTypes: {
    short: {
      label: "DND5E.REST.Short.Label",
      icon: "fa-solid fa-utensils",
      duration: { normal: 60, gritty: 480, epic: 1 },
      dialogClass: ShortRestDialog,
      activationPeriods: ["shortRest"],
      recoverPeriods: ["sr"],
      recoverSpellSlotTypes: setOf("pact"),
      ...(SIX && { expiryEvents: ["shortRest"] }),
    },
    long: {
      label: "DND5E.REST.Long.Label",
      icon: "fa-solid fa-campground",
      duration: { normal: 480, gritty: 10_080, epic: 60 },
      dialogClass: LongRestDialog,
      activationPeriods: ["longRest"],
      recoverPeriods: ["lr", "sr"],
      recoverSpellSlotTypes: setOf("spell pact"),
      exhaustionDelta: -1,
      ...{ newDay: true, recoverHitDice: true, recoverHitPoints: true, recoverTemp: true, recoverTempMax: true },
      ...(SIX && { expiryEvents: ["shortRest", "longRest"] }),
    },
  },
  requests: {
    async rest(actor, request, config) {
      return (await actor.initiateRest({ ...config, request, advanceTime: false }))?.message ?? null;
    },
    async skill(actor, request, config, { event } = {}) {
      const data = { flags: { dnd5e: { requestResult: { actorUuid: actor.uuid, requestId: request.id } } } };
      return (await actor.rollSkill({ ...config, event }, {}, { data }))?.[0].parent ?? null;
    },
  },
};

const TOOL_NAMES = {
  alchemist: "Alchemist's Supplies",
  cook: "Cook's Utensils",
  disg: "Disguise Kit",
  flute: "Flute",
  herb: "Herbalism Kit",
  lute: "Lute",
  smith: "Smith's Tools",
  thief: "Thieves' Tools",
};

/** dnd5e.documents.Trait */
export const Trait = {
  keyLabel(key, { trait } = {}) {
    const tables = [DND5E.damageTypes, DND5E.conditionTypes, DND5E.skills, DND5E.abilities];
    const entry = tables.map((table) => table[key]).find(Boolean);
    return (trait === "tool" ? TOOL_NAMES[key] : (entry?.label ?? entry?.name)) ?? key;
  },
};

/** Turns the labels that modules add into text, and builds Foundry's list of statuses anew. */
export function finishConfig() {
  const { restTypes, itemProperties, conditionTypes, statusEffects } = DND5E;
  for (const entry of [restTypes, itemProperties, conditionTypes, statusEffects].flatMap(Object.values)) {
    for (const key of ["label", "name"]) if (entry[key]) entry[key] = game.i18n.localize(entry[key]);
  }
  CONFIG.statusEffects = Object.entries({ ...statusEffects, ...conditionTypes }).map(([id, { special, ...status }]) => {
    if (special) CONFIG.specialStatusEffects[special] = id;
    return { id, _id: dnd5e.utils.staticID(`dnd5e${id}`), ...status };
  });
}
