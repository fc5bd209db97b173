// Takes over short and long rests, and ends every rest's last hook.
const resting = new Set();
const setting = (key) => game.settings.get("rest-recovery", key);

class RestApplication extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["rest-recovery-rest-workflow"],
    actions: {
      async finish() {
        await this.close();
        this.options.resolve();
      },
    },
  };
  _renderHTML() {
    return '<button type="button" data-action="finish">Rest</button>';
  }
  _replaceHTML(html, content) {
    content.innerHTML = html;
  }
}

function begin(actor, config) {
  resting.add(actor);
  if (!config.dialog) return true;
  const resolve = () => Hooks.call(`dnd5e.${config.type}Rest`, actor, config) && actor._rest(config);
  new RestApplication({ resolve }).render(true);
  return false;
}

/** Hit dice and exhaustion are worked out again, whatever the rest's configuration says. */
async function finish(actor, result, config) {
  if (result.type === "long") {
    const share = { full: 1, half: 0.5, none: 0 }[setting("recovery-hitdice")];
    result.updateItems = result.updateItems.filter((update) => !("system.hd.spent" in update));
    for (const { id, system } of actor.itemTypes.class)
      result.updateItems.push({
        _id: id,
        "system.hd.spent": Math.max(0, system.hd.spent - Math.floor(system.levels * share)),
      });
    result.updateData["system.attributes.exhaustion"] = Math.max(0, actor.system.attributes.exhaustion - 1);
  }
  await actor.update(result.updateData, { isRest: true });
  await actor.updateEmbeddedDocuments("Item", result.updateItems, { isRest: true });
  await actor._displayRestResultMessage?.(config, result);
  Hooks.callAll("dnd5e.restCompleted", actor, result, config);
}

Hooks.once("init", () => {
  const register = (key, type, value) =>
    game.settings.register("rest-recovery", key, { scope: "world", type, default: value });
  register("recovery-hitdice", String, "full");
  register("enable-food-and-water", Boolean, false);
  for (const type of ["Short", "Long"]) Hooks.on(`dnd5e.pre${type}Rest`, begin);
});

function takeOverResults() {
  Hooks.on("dnd5e.preRestCompleted", (actor, result, config) => {
    if (resting.delete(actor)) void finish(actor, result, config);
    return false;
  });
}

// The real one waits a second, so as to listen last.
Hooks.once("ready", () => setTimeout(takeOverResults, 20));
