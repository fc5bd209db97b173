// Plays random actions at a full table, with mishaps, and checks the world after each.
import { expect } from "vitest";
import { gm, table } from "../support/table.js";
import { allowShapes, everySet, GMS, layCampaign, SEATS } from "./campaign.js";
import { Chance } from "./chance.js";
import { ErrorWatch, traceWrites } from "./errors.js";
import { CoinLedger, PointLedger, TurnLedger } from "./ledgers.js";
import { sightings, watchForMarkup } from "./markup.js";
import { MOVES } from "./moves.js";
import { answerDialog, controls, isDialog, nameOf, operate, windowsOf } from "./screen.js";

/** The odds of each in one action. The last two strike at one of its first writes. */
const MISHAPS = { "double click": 0.12, "two at once": 0.08, "failed write": 0.1, "cut off": 0.012 };

/** Added to the weight of a favoured move. */
const KEENNESS = 25;

const KEPT_MESSAGES = 12;

const count = (tally, key) => void (tally[key] = (tally[key] ?? 0) + 1);

const listenersOf = ({ Hooks }) =>
  Object.fromEntries(Object.entries(Hooks.events).flatMap(([hook, { length }]) => (length ? [[hook, length]] : [])));

export class Soak {
  actions = 0;
  log = [];
  /** By kind of action: how often it was tried, and how often it changed the world. */
  tries = {};
  effects = {};
  mishaps = {};

  coin = new CoinLedger();
  points = new PointLedger(this.coin);
  turns = new TurnLedger();
  #ledgers = [this.coin, this.points, this.turns];

  #errors;
  #mishap;
  /** What undoes the soak's hold on each client. */
  #holds = new Map();
  #listeners = {};

  constructor(seed) {
    this.seed = seed;
    this.chance = new Chance(seed);
    this.dice = new Chance(~seed);
  }

  /** Plays while `goesOn()`. `keenOn()` names moves and mishaps to favour. */
  async play({ goesOn, keenOn }) {
    this.#errors = new ErrorWatch();
    try {
      await this.#begin();
      while (goesOn()) await this.#act(keenOn());
      this.world = structuredClone(table.world.data);
      await this.#tidyUp();
    } catch (error) {
      error.message = `SOAK_SEED=${this.seed}, after:\n${this.log.slice(-25).join("\n")}\n\n${error.message}`;
      for (const seat of SEATS) seat.discard();
      throw error;
    } finally {
      for (const release of this.#holds.values()) release();
      this.#errors.stop();
    }
  }

  async #begin() {
    table.dice.strict = false;
    for (const seat of SEATS) await this.#join(seat);
    for (const seat of SEATS) this.#listeners[seat.id] = listenersOf(seat);
    await allowShapes();
    await layCampaign();
  }

  /** Dice and ids come from the seed too. */
  async #join(seat) {
    await seat.join();
    if (this.#holds.has(seat.realm)) return;
    const { Math, CONFIG } = seat.scope;
    const [{ random }, stopTracing] = [Math, traceWrites(seat, () => this.#mishap === "failed write")];
    Math.random = CONFIG.Dice.randomUniform = this.dice.next;
    this.#holds.set(seat.realm, () => {
      Math.random = CONFIG.Dice.randomUniform = random;
      stopTracing();
    });
    watchForMarkup(seat);
  }

