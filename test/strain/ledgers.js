// Accounts of coin, inspiration and turns, kept from what the server stores and what the system is told.
import { expect } from "vitest";
import { OTHER_TABLES } from "../own-rules/other-tables.js";
import { table } from "../support/table.js";
import { GMS, ID, PLAYERS } from "./campaign.js";

const stored = (name) => table.world.data.documents[name] ?? [];
const flagsOf = (document) => document.flags?.[ID] ?? {};
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const heroes = () => stored("Actor").filter(({ type }) => type === "character");

const COPPER = { pp: 1000, gp: 100, ep: 50, sp: 10, cp: 1 };
const POTION_GOLD = [50, 100, 500];

const wealthOf = ({ system }) => sum(Object.entries(COPPER).map(([coin, worth]) => system.currency[coin] * worth));
const goodsOf = ({ items }) => sum(items.map(({ system }) => system.quantity ?? 0));

/** What a Buy button costs: by the rule in the market, and elsewhere as quoted beside it. */
function priceAt({ kind, control }) {
  if (kind === "market buy") return 100 * POTION_GOLD[control.closest("[data-grade]").dataset.grade];
  if (kind !== "purchase buy") return 0;
  const [amount, coin] = control.previousElementSibling.textContent.toLowerCase().split(" ");
  return Math.ceil(amount * COPPER[coin]);
}

const recordsNow = () =>
  new Map(stored("ChatMessage").map((message) => [message._id, JSON.stringify(flagsOf(message).consequence)]));

/** A GM has gone in the middle of a consequence, and none has come since. */
const isHalfDone = () =>
  stored("ChatMessage").some((message) => /pending|undoing/.test(flagsOf(message).consequence?.state));

const isUndo = ({ kind }) => /\bundo$/.test(kind);

/**
 * An account that has to add up after each action, or else once what was left half done has been seen to. It keeps a
 * receipt for each card's consequence, to check its Undo by.
 */
class Account {
  spent = 0;
  #deeds = [];
  #records;
  #receipts = new Map();

  open(deed) {
    if (!this.#deeds.length) {
      this.#records = recordsNow();
      this.begin();
    }
    const card = deed.control?.closest("[data-message-id]")?.dataset.messageId;
    this.#deeds.push(Object.assign(deed, { card, price: priceAt(deed) }));
  }

