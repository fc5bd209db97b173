// What people do at the table. A move gets ready (targets, opens a window) and returns the deed itself, which the soak
// may interrupt: `{ seat, kind, control }` for a control to operate, or `{ seat, kind, run }`. It may return nothing.
import { goblin } from "../fixtures/creatures.js";
import { damageByType } from "../support/rolls.js";
import { combatantData, table } from "../support/table.js";
import { everySet, GMS, ID, markedItem, PLAYERS, supplies } from "./campaign.js";
import { marked } from "./markup.js";
import { OWN_RULE_GROUPS } from "./own-rules.js";
import { action, controls, nameOf } from "./screen.js";

const online = (seats) => seats.filter((seat) => seat.online);
const tokensOf = (seat) => seat.canvas.scene.tokens.contents.filter(({ actor }) => actor);
const originalId = ({ flags, id }) => flags.dnd5e?.originalActor ?? id;

/** The actor that a creature is played with: its shape, if it has taken one. */
const shapeOf = (actor, { game }) =>
  game.actors.find((other) => other.isPolymorphed && originalId(other) === actor.id) ?? actor;

const creaturesOf = (seat) =>
  seat.game.actors
    .filter((actor) => actor.type !== "group" && originalId(actor) === actor.id)
    .map((actor) => shapeOf(actor, seat));
const heroesOf = (seat) => creaturesOf(seat).filter((actor) => actor.type === "character" && actor.hasPlayerOwner);
const characterOf = (seat) => seat.game.user.character && shapeOf(seat.game.user.character, seat);
const hp = (actor) => actor.system.attributes.hp;
const isDead = (actor) => actor.statuses.has("dead");
const hasActivity = (type) => (item) => item.system.activities?.some((activity) => activity.type === type);

const byAnyone = (move) => (chance) => move(chance.pick(table.online), chance);
const by = (seats) => (move) => (chance) => (online(seats).length ? move(chance.pick(online(seats)), chance) : null);
const [byGM, byPlayer] = [by(GMS), by(PLAYERS)];

/** One of the matching controls, most often the newest. */
function press(seat, chance, selector, { within, kind } = {}) {
  const found = controls(seat, selector, within);
  const control = chance.odds(0.7) ? found.at(-1) : chance.pick(found);
  return control && { seat, control, kind: kind ?? nameOf(control) };
}

/** Whoever sees such a control presses it. */
function anyonePresses(chance, selector, kind) {
  const first = chance.between(0, table.online.length - 1);
  for (const seat of [...table.online.slice(first), ...table.online.slice(0, first)]) {
    const deed = press(seat, chance, selector, { kind });
    if (deed) return deed;
  }
}

async function useItem(seat, chance, isWanted, kind) {
  const own = tokensOf(seat).filter(({ actor }) => (seat.game.user.isGM ? !actor.hasPlayerOwner : actor.isOwner));
  const token = chance.pick(own);
  const item = token && chance.pick(token.actor.items.filter(isWanted));
  if (!item) return null;
  await seat.select(token);
  await seat.target(chance.pick(tokensOf(seat).filter((other) => other !== token)) ?? token);
  if (chance.odds(0.8)) return { seat, kind, run: () => item.use() };
  const within = await seat.openSheet(token);
  return press(seat, chance, `[data-item-id="${item.id}"] .item-name[data-action="use"]`, { within, kind });
}

async function pressOnBar(seat, chance, entry, actor = characterOf(seat)) {
  return press(seat, chance, `button[data-entry="${entry}"]`, { within: await seat.openSheet(actor) });
}

/** Opens a window from the sheet, and presses something in it. */
async function pressInWindow(seat, chance, entry, selector) {
  const opener = await pressOnBar(seat, chance, entry);
  if (opener) await seat.click(opener.control);
  return press(seat, chance, selector);
}