  #discard(seat) {
    this.#holds.delete(seat.realm);
    seat.discard();
  }

  async #act(keen) {
    const { chance } = this;
    const name = chance.weighted(Object.keys(MOVES), (move) => MOVES[move][0] + (keen.includes(move) ? KEENNESS : 0));
    const deed = this.#comingOrGoing(keen) ?? (await MOVES[name][1](chance, this.tries));
    if (!deed) return;
    const isOpenTo = (mishap) => !deed.mishap && ((deed.control && deed.kind !== "use") || !/click|once/.test(mishap));
    const strikes = (mishap) => isOpenTo(mishap) && chance.odds(keen.includes(mishap) ? 0.1 : MISHAPS[mishap]);
    this.#mishap = Object.keys(MISHAPS).find(strikes);
    this.log.push(`${++this.actions}. ${deed.seat.name}: ${deed.kind} ${deed.detail ?? ""} ${this.turns.describe()}`);
    if (deed.mishap) count(this.mishaps, deed.kind);

    table.world.writes.length = 0;
    for (const ledger of this.#ledgers) ledger.open(deed);
    table.world.failWrite = this.#interfere(deed);
    await this.#perform(deed);
    await this.#answerDialogs();
    table.world.failWrite = this.#mishap = null;

    expect({ errors: this.#errors.take(deed), markup: sightings.splice(0) }).toEqual({ errors: [], markup: [] });
    for (const ledger of this.#ledgers) ledger.observe();
    for (const ledger of this.#ledgers) ledger.close(deed);
    count(this.tries, deed.kind);
    // A request and its answer are written on the asker's User.
    const wrote = table.world.writes.some(({ documentName }) => documentName !== "User");
    if (wrote || this.points.changed) count(this.effects, deed.kind);
    await this.#clearAway();
  }

  #note(mishap, detail = "") {
    count(this.mishaps, mishap);
    this.log.push(`     ${mishap} ${detail}`);
  }

  /** Whoever is away soon comes back, and now and then someone reloads or a GM leaves. */
  #comingOrGoing(keen) {
    const { chance } = this;
    const deed = (seat, kind, run) => ({ seat, kind, run, mishap: true });
    const away = chance.pick(SEATS.filter(({ online }) => !online));
    if (away && chance.odds(0.12)) return deed(away, "return", () => this.#join(away));
    const [seat, host] = [chance.pick(table.online), GMS.find(({ online }) => online)];
    if (host && chance.odds(keen.includes("GM leaves") ? 0.03 : away?.id === gm.id ? 0.04 : 0.005))
      return deed(host, "GM leaves", () => this.#leave(host));
    if (!chance.odds(keen.includes("reload") ? 0.02 : 0.002)) return undefined;
    return deed(seat, "reload", () => {
      this.#discard(seat);
      return this.#join(seat);
    });
  }

  /**
   * Starting a client takes long, so it is kept, and its windows are closed as closing the tab would. One that waits
   * for a timeout is discarded, because a closed tab would not go on afterwards.
   */
  async #leave(seat) {
    if ([...seat.realm.timers.delayed].some(({ delay }) => delay > 1000)) return this.#discard(seat);
    await seat.do(Promise.all(windowsOf(seat).map((app) => app.close())));
    await seat.leave();
  }

  /** Shows the ledgers each write, and fails one or cuts its sender off before they hear that it was stored. */
  #interfere(deed) {
    let left = this.chance.pick([0, 0, 1, 1, 2, 2, 3, 4, 5]);
    return ({ userId, action, documentName }) => {
      for (const ledger of this.#ledgers) ledger.observe();
      if (left-- !== 0 || !["failed write", "cut off"].includes(this.#mishap)) return false;
      const sender = SEATS.find(({ id }) => id === userId);
      if (this.#mishap === "cut off" && table.online.length < 3) return false;
      this.#note(this.#mishap, `as ${sender.name} would ${action} a ${documentName}`);
      if (this.#mishap === "failed write") return true;
      deed.cutOff = true;
      setImmediate(() => this.#discard(sender));
      return false;
    };
  }

  async #perform(deed) {
    const { seat, control, run, mishap } = deed;
    deed.times = 1;
    if (mishap) await run();
    // Not awaited: it may wait for a dialog, or for a client that has gone.
    else if (run) Promise.resolve(run()).catch((error) => this.#errors.thrown.push(error));
    else operate(control, this.chance);

    const rival =
      this.#mishap === "double click" ? seat : this.chance.pick(table.online.filter((other) => other !== seat));
    if (["double click", "two at once"].includes(this.#mishap)) {
      for (let wait = this.chance.between(0, 6); wait > 0; wait--) await new Promise(setImmediate);
      // By now the control may have been drawn anew.
      const twin = rival === seat && control.isConnected ? control : twinOf(control, rival);
      if (twin) {
        this.#note(this.#mishap, rival.name);
        deed.times++;
        twin.click();
      }
    }
    await table.settle();
  }

  async #answerDialogs() {
    for (let round = 0; round < 12; round++) {
      const open = table.online.flatMap((seat) =>
        windowsOf(seat)
          .filter(isDialog)
          .map((app) => [seat, app]),
      );
      // A dialog is sometimes left open while play goes on.
      if (!open.length || this.chance.odds(0.04)) return;
      answerDialog(...this.chance.pick(open), this.chance);
      await table.settle();
    }
  }

  /** People close windows, and the GM clears old messages. Without it, drawing them would take all the time. */
  async #clearAway() {
    for (const seat of table.online) {
      seat.document.getElementById("notifications").replaceChildren();
      for (const app of windowsOf(seat)) if (!isDialog(app) && this.chance.odds(0.7)) await app.close();
    }
    const host = GMS.find(({ online }) => online);
    const old = host?.game.messages.contents.slice(0, -KEPT_MESSAGES).map(({ id }) => id);
    if (old?.length > KEPT_MESSAGES / 2) await host.scope.ChatMessage.deleteDocuments(old);
    await table.settle();
  }

  /** With every set off, each client must be as it began. */
  async #tidyUp() {
    this.log.push("The sets are switched off.");
    for (const seat of SEATS) await this.#join(seat);
    for (const { id } of gm.api.rules()) if (id.startsWith("world.")) await gm.do(gm.api.deleteRule(id));
    const rules = Object.fromEntries(gm.api.rules().map(({ id }) => [id, null]));
    await gm.do(gm.api.configure({ sets: everySet(false), rules }));
    for (const seat of SEATS) {
      const isRules = ({ id }) => /^(house-rules|hr)-(?!desk|handout|picker)/.test(id);
      expect(
        windowsOf(seat)
          .filter(isRules)
          .map(({ id }) => id),
        `${seat.name}'s windows`,
      ).toEqual([]);
      while (windowsOf(seat).length) await seat.do(windowsOf(seat)[0].close());
    }
    for (const seat of SEATS) {
      const left = {
        listeners: listenersOf(seat),
        timers: [...seat.realm.timers.delayed].map(({ description }) => description),
        elements: seat
          .all(".house-rules")
          .filter((element) => !element.closest(".chat-log"))
          .map(({ className }) => className),
      };
      expect(left, `what is left on ${seat.name}'s client`).toEqual({
        listeners: this.#listeners[seat.id],
        timers: [],
        elements: [],
      });
    }
    expect({ errors: this.#errors.take(), markup: sightings.splice(0) }).toEqual({ errors: [], markup: [] });
  }
}

/** The same button, on the same card or row, as another drawing of it shows it. */
function twinOf(control, seat) {
  const placeOf = (element) =>
    ["message-id", "grade", "item", "player", "wish"]
      .map((key) => element.closest(`[data-${key}]`)?.getAttribute(`data-${key}`))
      .join();
  const { hrAction, action } = control.dataset;
  const likes = controls(seat, hrAction ? `button[data-hr-action="${hrAction}"]` : `button[data-action="${action}"]`);
  return likes.findLast((other) => nameOf(other) === nameOf(control) && placeOf(other) === placeOf(control));
}
