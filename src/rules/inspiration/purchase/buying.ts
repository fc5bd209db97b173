import { planAnnouncement } from "../../../core/cards/announcement";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, requireOwner } from "../../../core/requests";
import { optionsOf } from "../../../core/rules/rule";
import { creatureAt, type Creature } from "../../../dnd5e/documents";
import { compendiumItem, dataWithContents, isMagical, isPhysical, type ItemEntry } from "../../../dnd5e/inventory";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { changeInspiration, describePrice } from "../../../game/actions";
import { isInspired, pointOwnerOf, pointsOf } from "../../../game/creatures/inspiration";
import { nameAndAudienceOf, nameOf } from "../../../game/creatures/names";
import { planPurchase } from "../../../game/currency/buying";
import { wealthOf, type Price } from "../../../game/currency/coin";

const rule = "remembered-purchase";

export const PURCHASE_OPTIONS = {
  mostGold: { type: "number", initial: 0, min: 0, max: 100_000 },
  points: { type: "number", initial: 1, min: 1, max: 20, rare: true },
} as const;

const purchaseOptions = optionsOf<typeof PURCHASE_OPTIONS>(rule);

/** A character without a pool of points pays with dnd5e's own inspiration, whatever the cost in points. */
const costFor = (actor: Creature): number => (pointOwnerOf(actor) ? purchaseOptions().points : 1);

export function describeCost(actor: Creature): string {
  const points = costFor(actor);
  return t(points === 1 ? "remembered-purchase.onePoint" : "remembered-purchase.points", { points });
}

/** A compendium gives either a bundle's price (20 arrows for 1 gp) or a fraction of a coin for each piece. */
export function priceOf(entry: ItemEntry): Price | undefined {
  const { price, quantity = 1, container } = entry.system ?? {};
  if (!isPhysical(entry) || !price?.value) return undefined;
  const byThePiece = !container && !Number.isInteger(price.value);
  return byThePiece ? { ...price, value: Number((price.value * quantity).toFixed(6)) } : price;
}

export function isTooExpensive({ value, denomination }: Price): boolean {
  const { mostGold } = purchaseOptions();
  const { currencies } = CONFIG.DND5E;
  return !!mostGold && wealthOf({ [denomination]: value }, currencies) > wealthOf({ gp: mostGold }, currencies);
}

function requireInspiration(actor: Creature): void {
  const player = pointOwnerOf(actor);
  if (!isInspired(actor)) refuse("inspiration.none", { player: player?.name ?? nameOf(actor, "owners") });
  const points = costFor(actor);
  if (player && pointsOf(player) < points) refuse("remembered-purchase.short", { player: player.name, points });
}

export const requestPurchase = defineRequest({
  rule,
  name: "rememberPurchase",
  schema: s.object({ actor: s.string(), item: s.string() }),
  worksWithoutGM: true,
  async run({ actor: uuid, item: itemUuid }, sender) {
    const actor = requireOwner(sender, creatureAt(uuid));
    if (!sender.isGM && (pointOwnerOf(actor) ?? sender) !== sender) refuse("request.notYours");
    const item = (await compendiumItem(itemUuid, sender)) ?? refuse("remembered-purchase.notListed");
    const goods = await dataWithContents(item);
    if (goods.some(isMagical)) refuse("remembered-purchase.magical", { item: item.name });
    const price = priceOf(item) ?? refuse("remembered-purchase.noPrice", { item: item.name });
    const { mostGold } = purchaseOptions();
    if (isTooExpensive(price)) refuse("remembered-purchase.tooDear", { item: item.name, mostGold });
    // An item dragged out of a pack is priced singly, however many the pack holds.
    if (goods[0] && item.system.container && item.system.type?.value !== "ammo") goods[0].system.quantity = 1;
    requireInspiration(actor);

    const purchase = new Consequence(rule, { by: sender });
    changeInspiration(purchase, actor, -costFor(actor));
    planPurchase(purchase, actor, price, goods);
    const { name, whisper } = nameAndAudienceOf(actor);
    const textData = { name, item: item.name, price: describePrice(price), cost: describeCost(actor) };
    await planAnnouncement(purchase, t("remembered-purchase.bought", textData), { whisper }).commit();
  },
});
