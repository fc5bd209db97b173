import { party } from "../../dnd5e/creatures";
import { creatureAt, type Creature } from "../../dnd5e/documents";
import { healingPotion } from "../../dnd5e/inventory";
import { bindActions, dataOf, valueOf } from "../../foundry/actions";
import { ownerIds } from "../../foundry/messages";
import { logError, refuse } from "../../foundry/notify";
import { WorldSetting } from "../../foundry/settings";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { orUndo } from "../../foundry/undo";
import { defineRule } from "../../rulebook/rule";
import { announce } from "../../play/cards/announcement";
import { buy, describePrice, describePurse, requireCoin } from "../../play/coin/buying";
import { Card } from "../../play/cards/card";
import type { Price } from "../../play/coin/coin";
import { deskSections } from "../../play/interface/desk";
import { undoAbandonedExchanges } from "../../play/consequences/exchange";
import { defineRequest, requireGM, requireOwner } from "../../play/requests/request";
import * as s from "../../foundry/schema";

const POTIONS = [
  { identifier: "potion-of-healing", name: "potion-market.healing", gold: 50 },
  { identifier: "potion-of-greater-healing", name: "potion-market.greater", gold: 100 },
  { identifier: "potion-of-superior-healing", name: "potion-market.superior", gold: 500 },
];
const MOST_STOCK = 999;

interface Market {
  /** Empty until the first market. A card that names another id is of a market that has closed. */
  id: string;
  stock: number[];
}

const market = new WorldSetting(
  "potionMarket",
  s.unchecked<Market>(),
  { id: "", stock: [] },
  { onChange: () => marketCard.redraw() },
);
const deskTemplate = template("potions/desk");

const priceOf = ({ gold }: { gold: number }): Price => ({ value: gold, denomination: "gp" });

const stockWith = (grade: number, count: number): Market => ({
  id: market.value.id,
  stock: market.value.stock.map((held, index) => (index === grade ? count : held)),
});

const shelves = (): object[] =>
  POTIONS.map((potion, grade) => ({
    grade,
    name: t(potion.name),
    price: describePrice(priceOf(potion)),
    stock: market.value.stock[grade] ?? 0,
  }));

const requestStock = defineRequest<{ stock: number[] } | { grade: number; count: number }>({
  name: "stockMarket",
  rule: "potion-market",
  async run(change, sender) {
    requireGM(sender);
    const next =
      "stock" in change ? { id: foundry.utils.randomID(), stock: change.stock } : stockWith(change.grade, change.count);
    if (!next.stock.every((count) => Number.isInteger(count) && count >= 0 && count <= MOST_STOCK))
      refuse("potion-market.notStock", { most: MOST_STOCK });
    await market.set(next);
  },
});

const showMarket = (): Promise<unknown> =>
  marketCard.post({ id: market.value.id }, { summary: t("potion-market.opened") });

export async function openMarket(): Promise<void> {
  requireGM(game.user);
  const roll = await new Roll(`${POTIONS.length}d${potionMarket.options.stockDie}`).evaluate();
  await requestStock({ stock: roll.dice[0]?.results.map(({ result }) => result) ?? [] });
  await showMarket();
}

const requestSale = defineRequest<{ market: string; actor: string; grade: number }>({
  name: "buyPotion",
  rule: "potion-market",
  async run({ market: id, actor: uuid, grade }, sender) {
    const actor = requireOwner(sender, creatureAt(uuid));
    const before = market.value;
    const potion = Number.isInteger(grade) ? POTIONS[grade] : undefined;
    if (!before.id || id !== before.id) refuse("potion-market.closed");
    if (!potion) refuse("potion-market.notSold");
    const [left, price, name] = [before.stock[grade] ?? 0, priceOf(potion), t(potion.name)];
    if (left < 1) refuse("potion-market.noneLeft", { potion: name });
    requireCoin(actor, price);
    const wares = await healingPotion(grade, { name, identifier: potion.identifier });

    await market.set(stockWith(grade, left - 1));
    await orUndo(
      () => buy(actor, price, wares),
      () => market.set(stockWith(grade, left)),
    );
    const text = t("potion-market.bought", { name: actor.name, potion: name, price: describePrice(price) });
    await announce("potion-market", text, { whisper: ownerIds(actor) }).catch(logError);
  },
});

export function buyPotion(actor: Creature, kind: "healing" | "greater" | "superior" = "healing"): Promise<void> {
  const grade = POTIONS.findIndex(({ name }) => name === `potion-market.${kind}`);
  return requestSale({ market: market.value.id, actor: actor.uuid, grade });
}

/** The buyer that this user picked last, since the card is drawn again after every sale. */
let picked: string | undefined;

function buyers(): Creature[] {
  const first = (actor: Creature): number => Number(actor.uuid === (picked ?? game.user.character?.uuid));
  return party()
    .filter((actor) => actor.isOwner)
    .sort((a, b) => first(b) - first(a));
}

const marketCard: Card<{ id: string }> = new Card({
  kind: "market",
  rule: "potion-market",
  icon: "fa-flask",
  template: "potions/market",
  view: ({ id }) => ({
    open: id === market.value.id,
    shelves: shelves(),
    buyers: buyers().map((actor) => ({ uuid: actor.uuid, name: actor.name, purse: describePurse(actor) })),
    hasChoice: buyers().length > 1,
  }),
  actions: ({ id }) => ({
    buyer(select) {
      picked = valueOf(select);
      marketCard.redraw();
    },
    buy: (button) =>
      requestSale({ market: id, actor: dataOf(button, "buyer"), grade: Number(dataOf(button, "grade")) }),
  }),
});

export const potionMarket = defineRule({
  id: "potion-market",
  order: 290,
  sets: { club: true },
  options: { stockDie: { type: "number", initial: 6, min: 1, max: 100 } },
  needs: ["CONFIG.DND5E.currencies"],
  start(on) {
    undoAbandonedExchanges(on);
    on(deskSections, (add) =>
      add(
        bindActions(deskTemplate({ open: !!market.value.id, shelves: shelves() }), {
          openMarket,
          showMarket,
          stock: (input) => requestStock({ grade: Number(dataOf(input, "grade")), count: Number(valueOf(input)) }),
        }),
      ),
    );
    on.hook("updateActor", (actor: Creature, changes: object) => {
      if (actor.isOwner && foundry.utils.hasProperty(changes, "system.currency")) marketCard.redraw();
    });
  },
});
