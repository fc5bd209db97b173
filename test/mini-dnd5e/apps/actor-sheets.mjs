import { Trait } from "../config.mjs";
import { setting } from "../helpers.mjs";
import { formatCR, formatModifier } from "../utils.mjs";
import { SIX } from "../version.mjs";
import { PrimarySheet, sheetPart } from "./sheet.mjs";

const ROLLS = {
  ability: (actor, ability, event) => actor.rollAbilityCheck({ ability, event }),
  save: (actor, ability, event) => actor.rollSavingThrow({ ability, event }),
  skill: (actor, skill, event) => actor.rollSkill({ skill, event }),
  tool: (actor, tool, event) => actor.rollToolCheck({ tool, event }),
  deathSave: (actor, key, event) => actor.rollDeathSave({ event }),
  initiative: (actor, key, event) => actor.rollInitiativeDialog({ event }),
};

const ICONS = {
  class: "graduation-cap",
  consumable: "flask",
  container: "box-open",
  equipment: "shield-halved",
  feat: "star",
  loot: "gem",
  race: "user",
  spell: "wand-sparkles",
  tool: "screwdriver-wrench",
  weapon: "gavel",
};

const TAB_OF = { class: "features", feat: "features", race: "features", spell: "spells" };

/** The copy of a spell that an item casts is listed only if that item's activity asks for it. */
const isListed = (item) => !item.getFlag("dnd5e", "cachedFor") || item.system.linkedActivity?.spell.spellbook;

function itemRow({ id, name, type, system, labels, container }) {
  const notes = [
    CONFIG.DND5E.spellLevels[type === "spell" && system.level],
    system.levels && `Level ${system.levels}`,
    labels.activation,
    system.uses?.max && !system.uses.autoDestroy && `${system.uses.value}/${system.uses.max} uses`,
    container && `in ${container.name}`,
  ];
  const quantity = system.quantity === 1 ? undefined : system.quantity?.toString();
  return {
    id,
    name,
    quantity,
    icon: ICONS[type],
    notes: notes.filterJoin(" · "),
    wearable: ["weapon", "equipment"].includes(type),
    equipped: system.equipped,
  };
}

/** The activities under an item's row, each with its dice. The miniature lists them only where there is a choice. */
function activityRows({ system }) {
  const listed = system.activities?.filter((activity) => (SIX ? !activity.isHidden : activity.canUse)) ?? [];
  const diceOf = ({ damageParts }) => damageParts.map(({ formula }) => formula).join(" + ");
  return listed.length > 1 ? listed.map((activity) => ({ name: activity.name, dice: diceOf(activity) })) : [];
}

export class BaseActorSheet extends PrimarySheet(foundry.applications.sheets.ActorSheetV2) {
  static DEFAULT_OPTIONS = { classes: ["actor"], position: { width: 680, height: 560 } };

  _onClickAction(event, target) {
    const { actor } = this;
    const { action, type, key, n } = target.dataset;
    const item = actor.items.get(target.closest("[data-item-id]")?.dataset.itemId);
    const path = target.closest("[data-prop]")?.dataset.prop;
    const handlers = {
      roll: () => ROLLS[type](actor, key, event),
      rest: () => actor.initiateRest({ type }),
      use: () => item.use({ event }),
      edit: () => item.sheet.render({ force: true }),
      equip: () => item.update({ "system.equipped": !item.system.equipped }),
      showMember: () => game.actors.get(key).sheet.render({ force: true }),
      toggleCondition: () => actor.toggleStatusEffect(key),
      deleteEffect: () => actor.effects.get(key).delete(),
      toggleInspiration: () => actor.update({ "system.attributes.inspiration": !actor.system.attributes.inspiration }),
      togglePip: () =>
        actor.update({ [path]: foundry.utils.getProperty(actor, path) === Number(n) ? n - 1 : Number(n) }),
    };
    if (this.isEditable) handlers[action]?.();
  }

  /** A number that is typed with a sign is added to the stored one. */
  _onChangeForm(config, event) {
    const { target } = event;
    if (target.matches('[type="text"][data-dtype="Number"]') && /^[+-]\d/.test(target.value))
      target.value = String(foundry.utils.getProperty(this.actor._source, target.name) + Number(target.value));
    return super._onChangeForm(config, event);
  }