  close() {
    if (isHalfDone()) return;
    const [deed, ...later] = this.#deeds.splice(0);
    // What two deeds have done to one account cannot be told apart.
    const isMixed = later.some((other) => this.isTouchedBy(other));
    const receipt = isMixed
      ? undefined
      : isUndo(deed)
        ? this.checkUndo(this.#receipts.get(deed.card))
        : this.check(deed);
    if (isUndo(deed) && !isMixed) return;
    for (const [id, record] of recordsNow()) if (record !== this.#records.get(id)) this.#receipts.set(id, receipt);
  }
}

const byHero = (measure) => new Map(heroes().map((hero) => [hero._id, measure(hero)]));

/** Coin leaves a purse only for goods that arrive, at their price, and comes back only for those goods. */
export class CoinLedger extends Account {
  begin() {
    this.purses = byHero(wealthOf);
    this.goods = byHero(goodsOf);
    this.deliveries = byHero(() => 0);
  }

  isTouchedBy(deed) {
    return !!deed.price || isUndo(deed) || /resupply|use|attack|rest|transform|revert/.test(deed.kind);
  }

  /** Between any two writes. A new shape has its own purse from then on. */
  observe() {
    const goods = byHero(goodsOf);
    for (const [id, count] of this.deliveries)
      if (goods.has(id)) this.deliveries.set(id, count + Math.sign(goods.get(id) - this.goods.get(id)));
    this.goods = goods;
  }

  #expectPrice(price) {
    const now = byHero(wealthOf);
    const ids = [...this.purses.keys()].filter((id) => now.has(id));
    const paid = ids.map((id) => this.purses.get(id) - now.get(id));
    expect(paid, "copper paid by each hero").toEqual(ids.map((id) => this.deliveries.get(id) * price || 0));
    this.spent += sum(paid);
  }

  check({ kind, price }) {
    if (kind !== "resupply") this.#expectPrice(price);
    return { price };
  }

  checkUndo(receipt) {
    if (receipt) this.#expectPrice(receipt.price);
  }
}

const variantNow = () => table.online[0].api.rules().find(({ id, on }) => on && id === "inspiration")?.variant;

const pointsNow = () => PLAYERS.map(({ id }) => flagsOf(stored("User").find(({ _id }) => _id === id)).inspiration ?? 0);

/** A shape repeats what its creature holds. */
const creatures = () => [
  ...stored("Actor").filter(({ flags }) => !flags?.dnd5e?.originalActor),
  ...stored("Scene")[0].tokens.flatMap(({ delta }) => delta ?? []),
];

/** Points that wait on a roll: declared for it, or pledged to a death save. */
const heldNow = () =>
  sum(
    creatures()
      .map(flagsOf)
      .map((flags) => !!flags.inspired + !!flags.deathSavePledged),
  );

/** What the cards in the chat say has been spent, less what they say has been granted. */
function spentOnCards() {
  const isBoughtBonus = (record) =>
    record?.state === "done" && OTHER_TABLES.inspired.some(({ id }) => id === record.rule) && !!variantNow();
  const cost = ({ reroll, card, consequence }) =>
    card?.data.outcome === "granted"
      ? card.data.nominee
        ? -1
        : 1
      : Number(reroll === "replacement" || isBoughtBonus(consequence));
  return new Map(stored("ChatMessage").map((message) => [message._id, cost(flagsOf(message))]));
}

/** The sum of the players' points changes only by what a GM hands out and by what shows as bought with one. */
export class PointLedger extends Account {
  constructor(coin) {
    super();
    this.coin = coin;
  }

  isTouchedBy({ kind }) {
    return !/return|reload|GM leaves|move/.test(kind);
  }

  begin() {
    this.before = { points: pointsNow(), cards: spentOnCards(), held: heldNow(), variant: variantNow() };
    this.held = heldNow();
    this.placed = 0;
  }

  observe() {
    this.placed += Math.max(0, heldNow() - this.held);
    this.held = heldNow();
  }

  get changed() {
    return String(pointsNow()) !== String(this.before.points);
  }

  #gains() {
    return pointsNow().map((count, index) => count - this.before.points[index]);
  }

  /** Each player's points move no further than back to where they were. */
  checkUndo(receipt) {
    for (const [index, gain] of this.#gains().entries()) {
      const back = -(receipt?.gains[index] ?? -gain);
      expect(gain >= Math.min(0, back) && gain <= Math.max(0, back), `Undo gave ${gain} points for ${-back}`).toBe(
        true,
      );
    }
  }

  check({ kind, times }) {
    const { before } = this;
    const points = pointsNow();
    const variant = variantNow();
    for (const count of points) expect([0, 1, 2, 3]).toContain(count);
    // An old card that is marked as replaced has been paid for already.
    const onCards = sum([...spentOnCards()].map(([id, cost]) => (before.cards.get(id) ? 0 : cost)));
    const onGoods = kind === "purchase buy" && variant ? sum([...this.coin.deliveries.values()]) : 0;
    const spent = onCards + onGoods + this.placed;
    const gained = sum(points) - sum(before.points) + spent;
    const released = Math.max(0, before.held - this.held);
    this.spent += Math.max(0, spent);

    const within = (least, most) =>
      expect(
        gained >= least && gained <= most,
        `points went from ${before.points} to ${points}, with ${spent} spent`,
      ).toBe(true);
    if (variant !== before.variant) within(-Infinity, released);
    else if (/ award$/.test(kind)) within(0, times);
    else if (/ take$/.test(kind)) within(-times, 0);
    else if (/ undeclare$/.test(kind)) within(released, released);
    else if (/ session$/.test(kind))
      points.forEach((count, index) => expect([1, before.points[index]]).toContain(count));
    // A pledged point comes back to whoever is healed first.
    else if (kind !== "desk setCell") within(0, released);
    return { gains: this.#gains() };
  }
}

const GOES_BACK = /turn back|giveBack|yieldTo|undo$/;

/** Nobody has two turns in a round, and a round does not end while someone who could act all through it has not. */
export class TurnLedger {
  taken = 0;
  rounds = 0;
  #rounds = new Map();

