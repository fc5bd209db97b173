import { planAnnouncement } from "../../core/cards/announcement";
import { Card } from "../../core/cards/card";
import { Consequence } from "../../core/consequences/consequence";
import { defineWrite, writeProgressOf } from "../../core/consequences/writes/kind";
import { defineRequest, requireGM, requireOwner } from "../../core/requests";
import { defineRule, requireOn, type Rule } from "../../core/rules/rule";
import { party } from "../../dnd5e/creatures";
import { creatureAt, type Creature } from "../../dnd5e/documents";
import { healingPotion } from "../../dnd5e/inventory";
import { isSameCreature } from "../../dnd5e/transformation";
import { bindActions, dataOf, valueOf } from "../../foundry/actions";
import { ownerIds } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { WorldSetting } from "../../foundry/settings";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { describePrice, describePurse } from "../../game/actions";
import { creatureFrom } from "../../game/creatures/arguments";
import { nameOf } from "../../game/creatures/names";
import { planPurchase } from "../../game/currency/buying";
import type { Price } from "../../game/currency/coin";
import { updated } from "../../game/events/documents";
import { deskSections } from "../../game/ui/desk";

const POTIONS = [
  { kind: "healing", identifier: "potion-of-healing", price: "healingPrice" },
  { kind: "greater", identifier: "potion-of-greater-healing", price: "greaterPrice" },
  { kind: "superior", identifier: "potion-of-superior-healing", price: "superiorPrice" },
] as const;

type Potion = (typeof POTIONS)[number];

const MOST_STOCK = 999;
const MOST_GOLD = 100_000;

const OPTIONS = {
  healingPrice: { type: "number", initial: 50, min: 0, max: MOST_GOLD },
  greaterPrice: { type: "number", initial: 100, min: 0, max: MOST_GOLD },
  superiorPrice: { type: "number", initial: 500, min: 0, max: MOST_GOLD },
  stockDie: { type: "number", initial: 6, min: 1, max: 100 },
} as const;

/** The id is empty until the first market. A card with a different id is for a market that has closed. */
const marketSchema = s.object({ id: s.string(), stock: s.list(s.integer()) });

const market = new WorldSetting(
  "potionMarket",
  marketSchema,
  { id: "", stock: [] },
  { onChange: () => marketCard.rerender() },
);
const deskTemplate = template("parts/potion-desk");

const priceOf = ({ price }: Potion): Price => ({ value: potionMarket.options[price], denomination: "gp" });

const potionName = ({ kind }: Potion): string => t(`potion-market.${kind}`);

const shelves = (): object[] =>
  POTIONS.map((potion, grade) => ({
    grade,
    name: potionName(potion),
    price: describePrice(priceOf(potion)),
    stock: market.value.stock[grade] ?? 0,
  }));

const requestStock = defineRequest({
  name: "stockMarket",
  rule: "potion-market",
  schema: s.either(s.object({ stock: s.list(s.number()) }), s.object({ grade: s.integer(), count: s.number() })),
  async run(change, sender) {
    requireGM(sender);
    const { id, stock } = market.value;
    const next =
      "stock" in change
        ? { id: foundry.utils.randomID(), stock: change.stock }
        : { id, stock: stock.map((held, grade) => (grade === change.grade ? change.count : held)) };
    if (!next.stock.every((count) => Number.isInteger(count) && count >= 0 && count <= MOST_STOCK))
      refuse("potion-market.notStock", { most: MOST_STOCK });
    await market.set(next);
  },
});

const showMarket = (): Promise<unknown> =>
  marketCard.post({ id: market.value.id }, { summary: t("potion-market.opened") });

export async function openMarket(): Promise<void> {
  requireGM(game.user);
  requireOn("potion-market");
  const roll = await new Roll(`${POTIONS.length}d${potionMarket.options.stockDie}`).evaluate();
  await requestStock({ stock: roll.dice[0]?.results.map(({ result }) => result) ?? [] });
  await showMarket();
}

const stockSchema = s.object({
  kind: s.string(),
  market: s.string(),
  grade: s.integer(),
  from: s.integer(),
  to: s.integer(),
});

type StockWrite = s.Infer<typeof stockSchema>;

