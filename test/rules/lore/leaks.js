// Looks for what the real system's windows tell a user about unidentified items.
//
// Each item is compared with a plain one that looks the same in the hand: wherever the two are drawn differently,
// something hidden shows. A plain item opens few dialogs, so those are checked against a list of what they may say.
import { hidden, scholar } from "../../fixtures/lore.js";
import { squash } from "../../support/seat.js";
import { ana, gm, table } from "../../support/table.js";

const NAME = "Curio";
const IMAGE = "icons/curio.webp";
/** Every unidentified poison is drawn with this picture of a potion. */
const POISON_IMAGE = "icons/consumables/potions/potion-tube-corked-red.webp";
const EDIT_MODE = 2;
const IDS = /(?<![A-Za-z\d])[A-Za-z\d]{16}(?![A-Za-z\d])/g;
const SHOWN_ATTRIBUTES = /^(title|alt|src|placeholder|aria-label|aria-value\w+|data-tooltip(-text|-html)?)$/;

/** What the dialogs may say: nothing here depends on an item's magic. */
const NEUTRAL = [
  /^(Curio|(Use|Consume|Attack)( \d+)?|Use Ability|Close Window|Toggle Controls|Configuration|Formula|Situational Bonus\?)$/,
  /^(Attack|Damage|Healing) Roll$/,
  /^(Roll|Advantage|Normal|Disadvantage|Critical Hit|Roll Mode|Attack Mode|Ammunition|d20|1d20 \+ \?|\?)$/,
  /^(One-Handed|Two-Handed|Offhand|Thrown|Offhand Throw|Melee|Ranged)$/,
  /^(Public as User|(Private|Blind) to Gamemasters|Self Only|Public|Private|Blind|Self)$/,
  /^You do not know what this item does/,
  /^icons\/curio\.webp$/,
  /^(systems\/dnd5e\/icons\/svg\/(dice\/d20|mouse-left|activity\/attack))\.svg$/,
  /^(Left Click|Shift|\+|the item to skip this dialog)$/,
];

/** Every text of an element, and the values of the attributes that `counts` accepts. */
function phrasesOf(root, counts = () => true) {
  const phrases = [];
  const visit = (node) => {
    if (node.nodeName === "#text") phrases.push(node.data);
    if (!node.tagName || node.hidden) return;
    for (const name of node.getAttributeNames()) if (counts(name)) phrases.push(node.getAttribute(name));
    for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
  };
  visit(root);
  return phrases.map((phrase) => squash(phrase.replace(IDS, "").replace(POISON_IMAGE, IMAGE))).filter(Boolean);
}

/** Returns a function that gives an item's row, icon and favorite on a sheet. Searching a sheet takes long. */
function placesOn(seat, sheet) {
  const places = seat.all("[data-item-id]", sheet);
  return ({ id }) => places.filter((place) => place.getAttribute("data-item-id") === id);
}

const isShown = (attribute) => SHOWN_ATTRIBUTES.test(attribute);
const isNotPosition = (attribute) => !["style", "data-item-sort"].includes(attribute);
const markup = (seat, html) => seat.foundry.utils.parseHTML(`<div>${html}</div>`);

/** The item as a GM hands it out. Its picture and weight are no secrets, so all get the same. */
function unidentified(data) {
  const system = { ...data.system, ...hidden(NAME), weight: { value: 1, units: "lb" }, quantity: 1 };
  return { ...data, img: IMAGE, system: { ...system, container: null, equipped: false, attuned: false } };
}

/** An item with no magic and no price, of the same type. */
function plainLike({ name, type, system }) {
  const { mastery, proficient, ability } = system;
  const properties = (system.properties ?? []).filter((id) => id === "stealthDisadvantage");
  // A spell scroll offers to be read, and a poison passes for a potion.
  const identifier = name.startsWith("Spell Scroll") ? "spell-scroll" : "";
  const kind = system.type?.value === "poison" ? { value: "potion" } : system.type;
  const looks = { type: kind, identifier, mastery, proficient, ability, properties };
  return unidentified({ name: "Plain", type, system: looks });
}

/** Opens an element's context menu, and returns what it offers. */
async function menuOf(seat, element) {
  element.dispatchEvent(new seat.scope.MouseEvent("contextmenu", { bubbles: true, cancelable: true }));
  await table.settle();
  const phrases = phrasesOf(seat.ui.context.element, isNotPosition);
  await seat.ui.context.close();
  return phrases;
}

/** What the sheet of an actor or a container shows of one item, by place. */
async function rowsOf(seat, places) {
  // On a character's sheet a container has an icon in place of a row.
  const row = places.find((place) => place.matches(".item-list > *, .containers > *"));
  if (row.matches(".collapsible")) {
    await seat.click('[data-action="toggleExpand"]', row);
    await new Promise((resolve) => seat.scope.requestAnimationFrame(resolve));
    seat.get(".item-summary", row);
  }
  return {
    row: phrasesOf(row, isNotPosition),
    favorite: places.filter((place) => place !== row).flatMap((place) => phrasesOf(place, isNotPosition)),
    menu: await menuOf(seat, row),
  };
}