const fighting = {
  attack: [9, byAnyone((seat, chance) => useItem(seat, chance, hasActivity("attack"), "attack"))],
  use: [4, byAnyone((seat, chance) => useItem(seat, chance, (item) => item.system.activities?.size, "use"))],
  attackFromCard: [1, (chance) => anyonePresses(chance, '.chat-log [data-action="rollAttack"]', "attack from card")],
  damage: [6, (chance) => anyonePresses(chance, '.chat-log [data-action="rollDamage"]', "damage from card")],
  apply: [
    5,
    byGM((seat, chance) => {
      const isDamage = ({ rolls }) => rolls[0] instanceof seat.CONFIG.Dice.DamageRoll;
      const [originatingMessage, token] = [seat.game.messages.contents.findLast(isDamage), chance.pick(tokensOf(seat))];
      if (!originatingMessage || !token) return null;
      const damages = Object.entries(damageByType(seat, originatingMessage.rolls)).map(([type, value]) => ({
        type,
        value,
      }));
      return { seat, kind: "apply damage", run: () => token.actor.applyDamage(damages, { originatingMessage }) };
    }),
  ],
  check: [
    3,
    byPlayer((seat, chance) => {
      const skill = chance.pick(["ath", "ste", "arc"]);
      return { seat, kind: "check", run: () => characterOf(seat).rollSkill({ skill }) };
    }),
  ],
  step: [
    1,
    byAnyone((seat, chance) => {
      const token = chance.pick(tokensOf(seat).filter(({ isOwner }) => isOwner));
      const place = {
        x: 100 * chance.between(3, 6),
        y: 100 * chance.between(3, 6),
        elevation: chance.pick([0, 0, 0, 10]),
      };
      return token && { seat, kind: "move", run: () => token.update(place) };
    }),
  ],
};

const shapes = {
  /** With the beast's hit points or the creature's own. Most shapes end soon. */
  shape: [
    2,
    byAnyone((seat, chance) => {
      const own = tokensOf(seat).flatMap(({ actor }) => (actor.isOwner ? actor : []));
      const actor = own.find(({ isPolymorphed }) => isPolymorphed) ?? chance.pick(own);
      if (!actor) return null;
      if (actor.isPolymorphed)
        return { seat, kind: "revert", run: () => actor.revertOriginalForm({ renderSheet: false }) };
      const { Actor, structuredClone } = seat.scope;
      const beast = new Actor.implementation(structuredClone(goblin({ name: marked("Wolf") })));
      const keep = ["class", "feats", "mental", ...(chance.odds(0.5) ? ["hp"] : [])];
      const settings = new seat.dnd5e.dataModels.settings.TransformationSetting(structuredClone({ keep }));
      return { seat, kind: "transform", run: () => actor.transformInto(beast, settings, { renderSheet: false }) };
    }),
  ],
};

/** Begins a fight on another map, with a token of each hero. */
async function beginOtherFight(seat, initiatives) {
  const { Combat, Scene } = seat.scope;
  const tokens = await Promise.all(heroesOf(seat).map(async (hero) => (await hero.getTokenDocument()).toObject()));
  const scene = await Scene.create({ name: marked("Old map"), active: false, tokens });
  const combatants = scene.tokens.contents.map((token, index) => combatantData(token, initiatives[index]));
  await (await Combat.create({ scene: scene.id, combatants })).startCombat();
}

const turns = {
  otherFight: [
    1,
    byGM((seat, chance) => {
      const scene = seat.game.scenes.find((map) => map !== seat.canvas.scene);
      const combat = scene && seat.game.combats.find((fight) => fight.scene === scene);
      const initiatives = heroesOf(seat).map(() => chance.between(1, 20));
      if (!scene) return { seat, kind: "begin other fight", run: () => beginOtherFight(seat, initiatives) };
      if (!combat) return { seat, kind: "delete other map", run: () => scene.delete() };
      if (chance.odds(0.8)) return { seat, kind: "other fight's round", run: () => combat.nextRound() };
      return { seat, kind: "end other fight", run: () => combat.delete() };
    }),
  ],
  turn: [
    16,
    (chance) =>
      anyonePresses(chance, action("claim", "claimGroup"), "fill slot") ??
      anyonePresses(chance, '#combat :is([data-action="nextTurn"], [data-action="startCombat"])', "next turn"),
  ],
  back: [
    0.7,
    byGM(
      (seat) => seat.game.combat?.started && { seat, kind: "turn back", run: () => seat.game.combat.previousTurn() },
    ),
  ],
  fight: [
    3,
    byGM((seat, chance) => {
      const { combat } = seat.game;
      if (combat) return chance.odds(0.04 * combat.round) && { seat, kind: "end fight", run: () => combat.delete() };
      const entrants = tokensOf(seat).map((token) => combatantData(token, chance.between(1, 20)));
      const data = { scene: seat.canvas.scene.id, active: true, combatants: entrants.filter(() => chance.odds(0.8)) };
      return { seat, kind: "new fight", run: () => seat.scope.Combat.create(data) };
    }),
  ],
  deleteToken: [
    1.2,
    byGM((seat, chance) => {
      const token = chance.weighted(tokensOf(seat), ({ actor }) => (actor.hasPlayerOwner ? 1 : isDead(actor) ? 12 : 3));
      return token && { seat, kind: "delete token", run: () => token.delete() };
    }),
  ],
  placeToken: [
    3,
    byGM((seat, chance) => {
      const { scene } = seat.canvas;
      const { combat } = seat.game;
      const actor = creaturesOf(seat).find(({ id }) => !scene.tokens.some(({ actorId }) => actorId === id));
      const place = { x: 100 * chance.between(3, 6), y: 100 * chance.between(3, 6), hidden: chance.odds(0.1) };
      const initiative = chance.between(1, 20);
      const run = async () => {
        const [token] = await scene.createEmbeddedDocuments("Token", [
          (await actor.getTokenDocument(place)).toObject(),
        ]);
        await combat?.createEmbeddedDocuments("Combatant", [combatantData(token, initiative)]);
      };
      return actor && { seat, kind: "place token", run };
    }),
  ],
};