const stockOf = ({ market: id, grade }: StockWrite): number | undefined =>
  market.value.id === id ? market.value.stock[grade] : undefined;

/** A purchase that is undone after its market has closed does not add stock to the next market. */
const stockWrite = defineWrite<StockWrite>("market-stock", {
  schema: stockSchema,
  isAllowedFor: () => false,
  async apply(write) {
    const { id, stock } = market.value;
    if (id !== write.market) return;
    const changed = (held: number): number => Math.clamp(held + write.to - write.from, 0, MOST_STOCK);
    await market.set({ id, stock: stock.map((held, grade) => (grade === write.grade ? changed(held) : held)) });
  },
  progress: (write) => writeProgressOf(stockOf(write), write.from, write.to),
  inverse(write) {
    const from = stockOf(write);
    return from === undefined ? [] : [{ ...write, from, to: from + write.from - write.to }];
  },
});

const requestSale = defineRequest({
  name: "buyPotion",
  rule: "potion-market",
  schema: s.object({ market: s.string(), actor: s.string(), grade: s.integer() }),
  async run({ market: id, actor: uuid, grade }, sender) {
    const actor = requireOwner(sender, creatureAt(uuid));
    if (!id || id !== market.value.id) refuse("potion-market.closed");
    const potion = POTIONS[grade] ?? refuse("potion-market.notSold");
    const name = potionName(potion);
    const price = priceOf(potion);
    const left = market.value.stock[grade] ?? 0;
    if (left < 1) refuse("potion-market.noneLeft", { potion: name });
    const items = await healingPotion(grade, { name, identifier: potion.identifier });

    const sale = new Consequence("potion-market", { name: "sale", by: sender });
    sale.write(stockWrite({ market: id, grade, from: left, to: left - 1 }));
    planPurchase(sale, actor, price, items);
    const text = t("potion-market.bought", {
      name: nameOf(actor, "owners"),
      potion: name,
      price: describePrice(price),
    });
    await planAnnouncement(sale, text, { whisper: ownerIds(actor) }).commit();
  },
});

export async function buyPotion(actor: unknown, kind: Potion["kind"] = "healing"): Promise<void> {
  const grade = POTIONS.findIndex((potion) => potion.kind === kind);
  await requestSale({ market: market.value.id, actor: creatureFrom(actor).uuid, grade });
}

/** The buyer that this user last chose, because the card is re-rendered after every sale. */
let picked: string | undefined;

function buyers(): Creature[] {
  const first = (actor: Creature): number => Number(isSameCreature(actor, creatureAt(picked) ?? game.user.character));
  return party()
    .filter((actor) => actor.isOwner)
    .sort((a, b) => first(b) - first(a));
}

const marketCard: Card<{ id: string }> = new Card({
  kind: "market",
  schema: s.object({ id: s.string() }),
  rule: "potion-market",
  icon: "fa-flask",
  template: "potions/market",
  view: ({ id }) => ({
    open: id === market.value.id,
    shelves: shelves(),
    buyers: buyers().map((actor) => ({ uuid: actor.uuid, name: nameOf(actor, "me"), purse: describePurse(actor) })),
    hasChoice: buyers().length > 1,
  }),
  actions: ({ id }) => ({
    buyer(select) {
      picked = valueOf(select);
      marketCard.rerender();
    },
    buy: (button) =>
      requestSale({ market: id, actor: dataOf(button, "buyer"), grade: Number(dataOf(button, "grade")) }),
  }),
});

export const potionMarket: Rule<typeof OPTIONS> = defineRule({
  id: "potion-market",
  order: 290,
  sets: { club: true },
  options: OPTIONS,
  needs: ["CONFIG.DND5E.currencies"],
  start(on) {
    on(deskSections, (add) =>
      add(
        bindActions(deskTemplate({ open: !!market.value.id, shelves: shelves() }), {
          openMarket,
          showMarket,
          stock: (input) => requestStock({ grade: Number(dataOf(input, "grade")), count: Number(valueOf(input)) || 0 }),
        }),
      ),
    );
    on(updated("Actor"), (actor, { changes }) => {
      if (actor.isOwner && foundry.utils.hasProperty(changes, "system.currency")) marketCard.rerender();
    });
  },
});
