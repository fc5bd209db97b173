import * as Filter from "./filter.mjs";
import { ACTIVITIES } from "./activities/kinds.mjs";
import { Actor5e } from "./actor/actor.mjs";
import { TransformationSetting } from "./actor/transformation.mjs";
import * as actorSheets from "./apps/actor-sheets.mjs";
import { ItemSheet5e } from "./apps/item-sheet.mjs";
import * as restDialogs from "./apps/rest-dialogs.mjs";
import * as rollDialogs from "./apps/roll-dialogs.mjs";
import { CombatTracker5e } from "./apps/tracker.mjs";
import { EffectApplicationElement } from "./chat/effect-tray.mjs";
import { ChatMessage5e } from "./chat/message.mjs";
import { MESSAGE_MODELS, recordRequestResult } from "./chat/models.mjs";
import { DND5E, Trait, finishConfig } from "./config.mjs";
import { CurrencyManager } from "./currency.mjs";
import { AttributesFields } from "./data/creature.mjs";
import { CharacterData, NPCData } from "./data/creatures.mjs";
import { GroupData } from "./data/group.mjs";
import { ITEM_MODELS } from "./data/items.mjs";
import { spellcasting } from "./data/spell-slots.mjs";
import { BasicDie, BasicRoll } from "./dice/basic-roll.mjs";
import { D20Die, D20Roll } from "./dice/d20-roll.mjs";
import { DamageRoll, aggregateDamageRolls } from "./dice/damage-roll.mjs";
import { Combat5e, Combatant5e } from "./documents/combat.mjs";
import { ActiveEffect5e, EFFECT_MODELS } from "./documents/effect.mjs";
import { Item5e } from "./documents/item.mjs";
import { mapValues } from "./helpers.mjs";
import { registry } from "./registry.mjs";
import { registerSettings } from "./settings.mjs";
import * as utils from "./utils.mjs";

const dice = { BasicDie, BasicRoll, D20Die, D20Roll, DamageRoll };
const documents = { ActiveEffect5e, Actor5e, ChatMessage5e, Combat5e, Combatant5e, Item5e };

globalThis.dnd5e = {
  applications: {
    CurrencyManager,
    actor: { ...actorSheets, ...restDialogs },
    combat: { CombatTracker5e },
    dice: rollDialogs,
    item: { ItemSheet5e },
  },
  config: DND5E,
  dataModels: { actor: { AttributesFields }, settings: { TransformationSetting } },
  dice: { ...dice, aggregateDamageRolls },
  documents: { ...documents, Trait, activity: { AttackActivity: ACTIVITIES.attack } },
  Filter,
  registry,
  settings: {},
  utils,
};

function registerSheets() {
  const register = (documentClass, sheet, types) =>
    foundry.applications.apps.DocumentSheetConfig.registerSheet(documentClass, "dnd5e", sheet, {
      types,
      makeDefault: true,
    });
  register(Actor, actorSheets.CharacterActorSheet, ["character"]);
  register(Actor, actorSheets.NPCActorSheet, ["npc"]);
  register(Actor, actorSheets.GroupActorSheet, ["group"]);
  register(Item, ItemSheet5e);
}

Hooks.once("init", () => {
  globalThis.dnd5e = game.dnd5e = Object.assign(game.system, globalThis.dnd5e);
  CONFIG.DND5E = Object.assign(DND5E, {
    activityTypes: mapValues(ACTIVITIES, (documentClass) => ({ documentClass })),
    spellcasting,
  });
  for (const documentClass of Object.values(documents))
    CONFIG[documentClass.documentName].documentClass = documentClass;
  CONFIG.Actor.dataModels = { character: CharacterData, npc: NPCData, group: GroupData };
  CONFIG.Item.dataModels = ITEM_MODELS;
  CONFIG.ChatMessage.dataModels = MESSAGE_MODELS;
  Object.assign(CONFIG.ActiveEffect.dataModels, EFFECT_MODELS);
  Object.assign(CONFIG.Dice, dice, { rolls: [BasicRoll, D20Roll, DamageRoll] });
  CONFIG.Dice.terms.d = BasicDie;
  CONFIG.time.roundTime = 6;
  CONFIG.ui.combat = CombatTracker5e;
  Object.defineProperty(CONFIG.Actor.collection.prototype, "party", {
    get: () => game.actors.get(game.settings.get("dnd5e", "primaryParty").actor) ?? null,
  });
  window.customElements.define("effect-application", EffectApplicationElement);
  registerSettings();
  registerSheets();
});

Hooks.once("i18nInit", finishConfig);
Hooks.on("renderCombatTracker", (tracker, element) => tracker.renderGroups(element));
Hooks.on("createChatMessage", recordRequestResult);
