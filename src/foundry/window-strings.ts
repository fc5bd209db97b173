// Adds the English strings that only windows use, when the first window is loaded. A translation keeps its own.
import strings from "virtual:window-strings";

foundry.utils.mergeObject(game.i18n.translations, strings, { overwrite: false });
