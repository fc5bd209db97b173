// The words of a description, without its markup.
import { read } from "../foundry/lookup";
import type { Item5e } from "./documents";

export const parseDescription = (html: string): HTMLElement =>
  foundry.utils.parseHTML(`<div>${html}</div>`) as HTMLElement;

export const serialise = (root: HTMLElement): string => root.outerHTML.slice("<div>".length, -"</div>".length);

/** An element's text. Of a link or a roll that was not enriched, only the label is kept. */
export const plainTextOf = (element: Element): string =>
  (element.textContent ?? "")
    .replace(/(?:[@&]\w+\[[^\]]*\]|\[\[.*?\]\])\{([^}]*)\}/g, "$1")
    .replace(/&\w+\[(\w*)[^\]}]*[\]}]|\[\[(?:\/r\w* )(.*?)\]\]|\[\[.*?\]\]|@\w+\[[^\]]*\]/g, "$1$2")
    .replace(/\s+/g, " ")
    .trim();

export const descriptionOf = (item: Item5e): string => String(read(item, "system.description.value") ?? "");

/** An item's description with its rolls and links spelt out. An enchantment's text is in the item that it embeds. */
export async function proseOf(item: Item5e): Promise<HTMLElement> {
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

/** The paragraphs and list entries of a text, without its tables. */
export const paragraphsOf = (root: Element): Element[] =>
  [...root.querySelectorAll("p, li")].filter((block) => !block.closest("table") && !block.querySelector("p, li"));
