// While a user has a target, rules can show a hint at the top of the screen and highlight spaces on the map.
import { GameEvent, Subscription } from "../../core/events";
import { selectedCreatures } from "../../dnd5e/creatures";
import type { Actor5e, Creature } from "../../dnd5e/documents";
import type { GridSpace, Highlights } from "../../foundry/highlights";
import { template } from "../../foundry/templates";
import { nameOf } from "../../game/creatures/names";
import { changed, created, deleted, updated, type DocumentEvent } from "../../game/events/documents";
import { sceneViewed, tokenSelected, tokenTargeted } from "../../game/events/world";
import { creaturesWithin } from "../../game/grid/measure";
import { creatureOf, isSeen, isUp, targetedTokens, tokenOf, type Token5e } from "../../game/grid/tokens";

interface Targeting {
  target: Token5e;
  attacker: Token5e | undefined;
  say(text: string): void;
  mark(highlights: Highlights, spaces: GridSpace[]): void;
}

/** With more targets than this, the user is aiming an area effect and not an attack. */
const MOST_TARGETS = 3;

/** These token changes can affect its position, its side or who sees it. */
const TOKEN_KEYS = ["x", "y", "elevation", "level", "width", "height", "hidden", "disposition", "name", "flags"];

const hintsTemplate = template("attacks/target-hints");

let shown: { element: HTMLElement; hints: string } | undefined;
let marked = new Map<Highlights, GridSpace[]>();
/** Whether each creature around the targets was up when the hints were last rendered. */
let wasUp = new Map<Creature, boolean>();
let isQueued = false;

function showHints(hints: object[]): void {
  if (JSON.stringify(hints) === shown?.hints) return;
  shown?.element.remove();
  shown = hints.length ? { element: hintsTemplate({ hints }), hints: JSON.stringify(hints) } : undefined;
  if (shown) document.body.append(shown.element);
}

function render(): void {
  isQueued = false;
  const all = targetedTokens().filter(isSeen);
  const targets = all.length > MOST_TARGETS || !targetSeen.hasListeners ? [] : all;
  const attacker = targets.length ? tokenOf(selectedCreatures()[0] ?? game.user.character) : undefined;
  const hints: object[] = [];
  const marks = new Map<Highlights, GridSpace[]>();
  const mark: Targeting["mark"] = (layer, spaces) => marks.set(layer, [...(marks.get(layer) ?? []), ...spaces]);
  for (const target of targets) {
    targetSeen.emitEach((rule) => [
      { target, attacker, mark, say: (text) => hints.push({ rule, text, target: nameOf(target, "me") }) },
    ]);
  }
  showHints(hints);
  for (const layer of new Set([...marked.keys(), ...marks.keys()])) layer.show(marks.get(layer) ?? []);
  marked = marks;
  const around = [attacker, ...targets.flatMap((target) => creaturesWithin(target))];
  wasUp = new Map(around.flatMap((token) => creatureOf(token) ?? []).map((actor) => [actor, isUp(actor)]));
}

/** This renders once for a whole batch of changes, and not at all if the user has no target. */
export function refreshTargeting(): void {
  if (isQueued || !game.ready || !(shown || marked.size || game.user.targets.size)) return;
  isQueued = true;
  queueMicrotask(render);
}

/** Damage is frequent, and only matters here if it takes a creature down. */
function followActor(actor: Actor5e, { changes }: DocumentEvent): void {
  if (!wasUp.size) return;
  const paths = Object.keys(foundry.utils.flattenObject(Object(changes.system)));
  const isOnlyHurt = paths.every((path) => path.startsWith("attributes.hp."));
  const hasFallenOrRisen = [...wasUp].some(([other, was]) => other === actor && isUp(other) !== was);
  if (!isOnlyHurt || hasFallenOrRisen) refreshTargeting();
}

export const targetSeen: GameEvent<[targeting: Targeting]> = new GameEvent(
  new Subscription((on) => {
    on(tokenTargeted, (user) => {
      if (user.isSelf) refreshTargeting();
    });
    on(tokenSelected, refreshTargeting);
    on(sceneViewed, refreshTargeting);
    on(updated("Scene"), refreshTargeting);
    on(changed("ActiveEffect", "Wall"), refreshTargeting);
    on(created("Token"), refreshTargeting);
    on(deleted("Token"), refreshTargeting);
    on(updated("Token"), (_token, { changes }) => {
      if (TOKEN_KEYS.some((key) => key in changes)) refreshTargeting();
    });
    on(updated("Actor"), followActor);
  }),
  ({ attacker }) => attacker?.actor,
);