  #hasSlots = () => this.#witness.api.rules().some(({ id, on }) => on && id === "initiative-slots");

  get #witness() {
    return table.online.at(-1);
  }

  #position() {
    const { combat } = this.#witness.game;
    const able = combat?.combatants.filter(({ isDefeated }) => !isDefeated).map(({ id }) => id) ?? [];
    const open = !!this.#witness.find("#combat .hr-slots-open");
    return {
      fight: combat?.id,
      round: combat?.round ?? 0,
      holder: combat?.combatant?.id,
      able,
      open,
      slots: this.#hasSlots(),
    };
  }

  /** For the log of actions. */
  describe() {
    const { fight, round, holder, open, slots } = this.#position();
    return fight
      ? `(round ${round}, ${open ? "a slot open after" : slots ? "the slot of" : "the turn of"} ${holder})`
      : "";
  }

  #round({ fight, round, able }) {
    const key = `${fight} ${round}`;
    if (!this.#rounds.has(key)) this.#rounds.set(key, { acted: new Set(), owed: new Set(able) });
    return this.#rounds.get(key);
  }

  open() {
    this.before = this.#position();
    this.starts = [];
    const hear = ({ id, parent }, periods) => {
      const isViewed = parent.scene.id === this.#witness.canvas.scene.id;
      if (isViewed && periods.includes("turnStart")) this.starts.push({ id, round: parent.round });
    };
    const hooks = table.online.map(({ Hooks }) => [Hooks, Hooks.on("dnd5e.preCombatRecovery", hear)]);
    this.stop = () => hooks.forEach(([Hooks, id]) => Hooks.off("dnd5e.preCombatRecovery", id));
  }

  observe() {}

  close({ kind, cutOff }) {
    this.stop();
    const [{ before }, now] = [this, this.#position()];
    if (!now.fight) return this.#rounds.clear();
    const [left, current] = [this.#round({ ...before, able: now.able }), this.#round(now)];
    for (const { owed } of this.#rounds.values()) for (const id of owed) if (!now.able.includes(id)) owed.delete(id);
    const moved = now.round !== before.round || now.holder !== before.holder;

    // With slots switched on or off, the rest of the round goes by another order.
    if (now.slots !== before.slots) left.reordered = current.reordered = true;
    // An Undo can also leave one candidate for an open slot, who then takes it. The last holder has still had a turn.
    if (GOES_BACK.test(kind) && moved && !before.open) left.acted.delete(before.holder);
    if (GOES_BACK.test(kind) && now.round < before.round) this.#rounds.delete(`${before.fight} ${before.round}`);

    // Turn events need a GM.
    const unheard = moved && !now.open && !this.starts.length && (cutOff || !GMS.some((seat) => seat.online));
    if (unheard && !GOES_BACK.test(kind) && now.round) this.starts.push({ id: now.holder, round: now.round });
    for (const { id, round } of this.starts) {
      const { acted, reordered } = this.#round({ ...now, round });
      expect(acted.has(id) && !reordered, `a second turn in round ${round} for ${id}`).toBe(false);
      acted.add(id);
      this.taken++;
    }
    if (now.round <= before.round || !before.round || left.reordered) return;
    expect(
      [...left.owed].filter((id) => !left.acted.has(id)),
      `no turn in round ${before.round}`,
    ).toEqual([]);
    this.rounds++;
  }
}
