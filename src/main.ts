import { publishApi } from "./api";
import { provideDataRules } from "./data-rules";
import { followRollsToCards } from "./dnd5e/roll-cards";
import { supportKeyboard } from "./foundry/keyboard";
import { indexMessages } from "./foundry/message-index";
import { registerSettings } from "./foundry/settings";
import { registerTemplates } from "./foundry/templates";
import { drawCards } from "./play/cards/card";
import { tellMacros } from "./play/cards/hooks";
import { watchTurns } from "./play/combat/fights";
import { runMigrations } from "./play/consequences/migrations";
import { recoverConsequences } from "./play/consequences/recovery";
import { offerUndoOnCards } from "./play/consequences/undo";
import { followShapes } from "./play/creatures/shapes";
import { releaseBeforeDisabling } from "./play/disabling";
import { watchPreparation } from "./play/moments/preparation";
import { hearOverrulings } from "./play/moments/refusals";
import { serveRequests } from "./play/requests/request";
import { receiveFaults } from "./rulebook/faults";
import { addOverlaps } from "./rulebook/overlaps";
import { setTopic } from "./rulebook/rule";
import { initialiseRules, startRules } from "./rulebook/runner";
import { addSet } from "./rulebook/sets";
import { offerInSettings } from "./rulebook/storage";
import { TOPICS } from "./rules";
import { OVERLAPS } from "./rules/overlaps";
import { SETS } from "./rules/sets";
import { registerWindows } from "./windows";
import { tellOfOverlaps } from "./windows/overlap-notice";
import { welcome } from "./windows/welcome";

Hooks.once("init", () => {
  TOPICS.forEach(setTopic);
  SETS.forEach(addSet);
  SETS.forEach(offerInSettings);
  addOverlaps(OVERLAPS);
  registerWindows();
  registerSettings();
  registerTemplates();
  watchTurns();
  followShapes();
  initialiseRules();
  watchPreparation();
  drawCards();
  tellMacros();
  followRollsToCards();
  // Last of those that ask to be called first, so that every other listener finds the indexes up to date.
  indexMessages();
  hearOverrulings();
  offerUndoOnCards();
  recoverConsequences();
  runMigrations();
  supportKeyboard();
  serveRequests();
  receiveFaults();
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