const dying = {
  kill: [
    0.8,
    byGM((seat, chance) => {
      const hero = !heroesOf(seat).some(isDead) && chance.pick(heroesOf(seat));
      return hero && { seat, kind: "kill", run: () => hero.applyDamage([{ value: 200, type: "fire" }]) };
    }),
  ],
  strikeDown: [
    2,
    byGM((seat, chance) => {
      const hero = chance.pick(heroesOf(seat).filter((actor) => !isDead(actor)));
      const value = hero && hp(hero).value + chance.between(0, 6);
      return hero && { seat, kind: "strike down", run: () => hero.applyDamage([{ value, type: "fire" }]) };
    }),
  ],
  /** Into the token's bar as a change, or into the sheet as the new value. */
  typeDamage: [
    2,
    byAnyone(async (seat, chance) => {
      const token = chance.pick(tokensOf(seat).filter(({ isOwner }) => isOwner));
      if (!token) return null;
      const change = chance.pick([-60, -25, -25, -5, 10]);
      const intoBar = () => token.actor.modifyTokenAttribute("attributes.hp", change, true, true);
      if (chance.odds(0.5)) return { seat, kind: "type damage", run: intoBar };
      const field = seat.get('[name="system.attributes.hp.value"]', await seat.openSheet(token));
      const intoSheet = () => {
        field.value = hp(token.actor).value + change;
        field.dispatchEvent(new seat.scope.Event("change", { bubbles: true }));
      };
      return { seat, kind: "type damage", run: intoSheet };
    }),
  ],
  deathSave: [
    4,
    byAnyone((seat, chance) => {
      const hero = chance.pick(heroesOf(seat).filter((actor) => actor.isOwner && !hp(actor).value && !isDead(actor)));
      return hero && { seat, kind: "death save", run: () => hero.rollDeathSave({}) };
    }),
  ],
  answer: [6, (chance) => anyonePresses(chance, `[data-card="question"] ${action("roll", "type")}`)],
  raise: [
    3,
    byPlayer(async (seat, chance) => {
      const spells = characterOf(seat).items.filter(({ identifier }) => /revivify|raise-dead/.test(identifier));
      const [spell, body] = [
        chance.pick(spells),
        tokensOf(seat).find(({ actor }) => actor.hasPlayerOwner && isDead(actor)),
      ];
      if (!spell || !body) return null;
      await seat.target(body);
      return { seat, kind: "cast raising", run: () => spell.use() };
    }),
  ],
  rite: [
    5,
    async (chance) => {
      const seat = chance.pick(chance.odds(0.6) && online(GMS).length ? online(GMS) : table.online);
      const rite = seat.game.settings.get(ID, "rites").find(({ ending }) => !ending);
      if (seat.game.user.isGM && !seat.find(`#house-rules-rite-${rite?.id}`)) {
        if (!rite && !heroesOf(seat).some(isDead)) return null;
        await seat.do(seat.api.openDesk());
        const opener = press(seat, chance, `.hr-rite-opening ${action(rite ? "show" : "open")}`);
        if (!rite || !opener) return opener;
        await seat.click(opener.control);
      }
      const offer =
        rite && !seat.find(".hr-rite-window") && press(seat, chance, `[data-card="rite"] ${action("show")}`);
      if (offer) await seat.click(offer.control);
      const steps = controls(
        seat,
        `.hr-rite-window ${action("join", "ask", "roll", "type", "rollFate", "typeFate", "finish")}`,
      );
      const control = chance.pick(steps);
      return control && { seat, control, kind: nameOf(control) };
    },
  ],
  mend: [
    2,
    byGM((seat, chance) => {
      const hero = chance.pick(heroesOf(seat));
      if (isDead(hero) && !hero.flags[ID]?.soulLost && chance.odds(0.8)) return null;
      const whole = { "system.attributes.hp.value": hp(hero).effectiveMax, "system.attributes.exhaustion": 0 };
      const run = async () => {
        await hero.update({ ...whole, "system.spells.spell3.value": 2, [`flags.${ID}.soulLost`]: false });
        await table.settle();
        await hero.deleteEmbeddedDocuments(
          "ActiveEffect",
          hero.effects.filter((effect) => effect.flags[ID]?.injury || effect.statuses.has("dead")).map(({ id }) => id),
        );
      };
      return { seat, kind: "mend", run };
    }),
  ],
};

