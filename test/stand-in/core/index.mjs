// Assembles the `foundry` namespace, CONFIG and the other globals. Needs a DOM and a global Handlebars.
import "./primitives.mjs";
import { ActiveEffect } from "./active-effect.mjs";
import { Actor, Item } from "./actor.mjs";
import { ApplicationV2, HandlebarsApplicationMixin, instances } from "./application.mjs";
import { Canvas, Token, TokenLayer } from "./canvas.mjs";
import { ChatLog } from "./chat-log.mjs";
import { ChatMessage } from "./chat.mjs";
import * as collections from "./collections.mjs";
import { CombatTracker } from "./combat-tracker.mjs";
import { Combat, Combatant, CombatantGroup } from "./combat.mjs";
import * as CONST from "./constants.mjs";
import { DataModel, TypeDataModel } from "./data-model.mjs";
import { DialogV2 } from "./dialog.mjs";
import * as diceTerms from "./dice-terms.mjs";
import { Document } from "./document.mjs";
import { EmbeddedCollection, EmbeddedCollectionField } from "./embedded.mjs";
import * as dataFields from "./fields.mjs";
import * as formInputs from "./form-inputs.mjs";
import { Game, WORLD_COLLECTIONS } from "./game.mjs";
import { SquareGrid } from "./grid.mjs";
import { Hooks } from "./hooks.mjs";
import { Localization } from "./i18n.mjs";
import * as inert from "./inert.mjs";
import * as library from "./library-documents.mjs";
import { Notifications } from "./notifications.mjs";
import { PrototypeToken } from "./prototype-token.mjs";
import { Roll } from "./roll.mjs";
import { Scene, TokenDocument } from "./scene.mjs";
import { SettingsConfig } from "./settings-config.mjs";
import { ActorSheetV2, DocumentSheetConfig, DocumentSheetV2, ItemSheetV2 } from "./sheets.mjs";
import { getTemplate, helpers, loadTemplates, renderTemplate } from "./templates.mjs";
import { TextEditor } from "./text-editor.mjs";
import { CalendarData, SIMPLIFIED_GREGORIAN_CALENDAR_CONFIG } from "./time.mjs";
import { User } from "./user.mjs";
import * as allUtils from "./utils.mjs";
import * as uuid from "./uuid.mjs";

// Names that are the stand-in's own are kept out of the namespace.
const { script, ...terms } = diceTerms;
const { DataModelValidationError, installValue, isValidId, ...fields } = dataFields;
const { AbstractFormInputElement, FormDataExtended, choicesToOptions, ...inputs } = formInputs;
const { isPlainObject, ...utils } = allUtils;

const documents = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  CombatantGroup,
  Item,
  Scene,
  TokenDocument,
  User,
  ...library,
};
const baseDocuments = Object.fromEntries(Object.values(documents).map((cls) => [`Base${cls.documentName}`, cls]));

function createNamespace() {
  return utils.mergeObject(inert.namespaces, {
    CONST,
    abstract: { DataModel, Document, EmbeddedCollection, TypeDataModel },
    applications: {
      api: { ApplicationV2, Dialog: DialogV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
      apps: { DocumentSheetConfig },
      elements: { AbstractFormInputElement },
      fields: inputs,
      handlebars: { getTemplate, loadTemplates, renderTemplate, ...helpers },
      instances,
      settings: { SettingsConfig },
      sidebar: { tabs: { ChatLog, CombatTracker } },
      sheets: { ActorSheetV2, ItemSheetV2 },
      ux: { FormDataExtended, TextEditor },
    },
    canvas: { layers: { TokenLayer }, placeables: { Token } },
    data: {
      CalendarData,
      PrototypeToken,
      SIMPLIFIED_GREGORIAN_CALENDAR_CONFIG,
      fields: { ...fields, EmbeddedCollectionField },
      validation: { DataModelValidationError },
      validators: { isValidId },
    },
    dice: { Roll, terms },
    documents: { ...documents, ...baseDocuments, collections },
    grid: { SquareGrid },
    helpers: { Hooks, Localization },
    utils: { ...utils, ...uuid },
  });
}

function createConfig() {
  const perDocument = Object.values(documents).map((cls) => [
    cls.documentName,
    {
      documentClass: cls,
      collection: WORLD_COLLECTIONS[cls.documentName],
      compendiumIndexFields: [],
      dataModels: {},
      typeIcons: {},
      typeLabels: {},
    },
  ]);
  return [
    inert.config,
    {
      ChatMessage: { template: "templates/sidebar/chat-message.hbs" },
      Combat: { initiative: { formula: "1d20", decimals: 2 } },
      Dice: {
        functions: {},
        randomUniform: Math.random,
        rolls: [Roll],
        terms: { d: terms.Die },
        termTypes: { ...terms, Die: terms.Die },
        rollModes: Object.fromEntries(
          Object.entries(CONST.DICE_ROLL_MODES).map(([name, mode]) => [mode, { label: name.titleCase() }]),
        ),
      },
      TextEditor: { enrichers: [] },
      Token: { objectClass: Token },
      compatibility: { excludePatterns: [] },
      compendium: { uuidRedirects: {} },
      queries: {},
      sounds: { dice: "sounds/dice.wav" },
      specialStatusEffects: {
        DEFEATED: "dead",
        INVISIBLE: "invisible",
        BLIND: "blind",
        BURROW: "burrow",
        HOVER: "hover",
        FLY: "fly",
      },
      statusEffects: [],
      time: {
        roundTime: 0,
        turnTime: 0,
        worldCalendarClass: CalendarData,
        worldCalendarConfig: SIMPLIFIED_GREGORIAN_CALENDAR_CONFIG,
      },
      ui: { chat: ChatLog, combat: CombatTracker },
      ux: { TextEditor },
    },
  ].reduce((config, layer) => utils.mergeObject(config, layer), Object.fromEntries(perDocument));
}

/** Define the globals that a package expects to find when its scripts are imported. */
export function install(environment) {
  Handlebars.registerHelper(helpers);
  Object.assign(globalThis, documents, inert.globals, {
    CONST,
    Hooks,
    Roll,
    Collection: utils.Collection,
    Color: utils.Color,
    HandlebarsHelpers: helpers,
    fromUuid: uuid.fromUuid,
    fromUuidSync: uuid.fromUuidSync,
    getDocumentClass: (name) => CONFIG[name]?.documentClass,
    foundry: createNamespace(),
    CONFIG: createConfig(),
    canvas: new Canvas(),
    game: Object.assign(new Game(environment), inert.game),
    ui: { ...inert.ui, notifications: new Notifications() },
  });
}
