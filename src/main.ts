import { publishApi } from "./api";
import { registerWindows } from "./applications";
import { reportOverlaps } from "./applications/overlap-notice";
import { welcome } from "./applications/welcome";
import { renderCardsInChat } from "./core/cards/card";
import { callAppliedHooks } from "./core/cards/hooks";
import { runMigrations } from "./core/consequences/migrations";
import { recoverConsequences } from "./core/consequences/recovery";
import { addUndoButtons } from "./core/consequences/undo";
import { releaseBeforeDisabling } from "./core/disabling";
import { serveRequests } from "./core/requests";
import { receiveRuleErrors } from "./core/rules/errors";
import { addOverlaps } from "./core/rules/overlaps";
import { setTopic } from "./core/rules/rule";
import { initializeRules, startRules } from "./core/rules/runner";
import { addSet } from "./core/rules/sets";
import "./core/settings/own-set-requests";
import { addSetCheckbox } from "./core/settings/storage";
import { followRollsToCards } from "./dnd5e/roll-cards";
import { indexDocuments } from "./foundry/document-index";
import { supportKeyboard } from "./foundry/keyboard";
import { registerSettings } from "./foundry/settings";
import { registerTemplates } from "./foundry/templates";
import { watchTurns } from "./game/combat/turns";
import { syncTransformedActors } from "./game/creatures/transformation";
import { waitAfterHitDice } from "./game/events/hit-points";
import { watchPreparation } from "./game/events/preparation";
import { watchApprovals } from "./game/events/refusals";
import { watchResults } from "./game/rolls/results";
import { provideDataRules } from "./own-rules";
import { TOPICS } from "./rules";
import { OVERLAPS } from "./rules/overlaps";
import { SETS } from "./rules/sets";

Hooks.once("init", () => {
  TOPICS.forEach(setTopic);
  SETS.forEach(addSet);
  SETS.forEach(addSetCheckbox);
  addOverlaps(OVERLAPS);
  registerWindows();
  registerSettings();
  registerTemplates();
  watchTurns();
  syncTransformedActors();
  initializeRules();
  watchPreparation();
  waitAfterHitDice();
  watchResults();
  renderCardsInChat();
  callAppliedHooks();
  followRollsToCards();
  // Of the listeners that ask to be first, the last one registered wins. The indexes must be updated before any other.
  indexDocuments();
  watchApprovals();
  addUndoButtons();
  recoverConsequences();
  runMigrations();
  supportKeyboard();
  serveRequests();
  receiveRuleErrors();
  publishApi();
});

// This is the last hook before the world's documents are prepared, and some rules change prepared data.
Hooks.once("i18nInit", () => {
  provideDataRules();
  releaseBeforeDisabling();
  startRules();
});

Hooks.once("ready", welcome);
Hooks.once("ready", reportOverlaps);