const downtime = {
  rest: [
    3,
    byAnyone((seat, chance) => {
      const actor = characterOf(seat) ?? seat.game.actors.find(({ type }) => type === "group");
      const type = chance.pick(Object.keys(seat.CONFIG.DND5E.restTypes));
      return { seat, kind: "rest", run: () => actor.initiateRest({ type }) };
    }),
  ],
  passDay: [0.5, byGM((seat) => ({ seat, kind: "pass a day", run: () => seat.game.time.advance(24 * 3600) }))],
  market: [
    4,
    async (chance) => {
      const [sale, [seat]] = [anyonePresses(chance, `[data-card="market"] ${action("buy")}`), online(GMS)];
      if (sale || !seat) return sale;
      await seat.do(seat.api.openDesk());
      return press(seat, chance, action("openMarket"));
    },
  ],
  remember: [1.5, byPlayer((seat, chance) => pressInWindow(seat, chance, "purchase", `.hr-purchase ${action("buy")}`))],
  resupply: [
    1.5,
    byGM((seat, chance) => {
      const hero = seat.actor(chance.pick(PLAYERS.map(({ id }) => seat.game.users.get(id).character)));
      const spent = hero.items.filter(
        ({ name, type, system }) =>
          /^Gravebite|^Frosted/.test(name) ||
          (system.quantity !== undefined && type !== "weapon" && !system.equipped && system.type?.value !== "ammo"),
      );
      const run = async () => {
        await hero.deleteEmbeddedDocuments(
          "Item",
          spent.map(({ id }) => id),
        );
        await hero.createEmbeddedDocuments("Item", supplies().map(markedItem));
        await hero.update({ "system.currency.pp": 70 });
      };
      return { seat, kind: "resupply", run };
    }),
  ],
};

const inspiration = {
  points: [
    7,
    byAnyone(async (seat, chance) => {
      const opener = press(seat, chance, `#players ${action("inspiration")}`);
      if (opener) await seat.click(opener.control);
      const wanted = chance.pick(
        seat.game.user.isGM
          ? [["award"], ["award"], ["grant", "session"]]
          : [
              ["give", "declare"],
              ["give", "undeclare"],
              ["favour", "nominate"],
            ],
      );
      const control = chance.pick(controls(seat, `#house-rules-inspiration ${action(...wanted)}`));
      return control && { seat, control, kind: nameOf(control) };
    }),
  ],
  reroll: [2, (chance) => anyonePresses(chance, action("reroll"))],
  pledge: [2, byPlayer((seat, chance) => !hp(characterOf(seat)).value && pressOnBar(seat, chance, "pledge"))],
};

