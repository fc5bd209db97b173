import { publishApi } from "./api";
import { supportKeyboard } from "./foundry/keyboard";
import { registerSettings } from "./foundry/settings";
import { loadTemplates } from "./foundry/templates";
import { receiveFaults } from "./rulebook/faults";
import { topics } from "./rulebook/rule";
import { initialiseRules, startRules } from "./rulebook/runner";
import { TOPICS } from "./rules";
import { drawCards } from "./table/cards";
import { watchTurns } from "./table/fight";
import { serveRequests } from "./table/requests";
import { registerWindows } from "./windows";
import { tellOfOverlaps } from "./windows/overlap-notice";
import { welcome } from "./windows/welcome";

Hooks.once("init", () => {
  topics.push(...TOPICS);
  registerWindows();
  registerSettings();
  loadTemplates();
  watchTurns();
  initialiseRules();
  drawCards();
  supportKeyboard();
  serveRequests();
  receiveFaults();
  publishApi();
});

// The last moment before the world's documents are prepared, which some rules take part in.
Hooks.once("i18nInit", startRules);

Hooks.once("ready", welcome);
Hooks.once("ready", tellOfOverlaps);
