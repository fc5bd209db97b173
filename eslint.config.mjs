import js from "@eslint/js";
import globals from "globals";
import tseslint from "typescript-eslint";
import { readdirSync, readFileSync } from "node:fs";

/** Imports run down this list, never up. */
const LAYERS = ["applications", "diagnostics", "rules", "own-rules", "game", "core", "dnd5e", "foundry"];
const TOPICS = readdirSync(new URL("src/rules", import.meta.url)).filter((name) => !name.endsWith(".ts"));

const STRINGS = new URL("lang/en/", import.meta.url);
const RULE_IDS = readdirSync(STRINGS)
  .flatMap((file) => Object.entries(JSON.parse(readFileSync(new URL(file, STRINGS), "utf8")).HOUSERULES))
  .flatMap(([key, strings]) => (strings.name && strings.summary ? key : []));

/** Outside src/rules, by file: a word that is a rule's id and means something else there. */
const HOMONYMS = {
  // The system's own status.
  "src/dnd5e/bloodied.ts": "bloodied",
  // The system's own inspiration, and a player's points, which a rule of the table's own can read and change too.
  "src/game/creatures/inspiration.ts": "inspiration",
  "src/own-rules/{facts/creatures,effects/amounts}.ts": "inspiration",
};

const TELLS_VERSIONS = {
  selector: "MemberExpression[object.name='game'][property.name=/^(release|version)$/]",
  message: "Only src/foundry and src/dnd5e may tell versions apart.",
};

const USES_SYSTEM_FLAGS = {
  selector: [
    "Literal[value=/flags\\.dnd5e/]",
    "TemplateElement[value.raw=/flags\\.dnd5e/]",
    "MemberExpression[object.property.name='flags'][property.name='dnd5e']",
  ].join(", "),
  message: "Only src/dnd5e may use the system's flags, as they differ between its versions.",
};

/** By its id, or by a key of its strings. */
const namesRule = (ids) => ({
  selector: `Literal[value=/^(${ids.join("|")})($|\\.)/], TemplateElement[value.raw=/^(${ids.join("|")})\\./]`,
  message: "Only src/rules and src/diagnostics name a rule. Ask a Query, or emit a GameEvent.",
});

const HOOKS_DIRECTLY = {
  selector: [
    "Identifier[name=/^(Hooks|libWrapper)$/]",
    "CallExpression[callee.property.name='hook']",
    "ImportSpecifier[imported.name=/^(listen|wrap|hookEvent|renderEvent)$/]",
  ].join(", "),
  message: "A rule hears the system only through the events of src/game.",
};

function restrictSyntax(files, ...restrictions) {
  const forAdapters = /^src\/(dnd5e|foundry)\//.test(files) ? [] : [TELLS_VERSIONS, USES_SYSTEM_FLAGS];
  return { files: [files], rules: { "no-restricted-syntax": ["error", ...forAdapters, ...restrictions] } };
}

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
  restrictSyntax("src/*.ts", namesRule(RULE_IDS)),
  LAYERS.map((layer) => restrictSyntax(`src/${layer}/**/*.ts`, namesRule(RULE_IDS))),
  restrictSyntax("src/rules/**/*.ts", HOOKS_DIRECTLY),
  restrictSyntax("src/diagnostics/**/*.ts"),
  Object.entries(HOMONYMS).map(([files, word]) =>
    restrictSyntax(files, namesRule(RULE_IDS.filter((id) => id !== word))),
  ),
  LAYERS.map((layer) => forbid(layer, [0, 1, 2], [above(layer, 1)])),
  TOPICS.map((topic) =>
    forbid(
      `rules/${topic}`,
      [0, 1, 2],
      [
        above("rules", 2),
        { up: 1, names: TOPICS.filter((other) => other !== topic), message: "Topics meet in src/game, not directly." },
        { up: 2, names: ["rules"], message: "Topics meet in src/game, not directly." },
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
