// How a token looks on the map.
import { element, px } from "./dom.mjs";

const SIDES = { "-2": "secret", "-1": "hostile", 0: "neutral", 1: "friendly" };

function hitPoints({ actor, isOwner, disposition }) {
  const hp = actor?.system.attributes?.hp;
  if (!hp?.max || !(isOwner || disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY)) return null;
  const max = hp.effectiveMax ?? hp.max;
  const bar = element("span", { className: "hit-points" }, `${hp.value}${hp.temp ? `+${hp.temp}` : ""} / ${max}`);
  bar.style.setProperty("--share", Math.clamp(hp.value / max, 0, 1));
  return bar;
}

/** Foundry 13 draws temporary effects. From 14 on, an effect can also say that it is always or never drawn. */
function isDrawn({ showIcon, isTemporary }) {
  const { ALWAYS, CONDITIONAL } = CONST.ACTIVE_EFFECT_SHOW_ICON ?? {};
  return showIcon === CONDITIONAL ? isTemporary : showIcon === ALWAYS;
}

function statusIcons({ actor }) {
  const shown = actor?.appliedEffects.filter((effect) => effect.img && isDrawn(effect));
  return (shown ?? []).map((effect) => {
    const icon = element("img", { src: effect.img, alt: effect.name, draggable: false });
    icon.dataset.tooltipText = effect.name;
    return icon;
  });
}

function targetMarks(token) {
  const others = game.users.filter((user) => !user.isSelf && user.targets.has(token.object));
  return others.map((user) => element("i", { style: `background: ${user.color}` }));
}

/** Brings a token's element up to date. The element itself is kept, so that it glides and can be double-clicked. */
export function drawToken(view, token) {
  const { x, y, elevation, object } = token;
  const states = {
    controlled: object.controlled,
    targeted: object.isTargeted,
    owned: token.isOwner,
    unseen: token.hidden,
    acting: !!object.turnMarker?.visible,
    defeated: token.hasStatusEffect(CONFIG.specialStatusEffects.DEFEATED),
    raised: elevation > 0,
  };
  view.className = ["token", SIDES[token.disposition], ...Object.keys(states).filter((key) => states[key])].join(" ");
  Object.assign(view.dataset, { tokenId: token.id, name: token.name });
  Object.assign(view.style, px({ left: x, top: y, ...token.getSize() }));
  view.style.setProperty("--portrait", `url("${new URL(token.texture.src, location.origin)}")`);
  view.replaceChildren(
    ...[
      element("span", { className: "nameplate" }, token.name),
      element("span", { className: "statuses" }, statusIcons(token)),
      element("span", { className: "watchers" }, targetMarks(token)),
      hitPoints(token),
      elevation && element("span", { className: "elevation" }, `${elevation.signedString()} ${canvas.grid.units}`),
    ].filter(Boolean),
  );
}
