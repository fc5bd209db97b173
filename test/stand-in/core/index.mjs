// Assembles the `foundry` namespace, CONFIG and the other globals. Needs a DOM and a global Handlebars.
import "./primitives.mjs";
import { ActiveEffect } from "./active-effect.mjs";
import { ActiveEffect as ActiveEffect14 } from "./active-effect-14.mjs";
import { Actor, Item } from "./actor.mjs";
import { ApplicationV2, HandlebarsApplicationMixin, instances } from "./application.mjs";
import { Canvas, Token, TokenLayer } from "./canvas.mjs";
import { ChatLog } from "./chat-log.mjs";
import { ChatMessage } from "./chat.mjs";
import * as collections from "./collections.mjs";
import { CombatTracker } from "./combat-tracker.mjs";
import { Combat, Combatant, CombatantGroup } from "./combat.mjs";
import { ContextMenu } from "./context-menu.mjs";
import * as constants from "./constants.mjs";
import { DataModel, TypeDataModel } from "./data-model.mjs";
import { logCompatibilityWarning } from "./deprecations.mjs";
import { DialogV2 } from "./dialog.mjs";
import * as diceTerms from "./dice-terms.mjs";
import { Document } from "./document.mjs";
import { EmbeddedCollection, EmbeddedCollectionField } from "./embedded.mjs";
import * as dataFields from "./fields.mjs";
import { readTextFromFile, saveDataToFile } from "./files.mjs";
import * as formInputs from "./form-inputs.mjs";
import { becomeFoundry14 } from "./foundry-14.mjs";
import { Game, WORLD_COLLECTIONS } from "./game.mjs";
import { BaseGrid, GridlessGrid, HexagonalGrid, SquareGrid } from "./grid.mjs";
import { Rectangle } from "./grid-layer.mjs";
import { Hooks } from "./hooks.mjs";
import { Localization } from "./i18n.mjs";
import * as inert from "./inert.mjs";
import { KeyboardManager } from "./keyboard.mjs";
import { Level } from "./level.mjs";
import * as library from "./library-documents.mjs";
import { Notifications } from "./notifications.mjs";
import { Players, SceneControls, TokenHUD } from "./panels.mjs";
import { PrototypeToken } from "./prototype-token.mjs";
import { is14, setGeneration } from "./release.mjs";
import { RollResolver } from "./roll-resolver.mjs";
import { RollTable, TableResult } from "./roll-table.mjs";
import { Roll } from "./roll.mjs";
import { Ruler, TokenRuler } from "./rulers.mjs";
import { SceneConfig } from "./scene-config.mjs";
import { Scene, TokenDocument } from "./scene.mjs";
import { SettingsConfig } from "./settings-config.mjs";
import { ActorSheetV2, DocumentSheetConfig, DocumentSheetV2, ItemSheetV2 } from "./sheets.mjs";
import { getTemplate, helpers, loadTemplates, renderTemplate } from "./templates.mjs";
import { TextEditor } from "./text-editor.mjs";
import { CalendarData, SIMPLIFIED_GREGORIAN_CALENDAR_CONFIG } from "./time.mjs";
import { User } from "./user.mjs";
import * as allUtils from "./utils.mjs";
import * as uuid from "./uuid.mjs";
import { AmbientLightDocument } from "./lights.mjs";
import { ClockwiseSweepPolygon, WallDocument } from "./walls.mjs";

// Names that are the stand-in's own are kept out of the namespace.
const { script, ...terms } = diceTerms;
const { DataModelValidationError, installValue, isValidId, parseJSON, ...fields } = dataFields;
const { AbstractFormInputElement, FormDataExtended, choicesToOptions, ...inputs } = formInputs;
const { isPlainObject, ...utils } = allUtils;

const CONST = { ...constants };

const documents = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  CombatantGroup,
  Item,
  Level,
  RollTable,
  Scene,
  TableResult,
  TokenDocument,
  User,
  WallDocument,
  AmbientLightDocument,
  ...library,
};

