// The GM rolls and edits an injury on this card. Players see nothing until the GM gives it.
import { ApprovalCard } from "../../../core/cards/approval-card";
import { Card, type PostOptions } from "../../../core/cards/card";
import type { Consequence } from "../../../core/consequences/consequence";
import { requireGM } from "../../../core/requests";
import { requireOn } from "../../../core/rules/rule";
import { creatureAt, type Creature, type Message5e } from "../../../dnd5e/documents";
import { currentFormAt, originalOf } from "../../../dnd5e/transformation";
import { fieldNear, isChecked, valueOf } from "../../../foundry/actions";
import { gmIds } from "../../../foundry/messages";
import { refuse } from "../../../foundry/notify";
import { findTable, rollOnTable } from "../../../foundry/roll-tables";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { creatureFrom } from "../../../game/creatures/arguments";
import { nameAndAudienceOf, nameOf } from "../../../game/creatures/names";
import { dyingOptionsOf } from "../../../game/dying";
import { effectOf, injuryTextFields, rolledSchema, type RolledInjury } from "./effects";
import { options, RULE } from "./options";
import { INJURIES } from "./table";

const draftSchema = s.object({
  actor: s.string(),
  patient: s.string(),
  /** The id of the step whose failed save led to this card. */
  save: s.optional(s.string()),
  rolled: s.optional(rolledSchema),
  closed: s.optional(s.oneOf("given", "dropped")),
});

type Draft = s.Infer<typeof draftSchema>;

const MAX_NAME_LENGTH = 60;

async function rollInjury(): Promise<RolledInjury> {
  const chosen = options().table;
  if (chosen) {
    const table = findTable(chosen) ?? refuse("lingering-injuries.noTable");
    const { total, name, text } = (await rollOnTable(table)) ?? refuse("lingering-injuries.noTable");
    return { total, text, cure: "", name: name || text.split(/[.:]/)[0]?.slice(0, MAX_NAME_LENGTH) || table.name };
  }
  const { total } = await Roll.create(`1d${INJURIES.length}`).evaluate();
  const injury = INJURIES[total - 1] ?? refuse("lingering-injuries.noTable");
  const { textOfInjury } = await import("./text");
  return { total, id: injury.id, ...textOfInjury(injury.id) };
}

const givenCard = new Card({
  kind: "injuryGiven",
  schema: s.object({ ...injuryTextFields, patient: s.string() }),
  rule: RULE,
  icon: "fa-bone",
  template: "dying/injury",
  view: (data) => data,
});

function reworded(control: HTMLElement, { rolled }: Draft): RolledInjury | undefined {
  const field = (name: string): Element | null => fieldNear(control, ".hr-card", name);
  const [name = "", text = "", cure = ""] = ["name", "text", "cure"].map((key) => valueOf(field(key)).trim());
  return rolled && { total: rolled.total, name, text, cure, id: isChecked(field("effect")) ? rolled.id : undefined };
}

function planInjury(consequence: Consequence, actor: Creature, rolled: RolledInjury): void {
  const { name, text, cure } = rolled;
  const { name: patient, whisper } = nameAndAudienceOf(actor);
  consequence.create("ActiveEffect", effectOf(actor, rolled), actor);
  consequence.postCard(givenCard, { patient, name, text, cure }, { summary: `${patient}: ${name}`, whisper });
}

const requireRolled = (input: unknown): RolledInjury =>
  rolledSchema.isValid(input) ? input : refuse("request.garbled");

export const draftCard: ApprovalCard<Draft> = new ApprovalCard({
  kind: "injury",
  schema: draftSchema,
  rule: RULE,
  icon: "fa-bone",
  template: "dying/injury-draft",
  isOpen: ({ closed }) => !closed,
  view(draft) {
    const actor = creatureAt(draft.actor);
    return { ...draft, given: draft.closed === "given", secret: actor && dyingOptionsOf(actor).seenBy === "gm" };
  },
  decisions: {
    roll: { gather: rollInjury, decide: (draft, { input }) => ({ ...draft, rolled: requireRolled(input) }) },
    drop: { decide: (draft) => ({ ...draft, closed: "dropped" }) },
    give: {
      gather: reworded,
      decide(draft, { input, consequence }) {
        const rolled = requireRolled(input);
        if (!rolled.name) refuse("lingering-injuries.noName");
        planInjury(consequence, currentFormAt(draft.actor) ?? refuse("request.gone"), rolled);
        return { ...draft, rolled, closed: "given" };
      },
    },
  },
});

export function draftFor(actor: Creature, save?: string): [Draft, PostOptions] {
  const patient = nameOf(actor, "owners");
  const postOptions = { summary: t("lingering-injuries.suffers", { name: patient }), whisper: gmIds() };
  return [{ actor: originalOf(actor).uuid, patient, save }, postOptions];
}

export async function offerInjury(actor: Creature): Promise<void> {
  requireGM(game.user);
  requireOn(RULE);
  await draftCard.post(...draftFor(creatureFrom(actor)));
}

/** Returns the card that a failed save led to. */
export const draftCardOf = (save: string): Message5e | undefined =>
  draftCard.all().findLast((message) => draftCard.readTrusted(message)?.save === save);
