// Foundry's own controls for tokens, which the stand-in leaves out of its HUD and its scene controls.
import { element } from "./dom.mjs";

function toggle(label, icon, active, onclick) {
  const className = `control-icon fa-solid fa-${icon}`;
  return element("button", { type: "button", className, ariaLabel: label, ariaPressed: active, onclick });
}

/** As in Foundry, a number with a sign is added to what is there. */
function numberField(label, value, save) {
  const onchange = ({ target: { value: text } }) => {
    if (!text.trim() || !Number.isFinite(Number(text))) return canvas.tokens.hud.render();
    return save(Number(text) + (/^\s*[+-]/.test(text) ? value : 0));
  };
  const input = element("input", { value, ariaLabel: label, onchange, onfocus: () => input.select() });
  input.dataset.tooltipText = label;
  return input;
}

function extendHUD({ object, document: token, actor }, html) {
  const updateSelected = (changes) => {
    const updates = canvas.tokens.controlled.map(({ id }) => ({ _id: id, ...changes }));
    return canvas.scene.updateEmbeddedDocuments("Token", updates);
  };
  const toggleFighting = () => token.combatant?.delete() ?? token.constructor.createCombatants([token]);
  const hp = actor?.system.attributes?.hp;
  const columns = {
    left: [
      numberField("Elevation", token.elevation, (elevation) => updateSelected({ elevation })),
      toggle("Target", "bullseye", object.isTargeted, () => object.setTarget(!object.isTargeted)),
      game.user.isGM && toggle("Hide", "eye-slash", token.hidden, () => updateSelected({ hidden: !token.hidden })),
    ],
    middle: [hp && numberField("Hit points", hp.value, (value) => actor.applyDamage(hp.value - value))],
    right: [game.user.isGM && toggle("In the fight", "shield-halved", token.inCombat, toggleFighting)],
  };
  for (const [name, controls] of Object.entries(columns))
    html.querySelector(`.col.${name}`).prepend(...controls.filter(Boolean));
}

export function installTokenTools() {
  Hooks.on("renderTokenHUD", extendHUD);
  for (const hook of ["updateToken", "updateActor", "targetToken", "createCombatant", "deleteCombatant"])
    Hooks.on(hook, () => void canvas.tokens.hud.render());
  Hooks.on("deleteToken", () => void canvas.tokens.hud.close());
  Hooks.on("getSceneControlButtons", ({ tokens: { tools } }) => {
    tools.target = { name: "target", title: "Target Tokens", icon: "fa-solid fa-bullseye", order: 2 };
    tools.ruler = { name: "ruler", title: "Measure Distance", icon: "fa-solid fa-ruler", order: 3 };
  });
}

export const activeTool = () => ui.controls.element.querySelector("[data-tool][aria-pressed=true]")?.dataset.tool;
