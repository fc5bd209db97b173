// Adds the English strings and the templates that only windows use, when the first window is loaded.
import { registerTemplates } from "./templates";
import strings from "virtual:window-strings";
import templates from "virtual:window-templates";

// A translation has already been loaded, and its strings are kept.
foundry.utils.mergeObject(game.i18n.translations, strings, { overwrite: false });
registerTemplates(templates);