function createNamespace() {
  const baseDocuments = Object.fromEntries(Object.values(documents).map((cls) => [`Base${cls.documentName}`, cls]));
  return utils.mergeObject(inert.namespaces, {
    abstract: { DataModel, Document, EmbeddedCollection, TypeDataModel },
    applications: {
      api: { ApplicationV2, Dialog: DialogV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
      apps: { DocumentSheetConfig },
      dice: { RollResolver },
      elements: { AbstractFormInputElement },
      fields: inputs,
      handlebars: { getTemplate, loadTemplates, renderTemplate, ...helpers },
      hud: { TokenHUD },
      instances,
      settings: { SettingsConfig },
      sidebar: { tabs: { ChatLog, CombatTracker } },
      sheets: { ActorSheetV2, ItemSheetV2, SceneConfig },
      ui: { Players, SceneControls },
      ux: { ContextMenu, FormDataExtended, TextEditor },
    },
    canvas: {
      geometry: { ClockwiseSweepPolygon },
      interaction: { Ruler },
      layers: { TokenLayer },
      placeables: { Token, tokens: { TokenRuler } },
    },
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
    grid: { BaseGrid, GridlessGrid, HexagonalGrid, SquareGrid },
    helpers: { Hooks, Localization, interaction: { KeyboardManager } },
    utils: { ...utils, ...uuid, logCompatibilityWarning, readTextFromFile, saveDataToFile },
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
      Canvas: {
        polygonBackends: Object.fromEntries(
          ["light", "move", "sight", "sound"].map((type) => [type, ClockwiseSweepPolygon]),
        ),
        rulerClass: Ruler,
      },
      ChatMessage: { template: "templates/sidebar/chat-message.hbs" },
      Combat: { initiative: { formula: "1d20", decimals: 2 } },
      Dice: {
        fulfillment: {
          dice: Object.fromEntries([4, 6, 8, 10, 12, 20, 100].map((n) => [`d${n}`, { label: `d${n}`, icon: "" }])),
          methods: {
            mersenne: { label: "Digital Roll", interactive: false },
            manual: { label: "Manual Input", interactive: true, icon: '<i class="fa-solid fa-keyboard"></i>' },
          },
          defaultMethod: "",
        },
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
      Token: { objectClass: Token, rulerClass: TokenRuler },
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
      ui: { chat: ChatLog, combat: CombatTracker, controls: SceneControls, players: Players },
      ux: { ContextMenu, TextEditor },
    },
  ].reduce((config, layer) => utils.mergeObject(config, layer), Object.fromEntries(perDocument));
}

/** Define the globals that a package expects to find when its scripts are imported. */
export function install(environment) {
  setGeneration(environment.generation);
  if (is14()) documents.ActiveEffect = ActiveEffect14;
  DocumentSheetConfig.registerSheet(Scene, "core", SceneConfig);
  Handlebars.registerHelper(helpers);
  // dnd5e 5.3 reads these two without declaring them: in its hit point step, and for an item's effects.
  globalThis.context ??= undefined;
  globalThis.parent ??= undefined;
  Object.assign(globalThis, documents, inert.globals, {
    CONST,
    Hooks,
    Roll,
    PIXI: { Rectangle },
    Collection: utils.Collection,
    Color: utils.Color,
    HandlebarsHelpers: helpers,
    fromUuid: uuid.fromUuid,
    fromUuidSync: uuid.fromUuidSync,
    getDocumentClass: (name) => CONFIG[name]?.documentClass,
    foundry: Object.assign(createNamespace(), { CONST }),
    CONFIG: createConfig(),
    canvas: new Canvas(),
    game: Object.assign(new Game(environment), inert.game),
    ui: { ...inert.ui, notifications: new Notifications() },
  });
  if (is14()) becomeFoundry14();
}
