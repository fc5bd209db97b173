// The bestiary's window. What a player has not earned never reaches the template.
import { creatureAt, type Creature } from "../../../dnd5e/documents";
import { dataOf, isChecked, valueOf, type Actions } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import { templatePath } from "../../../foundry/templates";
import { stringKey, t } from "../../../foundry/text";
import { confirm, HouseWindow, openWindows } from "../../../foundry/window";
import { requireOn } from "../../../rulebook/rule";
import { defineRequest, requireGM } from "../../../play/requests/request";
import { entries, isDiscovered, nextNumber, NOTES, put, record, remove, type Entry } from "./bestiary";
import { options } from "./options";
import { armorRange, dcFor, hitPointRange, THRESHOLDS, thresholdsMet } from "./thresholds";

const editEntry = defineRequest<{ id: string; field: string; value?: string | boolean }>({
  name: "editBestiary",
  rule: "examination",
  async run({ id, field, value }, sender) {
    requireGM(sender);
    const entry = entries().find((one) => one.id === id) ?? refuse("request.gone");
    const whole = Math.max(0, Math.round(Number(value)) || 0);
    if (field === "remove") await remove(id);
    else if (field === "level") await put({ ...entry, level: Math.min(whole, THRESHOLDS) });
    else if (field === "dc") await put({ ...entry, dc: value === "" ? undefined : whole });
    else if (field === "analyzed") await put({ ...entry, number: value ? (entry.number ?? nextNumber()) : undefined });
    else if (NOTES.some((note) => note === field)) await put({ ...entry, [field]: String(value).trim() });
  },
});

const enter = defineRequest<{ actor: string; analyzed?: boolean; level?: number }, string>({
  name: "enterInBestiary",
  rule: "examination",
  async run({ actor, analyzed, level }, sender) {
    requireGM(sender);
    const met = thresholdsMet(Number(level) || 0, 1, 1);
    return (await record(creatureAt(actor) ?? refuse("request.gone"), { analyzed: !!analyzed, level: met })).id;
  },
});

/** Resolves to the id of the entry. */
export const enterInBestiary = (
  creature: Creature,
  found: { analyzed?: boolean; level?: number } = {},
): Promise<string> => enter({ ...found, actor: creature.uuid });

function headingOf(entry: Entry): { id: string; name: string } & Record<string, unknown> {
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

function pageOf(entry: Entry): object {
  const { stats, number, level, commonName, temperament, tactics, lore } = entry;
  const { isGM } = game.user;
  const earned = (threshold: number, facts: object): object => ({
    threshold,
    met: level >= threshold,
    facts: (isGM || level >= threshold) && facts,
  });
  const { immunities, resistances, vulnerabilities, skills, saves } = stats;
  const lists = [
    { label: t("examination.immunities"), values: immunities },
    { label: t("examination.resistances"), values: resistances },
    { label: t("examination.vulnerabilities"), values: vulnerabilities },
    { label: t("examination.skills"), values: skills },
    { label: t("examination.saves"), values: saves },
  ];
  return {
    ...headingOf(entry),
    tags: [(isGM || level > 0) && stats.size, stats.type, (isGM || number) && stats.race].filter(Boolean),
    nature: earned(1, { commonName: commonName || entry.name, temperament }),
    fight: earned(2, { ac: armorRange(stats.ac).join("–"), hp: hitPointRange(stats.hp).join("–"), tactics }),
    defences: earned(3, { lists }),
    secrets: earned(4, {
      ac: stats.ac,
      speeds: stats.speeds.join(", "),
      abilities: stats.abilities,
      features: stats.features,
      lore,
    }),
    gm: isGM && { ...entry, usualDC: dcFor(options().baseDC, entry.challenge), thresholds: THRESHOLDS },
  };
}

export class Bestiary extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-bestiary",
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
    const place = ({ number }: Entry): number => number ?? Number.MAX_SAFE_INTEGER;
    const shown = entries()
      .filter((entry) => game.user.isGM || isDiscovered(entry))
      .sort((a, b) => place(a) - place(b));
    const chosen = shown.find(({ id }) => id === this.chosen) ?? shown[0];
    return {
      query: this.#query,
      count: t("examination.count", {
        found: shown.filter(isDiscovered).length,
        complete: shown.filter(({ level }) => level === THRESHOLDS).length,
      }),
      entries: shown.map((entry) => ({ ...headingOf(entry), chosen: entry === chosen })),
      page: chosen && pageOf(chosen),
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
      edit: (control) =>
        edit(
          control,
          dataOf(control, "field"),
          control.matches('[type="checkbox"]') ? isChecked(control) : valueOf(control),
        ),
      remove: async (control) =>
        (await confirm(t("examination.remove"), t("examination.removeQuestion"))) && edit(control, "remove"),
    };
  }

  protected override drawn(): void {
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

export async function openBestiary(entryId?: string): Promise<void> {
  requireOn("examination");
  const window = openWindows(Bestiary)[0] ?? new Bestiary();
  if (entryId) window.chosen = entryId;
  await window.open();
}