  _partData(partId) {
    return this[`_${partId}Data`]?.() ?? {};
  }

  _headerData() {
    const mayRest = this.actor.isOwner && (game.user.isGM || setting("allowRests"));
    return { rests: mayRest && CONFIG.DND5E.restTypes, subtitle: this.subtitle };
  }

  _sidebarData() {
    const { attributes, details, traits, isCharacter } = this.actor.system;
    const pips = (tally) => ({ tally, pips: [1, 2, 3].map((n) => ({ n, filled: attributes.death[tally] >= n })) });
    const death = (isCharacter || traits.important || details.level > 0) && {
      open: !attributes.hp.value,
      tallies: [pips("success"), pips("failure")],
    };
    return { death, initiative: formatModifier(attributes.init.total) };
  }

  _detailsData() {
    const { abilities, skills, tools } = this.actor.system;
    const rows = (type, entries) =>
      Object.entries(entries).map(([key, { total, value }]) => ({
        type,
        key,
        label: Trait.keyLabel(key, { trait: type }),
        bonus: formatModifier(total),
        trained: value >= 1,
      }));
    return {
      abilities: Object.entries(abilities).map(([key, { value, mod, save }]) => ({
        key,
        value,
        mod: formatModifier(mod),
        save: formatModifier(save.value),
      })),
      skills: [...rows("skill", skills), ...rows("tool", tools)],
    };
  }

  #itemsOn(tab) {
    const items = this.actor.items.filter((item) => (TAB_OF[item.type] ?? "inventory") === tab && isListed(item));
    const itemContext = Object.fromEntries(items.map((item) => [item.id, { activities: activityRows(item) }]));
    return { items: items.map(itemRow), itemContext };
  }

  _inventoryData() {
    const counters = Object.entries(this.actor.system.currency).map(([coin, value]) => ({
      name: `system.currency.${coin}`,
      label: coin,
      value,
    }));
    return { ...this.#itemsOn("inventory"), counters };
  }

  _featuresData() {
    return this.#itemsOn("features");
  }

  _spellsData() {
    const slots = Object.entries(this.actor.system.spells).filter(([, { max }]) => max);
    return {
      ...this.#itemsOn("spells"),
      counters: slots.map(([key, slot]) => ({ ...slot, name: `system.spells.${key}.value` })),
    };
  }

  _effectsData() {
    const offered = CONFIG.statusEffects.filter(({ id, hud }) => hud !== false && id !== "exhaustion");
    return {
      effects: this.actor.effects.contents,
      conditions: offered.map(({ id, name }) => ({ id, name, active: this.actor.statuses.has(id) })),
    };
  }
}

const CREATURE_TABS = {
  inventory: "Gear",
  details: "Checks",
  features: "Features",
  spells: "Spells",
  effects: "Effects",
};

const CREATURE_PARTS = {
  header: sheetPart("actor-header"),
  sidebar: sheetPart("vitals"),
  tabs: sheetPart("tabs"),
  details: sheetPart("checks"),
  inventory: sheetPart("items"),
  features: sheetPart("items"),
  spells: sheetPart("items"),
  effects: sheetPart("effects"),
};

export class CharacterActorSheet extends BaseActorSheet {
  static DEFAULT_OPTIONS = { classes: ["character"] };
  static PARTS = CREATURE_PARTS;
  static TAB_LABELS = CREATURE_TABS;

  get subtitle() {
    return this.actor.itemTypes.class.map(({ name, system }) => `${name} ${system.levels}`).join(" / ");
  }
}

export class NPCActorSheet extends BaseActorSheet {
  static DEFAULT_OPTIONS = { classes: ["npc"] };
  static PARTS = CREATURE_PARTS;
  static TAB_LABELS = CREATURE_TABS;

  get subtitle() {
    const { details, traits } = this.actor.system;
    return `${CONFIG.DND5E.actorSizes[traits.size].label} ${details.type.value}, CR ${formatCR(details.cr)}`;
  }
}

export class GroupActorSheet extends BaseActorSheet {
  static DEFAULT_OPTIONS = { classes: ["group"], position: { width: 480, height: "auto" } };
  static PARTS = { header: sheetPart("actor-header"), members: sheetPart("members") };
  static TAB_LABELS = { members: "Members" };
}
