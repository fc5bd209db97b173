// TextEditor.enrichHTML: document links and the enrichers that packages register. Embeds become links.

async function replaceInText(root, pattern, build) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      const replacement = await build(match);
      if (!replacement) continue;
      const matched = node.splitText(match.index);
      matched.splitText(match[0].length);
      matched.replaceWith(replacement);
    }
  }
}

export class TextEditor {
  static get implementation() {
    return CONFIG.ux.TextEditor;
  }

  static async enrichHTML(content, options = {}) {
    const root = document.createElement("div");
    root.innerHTML = content ?? "";
    if (!options.secrets) root.querySelectorAll("section.secret:not(.revealed)").forEach((secret) => secret.remove());
    await replaceInText(root, /@(?:UUID|Embed)\[([^\]\s#]+)[^\]]*\](?:\{([^}]+)\})?/gi, ([, uuid, label]) => {
      const target = fromUuidSync(uuid, { relative: options.relativeTo, strict: false });
      return this.createAnchor({
        name: label ?? target?.name ?? uuid,
        classes: ["content-link"],
        dataset: { link: "", uuid },
      });
    });
    for (const { pattern, enricher } of CONFIG.TextEditor.enrichers)
      await replaceInText(root, pattern, (m) => enricher(m, options));
    return root.innerHTML;
  }

  static createAnchor({ attrs = {}, dataset = {}, classes = [], name = "" } = {}) {
    const anchor = document.createElement("a");
    for (const [key, value] of Object.entries(attrs)) anchor.setAttribute(key, value);
    Object.assign(anchor.dataset, dataset);
    return Object.assign(anchor, { className: classes.join(" "), textContent: name });
  }

  static getDragEventData(event) {
    return JSON.parse(event.dataTransfer?.getData("text/plain") || "{}");
  }
}