async function itemSheetOf(seat, item) {
  const views = { tooltip: phrasesOf(markup(seat, (await item.richTooltip()).content)) };
  for (const [place, mode] of [["sheet"], ["sheet in edit mode", EDIT_MODE]]) {
    await seat.do(item.sheet.render({ force: true, mode }));
    views[place] = phrasesOf(item.sheet.element, isNotPosition);
  }
  const source = seat.find('[data-config="source"]:not([hidden])', item.sheet.element);
  views["source dialog"] = await dialogOf(seat, () => source?.click());
  await seat.do(item.sheet.close());
  return views;
}

const DIALOGS = ".activity-choice, .activity-usage, .roll-configuration, .source-config";

/** Starts something, reads the dialog that it opens, and cancels it. */
async function dialogOf(seat, start) {
  const started = start();
  await table.settle();
  const dialogs = [...seat.foundry.applications.instances.values()].filter(({ element }) => element?.matches(DIALOGS));
  const phrases = dialogs.flatMap(({ element }) => phrasesOf(element, isShown));
  await seat.do(Promise.all([...dialogs.map((dialog) => dialog.close()), started]));
  return phrases;
}

/** Every dialog that comes before a roll. A use that would open none is stopped before it spends anything. */
async function dialogsOf(seat, item) {
  const usable = item.system.activities?.filter(({ canUse }) => canUse) ?? [];
  const dialogs = usable.length > 1 ? [["choice dialog", () => item.use()]] : [];
  for (const activity of usable) {
    dialogs.push(["usage dialog", () => activity.use()]);
    if (activity.rollAttack) dialogs.push(["attack dialog", () => activity.rollAttack()]);
    if (activity.getDamageConfig().rolls.length) dialogs.push(["damage dialog", () => activity.rollDamage()]);
    if (activity.roll?.formula && activity.roll.prompt) dialogs.push(["roll dialog", () => activity.rollFormula()]);
  }
  const stop = seat.Hooks.on("dnd5e.preActivityConsumption", () => false);
  const seen = [];
  for (const [place, start] of dialogs) seen.push([place, await dialogOf(seat, start)]);
  seat.Hooks.off("dnd5e.preActivityConsumption", stop);
  return seen;
}

/**
 * Drops an item or an activity on the hotbar, and returns the slot's macro.
 * The stand-in has no drag and drop, no hotbar and no macros by players, so they are supplied for the moment.
 */
export async function macroOf(seat, dragged) {
  let macro;
  const { implementation } = seat.scope.Item;
  const { metadata } = seat.scope.Macro;
  const { permissions } = metadata;
  metadata.permissions = { create: "MACRO_SCRIPT" };
  implementation.fromDropData = ({ uuid }) => seat.scope.fromUuid(uuid);
  seat.game.user.assignHotbarMacro = (assigned) => (macro = assigned);
  await seat.do(seat.Hooks.call("hotbarDrop", {}, { type: dragged.documentName, uuid: dragged.uuid }, 1));
  metadata.permissions = permissions;
  delete implementation.fromDropData;
  delete seat.game.user.assignHotbarMacro;
  return macro;
}

/** What the character's sheet says outside the items' own rows. Its totals are the character's, and stay true. */
async function restOfSheet(seat, actor) {
  const sheet = await seat.openSheet(actor);
  const { ArmorClassConfig, HitPointsConfig } = seat.dnd5e.applications.actor;
  const phrases = phrasesOf(sheet, isShown);
  for (const { dataset } of seat.all("[data-attribution]", sheet))
    phrases.push(...phrasesOf(markup(seat, await actor.getAttributionData(dataset.attribution)), isShown));
  for (const Config of [ArmorClassConfig, HitPointsConfig]) {
    const app = await seat.do(new Config({ document: actor }).render({ force: true }));
    phrases.push(...phrasesOf(app.element, isShown));
    await seat.do(app.close());
  }
  const listed = '[data-tab="spells"] [data-item-id], [data-tab="effects"] [data-effect-id]:not(.condition)';
  return { phrases, listed: seat.all(listed, sheet).map((row) => seat.text(row)) };
}

/** The names of an item, its activities, its effects and its spells. */
function namesOf(item) {
  const parts = [...(item.system.activities ?? []), ...item.effects].map(({ _source }) => _source.name);
  const spells = item.system.activities?.map(({ cachedSpell }) => cachedSpell?.name) ?? [];
  return [item._source.name, ...parts, ...spells].filter(Boolean);
}

