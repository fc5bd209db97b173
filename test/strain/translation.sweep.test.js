// With a translation into a made-up language that has no Latin letters, any English on screen is fixed in the code.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listAll, openPage } from "../applications/picker.js";
import { healersKit } from "../fixtures/dying.js";
import { ana, ben, gm, REAL, table } from "../support/table.js";
import { playEvening } from "./evening.js";
import { MARKUP } from "./markup.js";
import { action } from "./screen.js";

/** Lists and units come from Intl, so the language borrows the code of one that is not written in Latin letters. */
const LANGUAGE = "ru";
const SEATS = [gm, ana, ben];
const toRunes = (letter) => String.fromCodePoint(0x16a0 + Number.parseInt(letter, 36));

/** Keeps placeholders and HTML tags, as a translator would. */
const translate = (_key, text) =>
  typeof text === "string"
    ? text.replace(/{[^}]*}|<[^>]*>|([a-z])/gi, (all, letter) => (letter ? toRunes(letter) : all))
    : text;

/** Adds a module that translates this module and the system, and restarts the clients in its language. */
async function installTranslation() {
  const folder = mkdtempSync(join(tmpdir(), "house-rules-"));
  const sources = ["modules/house-rules-5e/dist/translation-template.json", "systems/dnd5e/lang/en.json"];
  const languages = sources.map((source, index) => {
    const strings = JSON.parse(readFileSync(table.packages.locate(source), "utf8"));
    writeFileSync(join(folder, `${index}.json`), JSON.stringify(strings, translate));
    return { lang: LANGUAGE, path: `${index}.json` };
  });
  writeFileSync(join(folder, "module.json"), JSON.stringify({ id: "runes", version: "1.0.0", languages }));
  table.packages.addModule(folder);
  table.language = LANGUAGE;
  onTestFinished(() => {
    for (const seat of SEATS) seat.discard();
    table.packages.modules.pop();
    table.language = "en";
    rmSync(folder, { recursive: true });
  });
  for (const seat of SEATS) seat.discard();
  for (const seat of SEATS) await seat.join();
}

const wordsOf = (text) => text.toLowerCase().match(/[a-z]{2,}/g) ?? [];

/** The text and the labels that the module has put on a screen, piece by piece. */
function textsOn(seat) {
  const elements = seat.all('.house-rules, .house-rules *, [class*="hr-"], [data-hr-action], #notifications *');
  return elements.flatMap((element) => [
    ...[...element.childNodes].filter((node) => node.nodeType === node.TEXT_NODE).map((node) => node.data),
    ...["aria-label", "placeholder", "title", "alt", "label", "data-tooltip-text"].flatMap(
      (name) => element.getAttribute(name) ?? [],
    ),
  ]);
}

/** Ids, formulas and placeholders are the same in every language. */
const CODE = /@[\w.]+|{\w+}|\b(floor|max|min)\(|\d [gs]p\b|Foundry \d.*/g;

/** Foundry's own labels, and what the evening types into notes. */
const NOT_OURS = "Toggle Controls Close Window text temperament tactics lore commonName wish hermit prayer";

const labelsIn = (config) =>
  Object.values(config ?? {}).flatMap((entry) =>
    typeof entry === "string" ? entry : [entry?.label, entry?.name, entry?.abbreviation],
  );
const isGear = ({ type }) => !["feat", "spell"].includes(type);

/** The words of the world's data: names, items' descriptions, options that are typed, and the compendiums' names. */
function wordsOfData() {
  const { DND5E, statusEffects } = gm.CONFIG;
  const found = [NOT_OURS, ...Object.keys(DND5E.creatureTypes)];
  JSON.stringify(table.world.data, (key, value) => {
    if (key === "name" || key === "description") found.push(JSON.stringify(value));
    return value;
  });
  // The miniature system has no language file for its labels.
  const tools = Object.keys(DND5E.tools).map((key) => gm.dnd5e.documents.Trait.keyLabel(key, { trait: "tool" }));
  if (!REAL) found.push(...Object.values({ ...DND5E, statusEffects, tools }).flatMap(labelsIn));
  for (const { title, documentName, index } of gm.game.packs)
    if (documentName === "Item") found.push(title, ...index.filter(isGear).map(({ name }) => name));
  return new Set(wordsOf(found.join(" ")));
}

test("an evening of play, and every window, shows no English", { timeout: 600_000 }, async () => {
  await installTranslation();
  const seen = new Set();
  const look = () => SEATS.flatMap(textsOn).forEach((text) => seen.add(text.replaceAll(MARKUP, "").trim()));

  const { heroes, foes } = await playEvening();
  const [ilsa] = heroes;
  await gm.scope.Item.create(healersKit());
  look();
  const everyRule = gm.api.rules().map(({ id }) => [id, { on: true }]);
  await gm.do(gm.api.configure({ rules: Object.fromEntries(everyRule) }));
  await openPage("recipes");
  for (const { dataset } of gm.all(`[data-result]:has(${action("addRecipe")})`))
    await gm.click(`[data-result="${dataset.result}"] ${action("addRecipe")}`);
  for (const { dataset } of gm.all("[data-turn-to]")) {
    await gm.click(`[data-turn-to="${dataset.turnTo}"]`);
    look();
  }
  await listAll();
  look();
  for (const { rule } of gm.all('[data-rule]:has([data-button="edit"])').map(({ dataset }) => dataset)) {
    await gm.click(`[data-rule="${rule}"] [data-button="edit"]`);
    look();
  }
  await gm.click(action("check"));
  await gm.do(gm.api.openDesk());
  await ana.do(ana.api.openHandout());
  await ana.do(ana.api.openBestiary());
  await ana.target(foes[0]);
  for (const entry of ["examine", "purchase", "help"])
    await ana.click(`[data-entry="${entry}"]`, await ana.openSheet(ilsa));
  for (const item of ilsa.actor.items.filter(({ system }) => system.identified === false)) await gm.openSheet(item);
  void gm.game.actors.find(({ type }) => type === "group").initiateRest({ type: "long" });
  await table.settle();
  look();

  const data = wordsOfData();
  const english = [...seen].flatMap((text) => wordsOf(text.replace(CODE, "")).filter((word) => !data.has(word)));
  expect([...seen].filter((text) => /\p{Script=Runic}/u.test(text)).length).toBeGreaterThan(1000);
  expect([...new Set(english)]).toEqual([]);
});
