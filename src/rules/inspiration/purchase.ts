import { creatureAt, isCharacter, type Creature } from "../../dnd5e/documents";
import {
  compendiumItem,
  compendiumEntries,
  dataWithContents,
  isMagical,
  isPhysical,
  placeOf,
  type ItemEntry,
} from "../../dnd5e/inventory";
import { bindActions, dataOf, type Actions } from "../../foundry/actions";
import { refuse, showFailure } from "../../foundry/notify";
import { template, templatePath } from "../../foundry/templates";
import { stringKey, t } from "../../foundry/text";
import { closeWindows, HouseWindow, openWindows } from "../../foundry/window";
import { defineRule, isOn } from "../../rulebook/rule";
import { buy, canAfford, describePrice, describePurse, requireCoin } from "../../play/coin/buying";
import type { Price } from "../../play/coin/coin";
import { undoAbandonedExchanges } from "../../play/consequences/exchange";
import { MARK_PATH, playerOf, pointsOf, spendPoint, type Player } from "../../play/creatures/inspiration";
import { defineRequest, requireOwner } from "../../play/requests/request";
import { sheetBar } from "../../play/interface/sheet-bar";
import { tell } from "./notice";

const MOST_SHOWN = 30;

const resultsTemplate = template("inspiration/wares");

/** Without the inspiration rule, or without a player, a character has only the system's own mark. */
const bankOf = (actor: Creature): Player | undefined => (isOn("inspiration") ? playerOf(actor) : undefined);

const isInspired = (actor: Creature): boolean =>
  bankOf(actor) ? pointsOf(bankOf(actor)) > 0 : !!actor.system.attributes.inspiration;

/** A compendium lists a bundle at the bundle's price (20 arrows, 1 gp), or at a fraction of a coin for each piece. */
function priceOf(ware: ItemEntry): Price | undefined {
  const { price, quantity = 1, container } = ware.system ?? {};
  if (!isPhysical(ware) || !price?.value) return undefined;
  const byThePiece = !container && !Number.isInteger(price.value);
  return byThePiece ? { ...price, value: Number((price.value * quantity).toFixed(6)) } : price;
}

export const requestPurchase = defineRequest<{ actor: string; item: string }>({
  name: "rememberPurchase",
  rule: "remembered-purchase",
  worksWithoutGM: true,
  async run({ actor: uuid, item: itemUuid }, sender) {
    const actor = requireOwner(sender, creatureAt(uuid));
    if (!sender.isGM && (bankOf(actor) ?? sender) !== sender) refuse("request.notYours");
    const item = (await compendiumItem(itemUuid, sender)) ?? refuse("remembered-purchase.notListed");
    const wares = await dataWithContents(item);
    if (wares.some(isMagical)) refuse("remembered-purchase.magical", { item: item.name });
    const price = priceOf(item) ?? refuse("remembered-purchase.noPrice", { item: item.name });
    // What is dragged out of a pack is priced singly, however many the pack holds.
    if (wares[0] && item.system.container && item.system.type?.value !== "ammo") wares[0].system.quantity = 1;
    if (!isInspired(actor)) refuse("inspiration.none", { player: bankOf(actor)?.name ?? actor.name });
    requireCoin(actor, price);
    const player = bankOf(actor);
    if (player) await spendPoint(player, placeOf(actor, wares), () => buy(actor, price, wares));
    else await buy(actor, price, wares, { [MARK_PATH]: false });
    const text = t("remembered-purchase.bought", { name: actor.name, item: item.name, price: describePrice(price) });
    await tell(text, "remembered-purchase");
  },
});

class PurchaseWindow extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    window: { title: stringKey("remembered-purchase.name"), icon: "fa-solid fa-basket-shopping" },
    position: { width: 440, height: 520 },
  };

  static override PARTS = { body: { template: templatePath("inspiration/purchase") } };

  #wares: (ItemEntry & { source: string })[] | undefined;
  #query = "";

  constructor(readonly actor: Creature) {
    super({ id: `house-rules-purchase-${actor.uuid.replaceAll(".", "-")}` });
  }

  protected async view(): Promise<object> {
    this.#wares ??= (await compendiumEntries())
      .filter((ware) => priceOf(ware) && !isMagical(ware) && !ware.system?.container)
      .sort((a, b) => a.name.localeCompare(b.name));
    const { actor } = this;
    return { name: actor.name, purse: describePurse(actor), inspired: isInspired(actor), query: this.#query };
  }

  protected override controls(): Actions {
    return { buy: (control) => this.#buy(dataOf(control, "item")) };
  }

  async #buy(item: string): Promise<void> {
    await requestPurchase({ actor: this.actor.uuid, item });
    await this.close();
  }

  #showMatches(): void {
    const words = this.#query.toLowerCase().split(/\s+/);
    const matches = (this.#wares ?? []).filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    const wares = matches.slice(0, MOST_SHOWN).flatMap((ware) => {
      const price = priceOf(ware);
      return price ? { ...ware, price: describePrice(price), dear: !canAfford(this.actor, price) } : [];
    });
    const results = resultsTemplate({ wares, more: matches.length - wares.length });
    this.element.querySelector(".hr-scroll")?.replaceChildren(bindActions(results, this.controls()));
  }

  protected override drawn(): void {
    this.#showMatches();
    const search = this.element.querySelector<HTMLInputElement>('[type="search"]');
    search?.addEventListener("input", () => {
      this.#query = search.value;
      this.#showMatches();
    });
    const body = this.element.querySelector<HTMLElement>(".hr-purchase");
    body?.addEventListener("dragover", (event) => event.preventDefault());
    body?.addEventListener("drop", (event) => {
      event.preventDefault();
      const dropped = foundry.applications.ux.TextEditor.implementation.getDragEventData(event) as { uuid?: string };
      if (dropped.uuid) this.#buy(dropped.uuid).catch(showFailure);
    });
  }
}

export const rememberedPurchase = defineRule({
  id: "remembered-purchase",
  order: 310,
  sets: { coromor: true },
  needs: ["CONFIG.DND5E.currencies", "CONFIG.Item.documentClass.createWithContents"],
  start(on) {
    undoAbandonedExchanges(on);
    on(sheetBar, (actor, add) => {
      if (!isCharacter(actor) || !isInspired(actor)) return;
      const [label, hint] = [t("remembered-purchase.button"), t("remembered-purchase.summary")];
      add({ id: "purchase", icon: "fa-basket-shopping", label, hint, run: () => new PurchaseWindow(actor).open() });
    });
    on.hook("updateActor", (actor: Creature) => {
      for (const window of openWindows(PurchaseWindow)) if (window.actor === actor) void window.render();
    });
    on.stop(() => closeWindows(PurchaseWindow));
  },
});
