const element = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
};

function headerOf({ img, name, initiative, token }, count) {
  const portrait = Object.assign(element("img", "token-image"), { src: img, alt: "" });
  const title = element("strong", "name", `${token?.baseActor.name ?? name} × ${count}`);
  const opener = element(
    "div",
    "token-initiative",
    `${Math.round(initiative)} `,
    element("i", "fa-solid fa-chevron-down"),
  );
  return element("div", "group-header flexrow", portrait, element("div", "token-name", title), opener);
}

export class CombatTracker5e extends foundry.applications.sidebar.tabs.CombatTracker {
  async _prepareTrackerContext(context, options) {
    await super._prepareTrackerContext(context, options);
    for (const turn of context.turns ?? []) {
      if (Number.isFinite(turn.initiative)) turn.initiative = String(Math.round(turn.initiative));
    }
    return context;
  }

  async _onCombatantControl(event, target) {
    const { actor } = this.viewed.combatants.get(target.closest(".combatant").dataset.combatantId);
    if (actor && target.dataset.action === "rollInitiative") return actor.rollInitiativeDialog();
    return super._onCombatantControl(event, target);
  }

  /** Folds the rows of like creatures into one. */
  renderGroups(root) {
    for (const [key, { combatants, expanded }] of this.viewed?.createGroups() ?? []) {
      const rows = [...root.querySelectorAll(combatants.map(({ id }) => `[data-combatant-id="${id}"]`).join())];
      if (!rows.length) continue;
      const header = headerOf(combatants[0], rows.length);
      const children = element("ol", "group-children");
      const group = element(
        "li",
        "combatant combatant-group collapsible",
        header,
        element("div", "collapsible-content", children),
      );
      group.dataset.groupKey = key;
      group.classList.toggle("collapsed", !expanded);
      group.classList.toggle(
        "active",
        rows.some((row) => row.matches(".active")),
      );
      header.addEventListener("click", () =>
        this.viewed.expandedGroups[group.classList.toggle("collapsed") ? "delete" : "add"](key),
      );
      rows[0].before(group);
      children.append(...rows);
    }
  }
}
