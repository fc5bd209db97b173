// The GM's card on which an injury is rolled and reworded. Nothing reaches the sheet, or a player, until it is given.
import { creatureAt, type Creature, type Message5e } from "../../../dnd5e/documents";
import { fieldNear, isChecked, valueOf } from "../../../foundry/actions";
import { addingChanges } from "../../../foundry/effect-changes";
import { gmIds } from "../../../foundry/messages";
import { iconPath } from "../../../foundry/module";
import { refuse } from "../../../foundry/notify";
import { recentMessages } from "../../../foundry/recent-messages";
import { findTable, rollOnTable } from "../../../foundry/roll-tables";
import { t } from "../../../foundry/text";
import { orUndo } from "../../../foundry/undo";
import { findRule, requireOn, ruleName } from "../../../rulebook/rule";
import { Card } from "../../../play/cards/card";
import { savesAreSecret } from "../../../play/falling";
import { audienceOf, nameOf } from "../../../play/creatures/names";
import { defineRequest, requireGM } from "../../../play/requests/request";
import { injuryFlag } from "./healing";
import { hindranceOf, INJURIES, wordsOf } from "./table";

interface Words {
  name: string;
  text: string;
  cure: string;
}

interface Rolled extends Words {
  total: number;
  /** The id in the table that ships, if its effect applies. */
  id?: string;
}

interface Draft {
  actor: string;
  patient: string;
  /** Names the failed save that led here. */
  save?: string;
  rolled?: Rolled;
  closed?: "given" | "dropped";
}

const RULE = "lingering-injuries";
const MAX_NAME_LENGTH = 60;

async function rollInjury(): Promise<Rolled> {
  const chosen = String(findRule(RULE)?.options.table ?? "");
  if (chosen) {
    const table = findTable(chosen) ?? refuse("lingering-injuries.noTable");
    const { total, name, text } = (await rollOnTable(table)) ?? refuse("lingering-injuries.noTable");
    return { total, text, cure: "", name: name || text.split(/[.:]/)[0]?.slice(0, MAX_NAME_LENGTH) || table.name };
  }
  const { total } = await Roll.create(`1d${INJURIES.length}`).evaluate();
  const injury = INJURIES[total - 1] ?? refuse("lingering-injuries.noTable");
  return { total, id: injury.id, ...wordsOf(injury) };
}

const givenCard = new Card<Words & { patient: string }>({
  kind: "injuryGiven",
  rule: RULE,
  icon: "fa-bone",
  template: "dying/injury",
  view: (data) => data,
});

async function give(actor: Creature, { id, name, text, cure }: Rolled): Promise<void> {
  const injury = INJURIES.find((entry) => entry.id === id);
  const paragraphs = [text, cure && t("lingering-injuries.cureIs", { cure }), ruleName(RULE)].filter(Boolean);
  const effect = {
    name,
    img: iconPath("injury"),
    description: paragraphs.map((line) => `<p>${foundry.utils.escapeHTML(line)}</p>`).join(""),
    statuses: injury?.status ? [injury.status] : [],
    ...addingChanges(injury ? hindranceOf(injury, actor) : {}),
    [injuryFlag.path]: { cure, stage: "fresh" },
  };
  await actor.createEmbeddedDocuments("ActiveEffect", [effect as never]);
}

const saveDraft = defineRequest<{ message: string } & Pick<Draft, "rolled" | "closed">>({
  name: "saveInjury",
  rule: RULE,
  async run({ message: id, rolled, closed }, sender) {
    requireGM(sender);
    const message = game.messages.get(id);
    const draft = draftCard.readTrusted(message);
    if (!message || !draft || draft.closed) refuse("lingering-injuries.settled");
    if (closed !== "given") return draftCard.write(message, { ...draft, rolled, closed });

    const actor = creatureAt(draft.actor) ?? refuse("request.gone");
    if (!rolled?.name) refuse("lingering-injuries.noName");
    await draftCard.write(message, { ...draft, rolled, closed });
    await orUndo(
      () => give(actor, rolled),
      () => draftCard.write(message, { ...draft, rolled }),
    );
    const { name, text, cure } = rolled;
    const summary = `${draft.patient}: ${name}`;
    await givenCard.post({ patient: draft.patient, name, text, cure }, { summary, whisper: audienceOf(actor) });
  },
});

function reworded(rolled: Rolled, control: HTMLElement): Rolled {
  const field = (name: string): Element | null => fieldNear(control, ".hr-card", name);
  const [name = "", text = "", cure = ""] = ["name", "text", "cure"].map((key) => valueOf(field(key)).trim());
  return { total: rolled.total, name, text, cure, id: isChecked(field("effect")) ? rolled.id : undefined };
}

const draftCard: Card<Draft> = new Card<Draft>({
  kind: "injury",
  rule: RULE,
  icon: "fa-bone",
  template: "dying/injury-draft",
  view: (draft) => ({ ...draft, given: draft.closed === "given", secret: savesAreSecret() }),
  actions({ rolled }, { id }) {
    const message = id ?? "";
    return {
      roll: async () => saveDraft({ message, rolled: await rollInjury() }),
      give: (button) => saveDraft({ message, rolled: rolled && reworded(rolled, button), closed: "given" }),
      drop: () => saveDraft({ message, closed: "dropped" }),
    };
  },
});

export async function postDraft(actor: Creature, save?: string): Promise<void> {
  const patient = nameOf(actor);
  const posting = { summary: t("lingering-injuries.suffers", { name: patient }), whisper: gmIds() };
  await draftCard.post({ actor: actor.uuid, patient, save }, posting);
}

export async function offerInjury(actor: Creature): Promise<void> {
  requireGM(game.user);
  requireOn(RULE);
  await postDraft(actor);
}

/** The card that a failed save has led to. */
export const draftOf = (save: string): Message5e | undefined =>
  recentMessages().findLast((message) => draftCard.readTrusted(message)?.save === save);

export const isSettled = (save: string): boolean => !!draftCard.read(draftOf(save))?.closed;
