// The buttons above the map, in place of Foundry's sidebar tabs.
import { ApplicationV2 } from "../../test/stand-in/core/application.mjs";
import { element } from "./dom.mjs";

const mayRead = (document) => document.testUserPermission(game.user, "LIMITED");

/** A window of the elements that its `draw` option returns. */
class ShelfWindow extends ApplicationV2 {
  async _renderHTML() {
    return this.options.draw();
  }

  _replaceHTML(elements, content) {
    content.replaceChildren(...elements);
  }
}

const actors = new ShelfWindow({
  id: "actor-list",
  position: { width: 240, top: 52, left: 52 },
  window: { title: "Actors", icon: "fa-solid fa-users" },
  draw: () =>
    game.actors.filter(mayRead).map((actor) => {
      const onclick = () => actors.close().then(() => actor.sheet.render({ force: true }));
      return element("button", { type: "button", onclick }, element("img", { src: actor.img, alt: "" }), actor.name);
    }),
});

const journal = new ShelfWindow({
  id: "journal-reader",
  position: { width: 620 },
  window: { title: "Journal", icon: "fa-solid fa-book", resizable: true },
  draw() {
    const pages = game.journal.filter(mayRead).flatMap((entry) => entry.pages.contents);
    if (!pages.length) return [element("p", { className: "hint" }, "Nothing has been written yet.")];
    return pages.flatMap(({ name, text }) => [element("h2", {}, name), element("div", { innerHTML: text.content })]);
  },
});

const WINDOWS = {
  actors: () => actors,
  journal: () => journal,
  scene: () => canvas.scene.sheet,
  settings: () => foundry.applications.instances.get("settings-config") ?? game.settings.sheet,
};

async function followLink({ target }) {
  const uuid = target.closest("a.content-link")?.dataset.uuid;
  const linked = uuid && (await fromUuid(uuid));
  if (linked?.sheet?.isVisible) await linked.sheet.render({ force: true });
}

export function installShelf() {
  document.addEventListener("click", followLink);
  for (const button of document.querySelectorAll("#shelf [data-open]")) {
    button.hidden = button.dataset.open === "scene" && !game.user.isGM;
    button.onclick = () => WINDOWS[button.dataset.open]().render({ force: true });
  }
}
