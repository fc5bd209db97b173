import js from "@eslint/js";
import globals from "globals";
import tseslint from "typescript-eslint";
import { readdirSync } from "node:fs";

/** Imports run down this list, never up. */
const LAYERS = ["windows", "rules", "data-rules", "play", "rulebook", "dnd5e", "foundry"];
const TOPICS = readdirSync(new URL("src/rules", import.meta.url)).filter((name) => !name.endsWith(".ts"));

const FOUNDRY_GLOBALS = `ActiveEffect Actor CONFIG CONST ChatMessage Collection Combat Combatant Handlebars Hooks Item
  JournalEntry Roll RollTable Scene TokenDocument User canvas dnd5e foundry fromUuid fromUuidSync game getDocumentClass ui`;

/** Forbids `files` to import anything in the folders of `src/` that `targets` name, however deep the file lies. */
function forbid(folder, depths, targets) {
  return depths.map((depth) => ({
    files: [`src/${folder}/${"*/".repeat(depth)}*.ts`],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: targets.map(({ up, names, message }) => ({
            regex: `^(\\.\\./){${depth + up}}(${names.join("|")})(/|$)`,
            message,
          })),
        },
      ],
    },
  }));
}

const above = (layer, up) => ({
  up,
  names: ["main", "api", ...LAYERS.slice(0, LAYERS.indexOf(layer))],
  message: `Imports run down: ${LAYERS.join(", ")}.`,
});

export default tseslint.config(
  { ignores: ["dist/", "release/"] },
  js.configs.recommended,
  { files: ["src/**/*.ts"], extends: [tseslint.configs.strict, tseslint.configs.stylistic] },
  {
    files: ["src/**/*.ts"],
    rules: {
      "@typescript-eslint/consistent-generic-constructors": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "Markup belongs in templates, where Handlebars escapes it." },
        { property: "insertAdjacentHTML", message: "Markup belongs in templates, where Handlebars escapes it." },
      ],
    },
  },
  {
    files: ["src/{rules,data-rules,play,rulebook,windows}/**/*.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[object.name='game'][property.name=/^(release|version)$/]",
          message: "Only src/foundry and src/dnd5e may tell versions apart.",
        },
      ],
    },
  },
  LAYERS.map((layer) => forbid(layer, [0, 1], [above(layer, 1)])),
  TOPICS.map((topic) =>
    forbid(
      `rules/${topic}`,
      [0, 1],
      [
        above("rules", 2),
        { up: 1, names: TOPICS.filter((other) => other !== topic), message: "Topics meet in src/play, not directly." },
        { up: 2, names: ["rules"], message: "Topics meet in src/play, not directly." },
      ],
    ),
  ),
  {
    files: ["**/*.{js,mjs}"],
    languageOptions: { globals: globals.node },
    rules: { "no-unused-vars": ["error", { args: "none", ignoreRestSiblings: true }] },
  },
  {
    files: ["{test,practice,bench}/**/*.{js,mjs}"],
    languageOptions: {
      globals: {
        ...globals.browser,
        ...Object.fromEntries(FOUNDRY_GLOBALS.split(/\s+/).map((name) => [name, "readonly"])),
      },
    },
  },
);
