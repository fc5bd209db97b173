import { compendiumEntries } from "../../../dnd5e/compendium-index";
import type { Creature } from "../../../dnd5e/documents";
import { isMagical, type ItemEntry } from "../../../dnd5e/inventory";
import { bindActions, dataOf, type Actions } from "../../../foundry/actions";
import { showFailure } from "../../../foundry/notify";
import { template, templatePath } from "../../../foundry/templates";
import { stringKey } from "../../../foundry/text";
import { HouseWindow } from "../../../foundry/window";
import { describePrice, describePurse } from "../../../game/actions";
import { isInspired } from "../../../game/creatures/inspiration";
import { nameOf } from "../../../game/creatures/names";
import { canAfford } from "../../../game/currency/buying";
import { describeCost, isTooExpensive, priceOf, requestPurchase } from "./buying";

function isForSale(entry: ItemEntry): boolean {
  const price = priceOf(entry);
  return !!price && !isTooExpensive(price) && !isMagical(entry) && !entry.system?.container;
}

const MOST_SHOWN = 30;

const resultsTemplate = template("parts/matches");
const progressTemplate = template("parts/searching");

export class PurchaseWindow extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    window: { title: stringKey("remembered-purchase.name"), icon: "fa-solid fa-basket-shopping" },
    position: { width: 440, height: 520 },
  };

  static override PARTS = { body: { template: templatePath("inspiration/purchase") } };

  /** This is undefined until the compendiums have been read. */
  #entries: (ItemEntry & { source: string })[] | undefined;
  #progress = { done: 0, of: 0 };
  #query = "";

  constructor(readonly actor: Creature) {
    super({ id: `house-rules-purchase-${actor.uuid.replaceAll(".", "-")}` });
  }

  protected view(): object {
    const { actor } = this;
    return {
      name: nameOf(actor, "me"),
      purse: describePurse(actor),
      cost: describeCost(actor),
      inspired: isInspired(actor),
      query: this.#query,
    };
  }

  /** The window opens at once, and shows the items when the compendiums have been read. */
  override async open(): Promise<void> {
    await super.open();
    if (!this.rendered) return;
    const entries = await compendiumEntries((done, of) => {
      this.#progress = { done, of };
      this.#showMatches();
    });
    this.#entries = entries.filter(isForSale).sort((a, b) => a.name.localeCompare(b.name));
    this.#showMatches();
  }

  protected override controls(): Actions {
    return { buy: (control) => this.#buy(dataOf(control, "item")) };
  }

  async #buy(item: string): Promise<void> {
    await requestPurchase({ actor: this.actor.uuid, item });
    await this.close();
  }

  #renderMatches(entries: ItemEntry[]): HTMLElement {
    const words = this.#query.toLowerCase().split(/\s+/);
    const matches = entries.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    const items = matches.slice(0, MOST_SHOWN).flatMap((entry) => {
      const price = priceOf(entry);
      return price ? { ...entry, price: describePrice(price), dear: !canAfford(this.actor, price) } : [];
    });
    return bindActions(resultsTemplate({ items, more: matches.length - items.length }), this.controls());
  }

  #showMatches(): void {
    const content = this.#entries ? this.#renderMatches(this.#entries) : progressTemplate(this.#progress);
    this.element?.querySelector(".hr-scroll")?.replaceChildren(content);
  }

  protected override afterRender(): void {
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
