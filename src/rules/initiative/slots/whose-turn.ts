// While a slot is open it is nobody's turn. This lets players see and take it without the tracker: on the map, on the
// token HUD, by a sound and by a key.
import { isOn, type On } from "../../../core/rules/rule";
import { isSameCreature } from "../../../dnd5e/transformation";
import type { Combat5e, Combatant5e } from "../../../foundry/combat";
import { gridSpacesUnder, Highlights } from "../../../foundry/highlights";
import { MODULE_ID } from "../../../foundry/module";
import { refuse, showFailure } from "../../../foundry/notify";
import { stringKey, t } from "../../../foundry/text";
import { hideTurnMarker, playTurnSound } from "../../../foundry/turn-signals";
import { combatChanged } from "../../../game/combat/combats";
import { changed } from "../../../game/events/documents";
import { tokenHudRendered } from "../../../game/events/renders";
import { sceneViewed, sightChanged } from "../../../game/events/world";
import { addHudSwitch } from "../../../game/ui/token-hud";
import { boardOf, openBoardOf } from "./board";
import { fillSlot } from "./requests";
import { knownCandidates, mayFill } from "./view";

const marks = new Highlights("candidates", { color: 0xffd166, alpha: 0.5 });

/** Returns the combatants that this user could put in the open slot. */
function ownCandidates(combat: Combat5e | null | undefined): Combatant5e[] {
  const board = openBoardOf(combat);
  return board?.open?.candidates.filter((combatant) => mayFill(board, combatant)) ?? [];
}

function markCandidates(): void {
  const board = openBoardOf(game.combat);
  const tokens = (board ? knownCandidates(board) : []).flatMap(({ token }) => token ?? []);
  const seen = tokens.filter((token) => token.parent === canvas.scene && token.object?.isVisible);
  marks.show(seen.flatMap((token) => gridSpacesUnder(token)));
  hideTurnMarker(!!board);
}

/** The open slot that each combat has already played its sound for. */
const sounded = new WeakMap<Combat5e, string>();

function soundOnce(combat: Combat5e): void {
  if (game.user.isGM || combat !== game.combat) return;
  const board = openBoardOf(combat);
  // A slot with one candidate is filled automatically, and Foundry then plays the sound.
  const isUp = board?.open && board.open.candidates.length > 1 && ownCandidates(combat).length > 0;
  const slot = isUp ? `${board.coming.number} ${board.coming.seats.length}` : "";
  if (slot && slot !== sounded.get(combat)) playTurnSound(combat);
  sounded.set(combat, slot);
}

function addHudButton({ object }: { object: Token.Implementation }, hud: HTMLElement): void {
  const combatant = ownCandidates(game.combat).find(({ token }) => token === object.document);
  if (!combatant) return;
  addHudSwitch(hud, {
    id: "take-slot",
    icon: "fa-hand",
    state: () => ({ label: t("initiative-slots.take"), pressed: false }),
    async run() {
      await fillSlot(combatant);
      void canvas.tokens?.hud.close();
    },
  });
}

/** The key takes the slot for the selected token, or else the user's character, or else their only candidate. */
async function takeByKey(combat: Combat5e): Promise<void> {
  const own = ownCandidates(combat);
  const chosen =
    own.find(({ token }) => token?.object?.controlled) ??
    own.find(({ actor }) => isSameCreature(actor, game.user.character)) ??
    (own.length === 1 ? own[0] : undefined);
  if (!boardOf(combat).open) refuse("initiative-slots.noneOpen");
  await fillSlot(chosen ?? refuse(own.length ? "initiative-slots.selectFirst" : "initiative-slots.noneYours"));
}

export function registerSlotKey(): void {
  game.keybindings.register(MODULE_ID, "takeSlot", {
    name: stringKey("initiative-slots.key.name"),
    hint: stringKey("initiative-slots.key.hint"),
    editable: [{ key: "KeyN", modifiers: ["SHIFT"] }],
    onDown() {
      if (!isOn("initiative-slots") || !game.combat) return false;
      takeByKey(game.combat).catch(showFailure);
      return true;
    },
  });
}

export function showWhoseTurn(on: On): void {
  on(combatChanged, soundOnce);
  on.any([combatChanged, sceneViewed, sightChanged, changed("Token")], markCandidates);
  on(tokenHudRendered, addHudButton);
  on.stop(() => {
    marks.clear();
    hideTurnMarker(false);
  });
  if (game.ready) markCandidates();
}