/** Gives a character the items, and returns everything that `seat` can see of each, in their order. */
async function look(seat, items, counts) {
  const hero = await table.actor(scholar({ Fighter: 5 }), { owner: ana });
  await gm.do(hero.update({ "system.attributes.ac.calc": "default" }));
  const actor = seat.actor(hero);
  const bare = new Set((await restOfSheet(seat, actor)).phrases);
  const ids = items.map(() => gm.foundry.utils.randomID());
  const create = (data) => gm.do(hero.createEmbeddedDocuments("Item", data, { keepId: true }));
  const updateAll = (changes) =>
    gm.do(
      hero.updateEmbeddedDocuments(
        "Item",
        ids.map((_id) => ({ _id, ...changes })),
      ),
    );
  await create(items.map((data, index) => ({ ...data, _id: ids[index] })));
  const favorites = ids.map((id, sort) => ({ type: "item", id: `.Item.${id}`, sort }));
  await gm.do(hero.update({ "system.favorites": favorites }));

  const seen = ids.map(() => ({ views: {}, dialogs: [], named: [] }));
  const each = async (read) => {
    for (const [index, id] of ids.entries()) await read(actor.items.get(id), seen[index]);
  };
  const readRows = (state, sheet) => {
    const placesOf = placesOn(seat, sheet);
    return each(async (item, { views }) => {
      for (const [place, phrases] of Object.entries(await rowsOf(seat, placesOf(item))))
        views[`${place}, ${state}`] = phrases;
    });
  };

  await readRows("carried", await seat.openSheet(hero));
  await seat.do(actor.sheet.close());
  await each(async (item, { views }) => {
    Object.assign(views, await itemSheetOf(seat, item));
    const { name, img, command } = await macroOf(seat, item);
    views.macro = [name, img.replace(POISON_IMAGE, IMAGE), command.replace(IDS, "")];
  });

  // Some activities and effects appear only once the item is worn and attuned.
  await updateAll({ "system.equipped": true, "system.attuned": true });
  await each(async (item, one) => (one.dialogs = await dialogsOf(seat, item)));
  const { phrases, listed } = await restOfSheet(seat, actor);
  const added = phrases.filter((phrase) => !bare.has(phrase));
  // A plain item cannot be attuned, and its holder knows of an attunement.
  for (const button of seat.all('[data-action="attune"]', actor.sheet.element)) button.remove();
  const placesOf = placesOn(seat, actor.sheet.element);
  await each((item, one) => {
    one.views["row and favorite, worn"] = placesOf(item).flatMap((place) => phrasesOf(place, isShown));
    const typeLabel = item.system.type?.label ?? "";
    const names = namesOf(gm.own(item)).filter((name) => !typeLabel.includes(name));
    one.named = names.filter((name) => listed.some((row) => row.includes(name)));
    one.named.push(...added.filter((phrase) => phrase.includes(item._source.name) && phrase !== typeLabel));
  });
  await seat.do(actor.sheet.close());

  const [sack] = await create([{ name: "Sack", type: "container" }]);
  await updateAll({ "system.equipped": false, "system.attuned": false, "system.container": sack.id });
  actor.sheet.expandedSections.clear();
  await readRows("in a sack", await seat.openSheet(sack));
  await seat.do(seat.own(sack).sheet.close());
  await gm.do(hero.delete());
  for (const { views, dialogs } of seen) {
    counts.views += Object.keys(views).length;
    counts.dialogs += dialogs.filter(([, phrases]) => phrases.length).length;
  }
  return seen;
}

const lacking = (phrases, others) => [...new Set(phrases)].filter((phrase) => !others.includes(phrase));

/** Looks at items as `seat` does. `leaks` gathers what showed, as `{ item, place, phrases }`. */
export class LeakSearch {
  leaks = [];
  counts = { items: 0, views: 0, dialogs: 0 };
  #plainViews = new Map();

  constructor(seat) {
    this.seat = seat;
  }

  async search(items) {
    const keys = items.map((data) => JSON.stringify(plainLike(data)));
    const fresh = lacking(keys, [...this.#plainViews.keys()]);
    const plain = fresh.map((key) => JSON.parse(key));
    const plainSeen = fresh.length ? await look(this.seat, plain, { views: 0, dialogs: 0 }) : [];
    for (const [index, { views }] of plainSeen.entries()) this.#plainViews.set(fresh[index], views);

    const seen = await look(this.seat, items.map(unidentified), this.counts);
    for (const [index, { views, dialogs, named }] of seen.entries()) {
      const report = (place, phrases) => phrases.length && this.leaks.push({ item: items[index].name, place, phrases });
      for (const [place, expected] of Object.entries(this.#plainViews.get(keys[index])))
        report(place, [
          ...lacking(views[place], expected),
          ...lacking(expected, views[place]).map((one) => `no ${one}`),
        ]);
      for (const [place, phrases] of dialogs)
        report(place, [...new Set(phrases.filter((phrase) => !NEUTRAL.some((pattern) => pattern.test(phrase))))]);
      report("character sheet", named);
    }
    this.counts.items += items.length;
    return this;
  }
}
