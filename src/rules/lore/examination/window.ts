import type { StatBlock } from "../../../dnd5e/stat-block";
import { type Actions, dataOf, isChecked, valueOf } from "../../../foundry/actions";
import { confirm } from "../../../foundry/open-windows";
import { templatePath } from "../../../foundry/templates";
import { stringKey, t } from "../../../foundry/text";
import { HouseWindow } from "../../../foundry/window";
import { bestiaryEntries, type BestiaryEntry, isDiscovered, statsOf } from "./bestiary";
import { editEntry } from "./editing";
import { BESTIARY_ID } from "./open";
import { options } from "./options";
import { armorRange, hitPointRange } from "./ranges";
import { dcFor, THRESHOLDS } from "./thresholds";

function headingOf(entry: BestiaryEntry): { id: string; name: string } & Record<string, unknown> {
  const { id, img, number, level, name, commonName } = entry;
  return {
    id,
    img,
    level,
    discovered: isDiscovered(entry),
    name: number || game.user.isGM ? name : commonName || name,
    number: number ? String(number).padStart(3, "0") : "???",
    pips: Array.from({ length: THRESHOLDS }, (_, index) => index < level),
  };
}

/** `stats` is missing if the stored stat block is invalid. Examining the creature again stores a new one. */
function pageOf(entry: BestiaryEntry, stats: Partial<StatBlock> = {}): object {
  const { number, level, commonName, temperament, tactics, lore } = entry;
  const { isGM } = game.user;
  const section = (threshold: number, facts: object): object => ({
    threshold,
    met: level >= threshold,
    facts: (isGM || level >= threshold) && facts,
  });
  const lists = [
    { label: t("examination.immunities"), values: stats.immunities },
    { label: t("examination.resistances"), values: stats.resistances },
    { label: t("examination.vulnerabilities"), values: stats.vulnerabilities },
    { label: t("examination.skills"), values: stats.skills },
    { label: t("examination.saves"), values: stats.saves },
  ];
  return {
    ...headingOf(entry),
    tags: [(isGM || level > 0) && stats.size, stats.type, (isGM || number) && stats.race].filter(Boolean),
    nature: section(1, { commonName: commonName || entry.name, temperament }),
    fight: section(2, { ac: armorRange(stats.ac ?? 0).join("–"), hp: hitPointRange(stats.hp ?? 0).join("–"), tactics }),
    defences: section(3, { lists }),
    secrets: section(4, {
      ac: stats.ac,
      speeds: stats.speeds?.join(", "),
      abilities: stats.abilities,
      features: stats.features,
      lore,
    }),
    gm: isGM && { ...entry, usualDC: dcFor(options().baseDC, entry.challenge), thresholds: THRESHOLDS },
  };
}

export class Bestiary extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: BESTIARY_ID,
    classes: ["hr-bestiary"],
    position: { width: 820, height: 700 },
    window: { title: stringKey("examination.bestiary"), icon: "fa-solid fa-dragon" },
  };

  static override PARTS = {
    index: { template: templatePath("lore/bestiary-index"), scrollable: [".hr-scroll"] },
    page: { template: templatePath("lore/bestiary-page"), scrollable: [""] },
  };

  chosen = "";
  #query = "";

  protected view(): object {
    const sortKey = ({ number }: BestiaryEntry): number => number ?? Number.MAX_SAFE_INTEGER;
    const shown = bestiaryEntries()
      .filter((entry) => game.user.isGM || isDiscovered(entry))
      .sort((a, b) => sortKey(a) - sortKey(b));
    const chosen = shown.find(({ id }) => id === this.chosen) ?? shown[0];
    return {
      query: this.#query,
      count: t("examination.count", {
        found: shown.filter(isDiscovered).length,
        complete: shown.filter(({ level }) => level === THRESHOLDS).length,
      }),
      entries: shown.map((entry) => ({ ...headingOf(entry), chosen: entry === chosen })),
      page: chosen && pageOf(chosen, statsOf(chosen)),
    };
  }

  protected override controls(): Actions {
    const edit = (control: HTMLElement, field: string, value?: string | boolean): Promise<void> =>
      editEntry({ id: dataOf(control, "kind"), field, value });
    return {
      choose: (control) => {
        this.chosen = dataOf(control, "kind");
        return this.render();
      },
      edit(control) {
        const value = control.matches('[type="checkbox"]') ? isChecked(control) : valueOf(control);
        return edit(control, dataOf(control, "field"), value);
      },
      remove: async (control) =>
        (await confirm(t("examination.remove"), t("examination.removeQuestion"))) && edit(control, "remove"),
    };
  }

  protected override afterRender(): void {
    const search = this.element.querySelector('[type="search"]');
    const filter = (): void => {
      this.#query = valueOf(search);
      for (const row of this.element.querySelectorAll<HTMLElement>(".hr-beast-list > li"))
        row.hidden = !row.textContent?.toLowerCase().includes(this.#query.trim().toLowerCase());
    };
    search?.addEventListener("input", filter);
    filter();
  }
}
