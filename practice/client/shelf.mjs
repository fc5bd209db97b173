// The buttons above the map, in place of Foundry's sidebar tabs.
import { ApplicationV2 } from "../../test/stand-in/core/application.mjs";
import { element } from "./dom.mjs";

class ActorList extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "actor-list",
    position: { width: 240, top: 52, left: 60 },
    window: { title: "Actors", icon: "fa-solid fa-users" },
  };

  async _renderHTML() {
    const open = (actor) => this.close().then(() => actor.sheet.render({ force: true }));
    return game.actors
      .filter((actor) => actor.testUserPermission(game.user, "LIMITED"))
      .map((actor) =>
        element(
          "button",
          { type: "button", onclick: () => open(actor) },
          element("img", { src: actor.img, alt: "" }),
          actor.name,
        ),
      );
  }

  _replaceHTML(buttons, content) {
    content.replaceChildren(...buttons);
  }
}

export function installShelf() {
  const actors = new ActorList();
  const windows = {
    actors: () => actors,
    scene: () => canvas.scene.sheet,
    settings: () => foundry.applications.instances.get("settings-config") ?? game.settings.sheet,
  };
  for (const button of document.querySelectorAll("#shelf [data-open]")) {
    button.hidden = button.dataset.open === "scene" && !game.user.isGM;
    button.onclick = () => windows[button.dataset.open]().render({ force: true });
  }
}