const lore = {
  identify: [
    3,
    byPlayer(async (seat, chance) => {
      const isStrange = ({ system }) => system.identified === false || system.type?.value === "scroll";
      const item = chance.pick(characterOf(seat).items.filter(isStrange));
      if (!item) return null;
      const within = await seat.openSheet(item);
      const control = chance.pick(controls(seat, action("study", "taste", "read", "learn"), within));
      return control && { seat, control, kind: "identify" };
    }),
  ],
  examine: [
    2,
    byPlayer(async (seat, chance) => {
      const foe = chance.pick(tokensOf(seat).filter(({ actor }) => !actor.hasPlayerOwner));
      if (foe) await seat.target(foe);
      return pressInWindow(
        seat,
        chance,
        "examine",
        `${action("examine")}[data-using="${chance.pick(["int", "wis", "his", "rel"])}"]`,
      );
    }),
  ],
};

/** The rules that hold the most in mid-fight are switched most often. */
const RESTLESS = [
  "initiative-slots",
  "inspiration",
  "secret-death-saves",
  "deaths-door",
  "resurrection",
  "burst-of-speed",
];

function someSwitch(seat, chance) {
  const ids = seat.api.rules().map(({ id }) => id);
  const { rules, sets } = JSON.parse(seat.api.exportRules());
  const isChanged = Object.keys(rules).length > 0 || Object.values(sets).includes(false);
  if (isChanged && chance.odds(0.7))
    return { sets: everySet(true), rules: Object.fromEntries(ids.map((id) => [id, null])) };
  return chance.pick([
    { sets: { [chance.pick(Object.keys(sets))]: false } },
    { rules: { [chance.pick(ids)]: { on: false } } },
    { rules: { [chance.pick(RESTLESS)]: { on: false } } },
    { rules: { inspiration: { variant: "player" } } },
    { rules: { "critical-hits": { variant: "double-total" }, "fumble-opening": { variant: "any-weapon" } } },
  ]);
}

const anything = {
  ownRule: [
    4,
    byGM((seat, chance) => {
      const rules = chance.pick(OWN_RULE_GROUPS);
      const saved = rules.filter((rule) => seat.api.rules().some(({ id }) => id === rule.id));
      if (saved.length && chance.odds(0.5)) {
        const { id } = chance.pick(saved);
        return { seat, kind: "delete own rule", run: () => seat.api.deleteRule(id) };
      }
      const run = async () => {
        for (const rule of rules) await seat.api.saveRule(rule);
      };
      return { seat, kind: "save own rule", run };
    }),
  ],
  ownButton: [
    4,
    byPlayer(async (seat, chance) => {
      const within = chance.odds(0.5) ? await seat.openSheet(characterOf(seat)) : undefined;
      const selector = `button[data-entry^="world."], [data-hr-action^="world."], ${action("accept", "count")}`;
      return press(seat, chance, selector, { within, kind: "own button" });
    }),
  ],
  undo: [4, byAnyone((seat, chance) => press(seat, chance, action("undo")))],
  switchRules: [
    1.5,
    byGM((seat, chance) => {
      const changes = someSwitch(seat, chance);
      return {
        seat,
        kind: "switch rules",
        detail: JSON.stringify(changes).slice(0, 80),
        run: () => seat.api.configure(changes),
      };
    }),
  ],
  /** Any control of the module's that a user can see, and the less it has been tried the likelier. */
  click: [
    22,
    async (chance, tries) => {
      const seat = chance.pick(table.online);
      const token = chance.pick(tokensOf(seat).filter(({ isOwner }) => isOwner));
      const look = chance.next();
      if (token && look < 0.15) await seat.openSheet(token);
      else if (token && look < 0.2) await seat.openSheet(chance.pick(token.actor.items.contents) ?? token);
      else if (token && look < 0.3) await seat.do(seat.canvas.hud.token.bind(token.object));
      else if (seat.game.user.isGM && look < 0.4) await seat.do(seat.api.openDesk());
      const seen = controls(seat, "[data-hr-action]").filter(
        ({ dataset }) => !/^(openPicker|addPaper|explain)$/.test(dataset.hrAction),
      );
      const kinds = seen.map(nameOf);
      const kind = chance.weighted([...new Set(kinds)], (name) => 1 / (1 + (tries[name] ?? 0)) ** 2);
      return (
        kind && { seat, kind, control: chance.pick(seen.filter((_control, index) => kinds[index] === kind).slice(-4)) }
      );
    },
  ],
};

/** By name: the weight, and the move. */
export const MOVES = { ...fighting, ...shapes, ...turns, ...dying, ...downtime, ...inspiration, ...lore, ...anything };
