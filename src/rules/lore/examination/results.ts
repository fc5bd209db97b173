// What a check of Analyze or Scrutinize finds, and the card that says so.
import { creatureAt, type Creature } from "../../../dnd5e/documents";
import { creatureTypeOf } from "../../../dnd5e/stat-block";
import { skillLabel } from "../../../dnd5e/tests";
import { dataOf } from "../../../foundry/actions";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { Card } from "../../../play/cards/card";
import type { Consequence } from "../../../play/consequences/consequence";
import { nameOf, newsOf } from "../../../play/creatures/names";
import type { Token5e } from "../../../play/space/tokens";
import { examine } from "./attempts";
import { dcOf, entryFor, readStats } from "./bestiary";
import { addFindings } from "./finding";
import { options, SKILLS, skillsFor } from "./options";
import { THRESHOLDS, thresholdsMet } from "./thresholds";
import { hasTried } from "./tries";
import { openBestiary } from "./window";

const resultSchema = s.object({
  text: s.string(),
  secret: s.string(),
  entry: s.optional(s.object({ id: s.string(), img: s.string() })),
  /** The Scrutinize that may follow. */
  next: s.optional(s.object({ actor: s.string(), target: s.string(), skills: s.list(s.string()) })),
});

type Result = s.Infer<typeof resultSchema>;

export const resultCard: Card<Result> = new Card({
  kind: "examination",
  schema: resultSchema,
  rule: "examination",
  icon: "fa-dragon",
  template: "lore/examined",
  view({ text, secret, entry, next }) {
    const actor = creatureAt(next?.actor);
    const target = creatureAt(next?.target);
    const open = actor?.isOwner && target && !hasTried(actor, target, "scrutinize");
    const skills = open ? next?.skills.map((id) => ({ id, label: skillLabel(id) })) : [];
    return { text, entry, skills, secret: game.user.isGM && secret };
  },
  actions: ({ entry, next }) => ({
    bestiary: () => openBestiary(entry?.id),
    scrutinize: (button, event) =>
      next && examine({ actor: next.actor, target: next.target, using: dataOf(button, "skill") }, event),
  }),
});

export interface Check {
  actor: Creature;
  token: Token5e;
  target: Creature;
  using: string;
  total: number;
}

function tellResult(consequence: Consequence, check: Check, result: Partial<Result>): void {
  const { actor, token, target, total } = check;
  const { name, whisper } = newsOf(actor);
  const data = {
    text: t("examination.nothing", { name, target: nameOf(token, "strangers") }),
    secret: t("lore.against", { total, dc: dcOf(target) }),
    ...result,
  };
  consequence.tell(resultCard, data, { summary: data.text, speaker: actor, whisper });
}

export async function planAnalysis(consequence: Consequence, check: Check): Promise<void> {
  const { actor, token, target, total } = check;
  const next = { actor: actor.uuid, target: token.uuid, skills: [...SKILLS] };
  if (total < dcOf(target)) return tellResult(consequence, check, { next });
  const entry = addFindings(consequence, target, { analyzed: true });
  const stats = await readStats(target);
  const kind = [stats.type, stats.race].filter(Boolean).join(", ");
  tellResult(consequence, check, {
    text: t("examination.analyzed", { name: newsOf(actor).name, target: entry.name, kind, number: entry.number }),
    entry: { id: entry.id, img: entry.img },
    next: { ...next, skills: skillsFor(creatureTypeOf(target)) },
  });
}

export function planScrutiny(consequence: Consequence, check: Check): void {
  const { actor, token, target, using, total } = check;
  const { name } = newsOf(actor);
  if (!skillsFor(creatureTypeOf(target)).some((skill) => skill === using)) {
    const text = t("examination.guessedWrong", { name, target: nameOf(token, "strangers") });
    return tellResult(consequence, check, {
      secret: t("examination.wrongSkill"),
      ...(options().tellsWrong && { text }),
    });
  }
  const level = thresholdsMet(total, dcOf(target), options().step);
  if (!level) return tellResult(consequence, check, {});
  const before = entryFor(target)?.level ?? 0;
  const { id, img, number, commonName, name: trueName } = addFindings(consequence, target, { level });
  const words = { name, level, of: THRESHOLDS, target: number ? trueName : commonName || trueName };
  const text = t(level > before ? "examination.scrutinized" : "examination.nothingNew", words);
  tellResult(consequence, check, { text, entry: { id, img } });
}
