import { read } from "../foundry/lookup";
import type { Item5e } from "./documents";

export const parseDescription = (html: string): HTMLElement =>
  foundry.utils.parseHTML(`<div>${html}</div>`) as HTMLElement;

export const serialise = (root: HTMLElement): string => root.outerHTML.slice("<div>".length, -"</div>".length);

/** Returns an element's text. For a link or roll that was not enriched, only its label is kept. */
export const plainTextOf = (element: Element): string =>
  (element.textContent ?? "")
    .replace(/(?:[@&]\w+\[[^\]]*\]|\[\[.*?\]\])\{([^}]*)\}/g, "$1")
    .replace(/&\w+\[(\w*)[^\]}]*[\]}]|\[\[(?:\/r\w* )(.*?)\]\]|\[\[.*?\]\]|@\w+\[[^\]]*\]/g, "$1$2")
    .replace(/\s+/g, " ")
    .trim();

export const descriptionOf = (item: Item5e): string => String(read(item, "system.description.value") ?? "");

/** Returns an item's enriched description, with the text of any embedded item, such as an enchantment, included. */
export async function enrichedDescriptionOf(item: Item5e): Promise<HTMLElement> {
  const embeds = /(?:<p>\s*)?@Embed\[([^\]\s]+)[^\]]*\](?:\{[^}]*\})?(?:\s*<\/p>)?/gi;
  let html = descriptionOf(item);
  for (const [embed, uuid = ""] of html.matchAll(embeds)) {
    const source: unknown = uuid.includes("Item.") ? await fromUuid(uuid).catch(() => null) : null;
    html = html.replace(embed, () => (source instanceof Item ? descriptionOf(source as Item5e) : ""));
  }
  const options: object = { secrets: true, relativeTo: item, rollData: item.getRollData() };
  const { implementation } = foundry.applications.ux.TextEditor;
  return parseDescription(await implementation.enrichHTML(html.replace(embeds, ""), options));
}

/** Returns the paragraphs and list items of a text, without those in tables. */
export const paragraphsOf = (root: Element): Element[] =>
  [...root.querySelectorAll("p, li")].filter((block) => !block.closest("table") && !block.querySelector("p, li"));
