import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openPage } from "../applications/picker.js";
import { ana, ben, gm, table } from "../support/table.js";
import { ID } from "./campaign.js";
import { playEvening } from "./evening.js";
import { marked, MARKUP, sightings, watchForMarkup } from "./markup.js";
import { action } from "./screen.js";

async function watch(...seats) {
  for (const seat of seats) watchForMarkup(await seat.join());
  sightings.length = 0;
}

/** Those of the selectors in which no element shows the markup as it was typed. */
const lacking = (seat, selectors) =>
  selectors.filter((selector) => !seat.all(selector).some(({ textContent }) => textContent.includes(MARKUP)));

test("the watch sees markup that is not escaped", async () => {
  await watch(gm);
  gm.document.body.appendChild(gm.foundry.utils.parseHTML(`<p class="house-rules" title="${MARKUP}"></p>`)).remove();
  expect(sightings.splice(0)).toHaveLength(1);
});

test("names and free text stay text in cards, windows, sheets, tooltips and notifications", async () => {
  await watch(gm, ana, ben);
  const { heroes, foes } = await playEvening();
  const [ilsa, pim] = heroes;
  await gm.do(gm.api.openDesk());
  await ana.do(ana.api.openBestiary());
  await ana.target(foes[0]);
  for (const entry of ["examine", "purchase"]) await ana.click(`[data-entry="${entry}"]`, await ana.openSheet(ilsa));
  await ana.click('[data-entry="help"]', await ana.openSheet(ilsa));
  for (const item of ilsa.actor.items.filter(({ system }) => system.identified === false)) await gm.openSheet(item);
  await ben.do(ben.actor(pim).update({ "system.currency.pp": 0 }));
  await ben.click(`[data-card="market"] ${action("buy")}`);
  void gm.game.actors.find(({ type }) => type === "group").initiateRest({ type: "long" });
  await table.settle();
  await ana.click(`#house-rules-inspiration [data-player="${ben.id}"] ${action("give")}`);
  await ana.click(action("stabilise"));

  expect(sightings).toEqual([]);
  const cards = ["announcement", "wish", "findings", "lesson", "rest-refused", "dry-days", "opening", "readied"];
  cards.push("question", "deathsDoor", "secretSave", "injuryGiven", "rite", "market");
  const windows = ["#house-rules-desk", ".hr-rite-window", ".hr-rest-plan", "#combat", ".hr-note"];
  expect(lacking(gm, [...cards.map((kind) => `[data-card="${kind}"]`), ...windows])).toEqual([]);
  const own = ["bestiary", "inspiration", "examiner", "purchase", "help"].map((id) => `.application[id*="-${id}"]`);
  expect(lacking(ana, own)).toEqual([]);
  expect(lacking(ben, ["#notifications"])).toEqual([]);
  for (const text of ["tactics", "A prayer", "The innkeeper", "A hermit", "A wish", "cure"])
    expect(ana.document.body.textContent).toContain(marked(text));
  expect(gm.all(".house-rules [data-tooltip-text]").some(({ dataset }) => dataset.tooltipText.includes(MARKUP))).toBe(
    true,
  );

  // What is stored as HTML is drawn by others: cards once their rule is off, and an injury on the sheet.
  const injury = ilsa.actor.effects.find(({ flags }) => flags[ID]?.injury);
  const stored = gm.game.messages.filter(({ flags }) => flags[ID]?.card).map(({ content }) => content);
  expect([injury.description, ...stored].filter((html) => html.includes("<hr-planted"))).toEqual([]);
});

test("so does a file of rules, in its preview, its refusal, the picker, the handout and the journal", async () => {
  await watch(gm);
  const { id: tableId } = await gm.do(gm.scope.RollTable.create({ name: marked("Wounds") }));
  await openPage("dying");
  async function choose(rules, shown) {
    const file = new gm.scope.File([JSON.stringify({ module: ID, version: 1, rules })], marked("rules.json"));
    await gm.fill(Object.defineProperty(gm.get('[type="file"]'), "files", { value: [file], configurable: true }), "");
    await expect.poll(() => lacking(gm, [shown]), { timeout: 20_000 }).toEqual([]);
    await table.settle();
  }
  await choose({ [MARKUP]: { on: true } }, "#notifications");
  await choose({ "lingering-injuries": { on: true, options: { table: tableId } } }, "#house-rules-import tbody");
  await gm.click(`#house-rules-import ${action("apply")}`);
  await gm.do(gm.api.openHandout());
  await gm.do(gm.api.saveHandout());
  const page = gm.foundry.utils.parseHTML(gm.game.journal.contents[0].pages.contents[0].text.content);

  expect(lacking(gm, ["#house-rules-picker", "#house-rules-handout"])).toEqual([]);
  expect([page.textContent.includes(MARKUP), page.querySelector("hr-planted"), sightings]).toEqual([true, null, []]);
});

/** The files in a folder of the module that match. */
function filesWith(pattern, path) {
  const folder = new URL(`../../${path}/`, import.meta.url);
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(ts|hbs)$/.test(name));
  return files.filter((name) => pattern.test(readFileSync(new URL(name, folder), "utf8")));
}

test("no template or script has a way round the escaping", () => {
  // Foundry reads `data-tooltip` as HTML, and `data-tooltip-text` as text.
  expect(filesWith(/\{\{~?[{&]|=\{\{|data-tooltip(-html)?=/, "templates")).toEqual([]);
  const writesHTML =
    /(inner|outer)HTML\s*\+?=|insertAdjacentHTML|SafeString|dataset\.tooltip(Html)?\b|"data-tooltip(-html)?"/;
  expect(filesWith(writesHTML, "src")).toEqual([]);
  expect(filesWith(/ui\.notifications/, "src")).toHaveLength(1);
});
