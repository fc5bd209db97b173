import { announce } from "../../core/cards/announcement";
import { requireGM } from "../../core/requests";
import { defineRule, requireOn } from "../../core/rules/rule";
import { characters } from "../../dnd5e/creatures";
import { isCharacter, type Creature } from "../../dnd5e/documents";
import { bindActions, dataOf, valueOf } from "../../foundry/actions";
import { Flag, update } from "../../foundry/flags";
import { ownerIds } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import { players } from "../../foundry/players";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { clearOnceSent } from "../../foundry/unsaved-input";
import { nameOf } from "../../game/creatures/names";
import { beforeD20 } from "../../game/events/d20";
import { deskCells, deskSections } from "../../game/ui/desk";
import { sheetBar } from "../../game/ui/sheet-bar";

interface PaperCharacter {
  name: string;
  /** The id of the user who plays the character. */
  player?: string;
  hp: number;
  ac: number;
}

const MOST = 999;

const paperFlag = new Flag("onPaper", s.boolean());
const deskTemplate = template("parts/paper-desk");

/** Creates a character with just enough data for a token, a place in the party and a turn in combat. */
export async function addPaperCharacter(character: PaperCharacter): Promise<unknown> {
  const { name, player: id, hp, ac } = character ?? {};
  requireGM(game.user);
  requireOn("paper-sheets");
  const inRange = [hp, ac].every((value) => Number.isInteger(value) && value > 0 && value <= MOST);
  if (typeof name !== "string" || !name.trim() || !inRange) refuse("paper-sheets.incomplete");
  const player = players().find((user) => user.id === id);
  const data: object = {
    name: name.trim(),
    type: "character",
    system: { attributes: { hp: { value: hp, max: hp }, ac: { calc: "flat", flat: ac } } },
    ownership: player ? { [player.id ?? ""]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER } : {},
    prototypeToken: { actorLink: true, disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY },
    [paperFlag.path]: true,
  };
  return Actor.create(data as Actor.CreateData);
}

function askForCopy(actor: Creature | undefined): Promise<unknown> {
  if (!actor) refuse("request.gone");
  const text = t("paper-sheets.copyAsked", { name: nameOf(actor, "owners") });
  return announce("paper-sheets", text, { whisper: ownerIds(actor) });
}

function renderDeskSection(): HTMLElement {
  const onPaper = characters().filter((actor) => paperFlag.get(actor));
  const section = deskTemplate({ characters: onPaper, players: players() });
  const typed = (field: string): string => valueOf(section.querySelector(`[data-field="${field}"]`));
  return bindActions(section, {
    askForCopy: (button) => askForCopy(onPaper.find(({ id }) => id === dataOf(button, "actor"))),
    addPaper() {
      const numbers = { hp: Number(typed("hp")), ac: Number(typed("ac")) };
      const character = { name: typed("name"), player: typed("player"), ...numbers };
      return clearOnceSent(section, () => addPaperCharacter(character));
    },
  });
}

export const paperSheets = defineRule({
  id: "paper-sheets",
  order: 430,
  sets: { sylvania: true },
  start(on) {
    on(deskSections, (add) => add(renderDeskSection()));
    on(deskCells, (actor, add) => {
      if (!paperFlag.get(actor)) return;
      const { value, effectiveMax: max } = actor.system.attributes.hp;
      const set = (hp: number): unknown => update(actor, { "system.attributes.hp.value": hp });
      add({ id: "hp", label: t("paper-sheets.hp"), value, max, set, glance: "" });
    });
    on(sheetBar, (actor, add) => {
      const pressed = !!paperFlag.get(actor);
      const entry = {
        id: "onPaper",
        icon: "fa-file-lines",
        label: t("paper-sheets.onPaper"),
        hint: t("paper-sheets.onPaperHint"),
        place: "menu",
      } as const;
      if (isCharacter(actor) && game.user.isGM)
        add({ ...entry, pressed, run: () => paperFlag.set(actor, !pressed || undefined) });
      else if (pressed) add(entry);
    });
    on(beforeD20, ({ actor, kind, note }) => {
      if (paperFlag.get(actor) && kind !== "death") note(t("paper-sheets.addOwn"));
    });
  },
});
