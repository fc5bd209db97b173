import { isCharacter, type Creature } from "../../dnd5e/documents";
import { bindActions, dataOf, valueOf } from "../../foundry/actions";
import { Flag, update } from "../../foundry/flags";
import { ownerIds } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import { players } from "../../foundry/players";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { orUndo } from "../../foundry/undo";
import { defineRule, requireOn } from "../../rulebook/rule";
import { announce } from "../../play/cards/announcement";
import { beforeD20 } from "../../play/moments/d20";
import { deskCells, deskSections } from "../../play/interface/desk";
import { requireGM } from "../../play/requests/request";
import { sheetBar } from "../../play/interface/sheet-bar";
import * as s from "../../foundry/schema";

interface PaperCharacter {
  name: string;
  /** The id of its player. */
  player?: string;
  hp: number;
  ac: number;
}

const MOST = 999;

const paperFlag = new Flag("onPaper", s.boolean());
const deskTemplate = template("table/paper-desk");

/** What the GM has typed so far, as the desk is drawn again whenever anything changes. */
let draft: Record<string, string> = {};

/** Just enough of a character for a token, a place in the party and a turn in a fight. */
export async function addPaperCharacter({ name, player: id, hp, ac }: PaperCharacter): Promise<unknown> {
  requireGM(game.user);
  requireOn("paper-sheets");
  if (!name?.trim() || ![hp, ac].every((number) => Number.isInteger(number) && number > 0 && number <= MOST))
    refuse("paper-sheets.incomplete");
  const player = players().find((user) => user.id === id);
  return Actor.create({
    name: name.trim(),
    type: "character",
    system: { attributes: { hp: { value: hp, max: hp }, ac: { calc: "flat", flat: ac } } },
    ownership: player ? { [player.id ?? ""]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER } : {},
    prototypeToken: { actorLink: true, disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY },
    [paperFlag.path]: true,
  } as never);
}

function askForCopy(actor: Creature | undefined): Promise<unknown> {
  if (!actor) refuse("request.gone");
  const text = t("paper-sheets.copyAsked", { name: actor.name });
  return announce("paper-sheets", text, { whisper: ownerIds(actor) });
}

function drawDesk(): HTMLElement {
  const characters = game.actors.contents.flatMap((actor) =>
    isCharacter(actor) && paperFlag.get(actor) ? [actor] : [],
  );
  const choices = players().map(({ id, name }) => ({ id, name, selected: id === draft.player }));
  const section = deskTemplate({ characters, players: choices, draft });
  const typed = (): Record<string, string> =>
    Object.fromEntries(
      [...section.querySelectorAll<HTMLElement>("[data-field]")].map((field) => [
        dataOf(field, "field"),
        valueOf(field),
      ]),
    );
  section.addEventListener("input", () => (draft = typed()));
  return bindActions(section, {
    askForCopy: (button) => askForCopy(characters.find(({ id }) => id === dataOf(button, "actor"))),
    async addPaper() {
      const { name = "", player, hp, ac } = typed();
      // Cleared first, as the desk is drawn again the moment that the character exists.
      draft = {};
      await orUndo(
        () => addPaperCharacter({ name, player, hp: Number(hp), ac: Number(ac) }),
        () => (draft = typed()),
      );
    },
  });
}

export const paperSheets = defineRule({
  id: "paper-sheets",
  order: 430,
  sets: { sylvania: true },
  start(on) {
    on(deskSections, (add) => add(drawDesk()));
    on(deskCells, (actor, add) => {
      if (!paperFlag.get(actor)) return;
      const { value, effectiveMax: max } = actor.system.attributes.hp;
      const set = (hp: number): unknown => update(actor, { "system.attributes.hp.value": hp });
      add({ id: "hp", label: t("paper-sheets.hp"), value, max, set });
    });
    on(sheetBar, (actor, add) => {
      const pressed = !!paperFlag.get(actor);
      const entry = {
        id: "onPaper",
        icon: "fa-file-lines",
        label: t("paper-sheets.onPaper"),
        hint: t("paper-sheets.onPaperHint"),
      };
      if (isCharacter(actor) && game.user.isGM)
        add({ ...entry, pressed, run: () => paperFlag.set(actor, !pressed || undefined) });
      else if (pressed) add(entry);
    });
    on(
      beforeD20,
      ({ actor, kind, note }) => void (paperFlag.get(actor) && kind !== "death" && note(t("paper-sheets.addOwn"))),
    );
  },
});
