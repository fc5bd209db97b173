import { publishApi } from "./api";
import { registerWindows } from "./applications";
import { tellOfOverlaps } from "./applications/overlap-notice";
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
// The active GM serves these requests even if they have not opened the picker.
import "./core/settings/own-sets";
import { addSetCheckbox } from "./core/settings/storage";
import { followRollsToCards } from "./dnd5e/roll-cards";
import { supportKeyboard } from "./foundry/keyboard";
import { indexMessages } from "./foundry/message-index";
import { registerSettings } from "./foundry/settings";
import { registerTemplates } from "./foundry/templates";
import { watchTurns } from "./game/combat/combats";
import { syncTransformedActors } from "./game/creatures/transformation";
import { watchPreparation } from "./game/events/preparation";
import { watchApprovals } from "./game/events/refusals";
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
  renderCardsInChat();
  callAppliedHooks();
  followRollsToCards();
  // Last of those that ask to be called first, so that every other listener finds the indexes up to date.
  indexMessages();
  watchApprovals();
  addUndoButtons();
  recoverConsequences();
  runMigrations();
  supportKeyboard();
  serveRequests();
  receiveRuleErrors();
  publishApi();
});

// The last moment before the world's documents are prepared, which some rules take part in.
Hooks.once("i18nInit", () => {
  provideDataRules();
  releaseBeforeDisabling();
  startRules();
});

Hooks.once("ready", welcome);
Hooks.once("ready", tellOfOverlaps);
