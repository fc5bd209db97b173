import * as s from "../../../foundry/schema";
import type { Consequence } from "../../../core/consequences/consequence";
import type { Creature } from "../../../dnd5e/documents";
import { creatureTypeOf } from "../../../dnd5e/stat-block";
import { t } from "../../../foundry/text";
import { nameAndAudienceOf, nameOf } from "../../../game/creatures/names";
import type { Token5e } from "../../../game/grid/tokens";
import { passes, type RollResult, scoreOf } from "../../../game/rolls/answers";
import { entryFor, examinationDC, readStats } from "./bestiary";
import { addFindings } from "./finding";
import { options, SKILLS, skillsFor } from "./options";
import { THRESHOLDS, thresholdsMet } from "./thresholds";

export const resultSchema = s.object({
  text: s.string(),
  secret: s.string(),
  entry: s.optional(s.object({ id: s.string(), img: s.string() })),
  /** The Scrutinize attempt that the card offers next. */
  next: s.optional(s.object({ actor: s.string(), target: s.string(), skills: s.list(s.string()) })),
});

export type Result = s.Infer<typeof resultSchema>;

interface Check {
  actor: Creature;
  token: Token5e;
  target: Creature;
  using: string;
  answer: RollResult;
}

const resultOf = ({ actor, token, target, answer: { total } }: Check, found: Partial<Result>): Result => ({
  text: t("examination.nothing", { name: nameAndAudienceOf(actor).name, target: nameOf(token, "strangers") }),
  secret: t("lore.against", { total, dc: examinationDC(target) }),
  ...found,
});

export async function planAnalysis(consequence: Consequence, check: Check): Promise<Result> {
  const { actor, token, target, answer } = check;
  const next = { actor: actor.uuid, target: token.uuid, skills: [...SKILLS] };
  if (!passes(answer, examinationDC(target))) return resultOf(check, { next });
  const entry = addFindings(consequence, target, { analyzed: true });
  const stats = await readStats(target);
  const { name } = nameAndAudienceOf(actor);
  const kind = [stats.type, stats.race].filter(Boolean).join(", ");
  return resultOf(check, {
    text: t("examination.analyzed", { name, kind, target: entry.name, number: entry.number }),
    entry: { id: entry.id, img: entry.img },
    next: { ...next, skills: skillsFor(creatureTypeOf(target)) },
  });
}

export function planScrutiny(consequence: Consequence, check: Check): Result {
  const { actor, token, target, using, answer } = check;
  const { name } = nameAndAudienceOf(actor);
  if (!skillsFor(creatureTypeOf(target)).some((skill) => skill === using)) {
    const text = t("examination.guessedWrong", { name, target: nameOf(token, "strangers") });
    return resultOf(check, { secret: t("examination.wrongSkill"), ...(options().tellsWrong && { text }) });
  }
  const level = thresholdsMet(scoreOf(answer, examinationDC(target)), examinationDC(target), options().step);
  if (!level) return resultOf(check, {});
  const before = entryFor(target)?.level ?? 0;
  const { id, img, number, commonName, name: trueName } = addFindings(consequence, target, { level });
  const textData = { name, level, of: THRESHOLDS, target: number ? trueName : commonName || trueName };
  const text = t(level > before ? "examination.scrutinized" : "examination.nothingNew", textData);
  return resultOf(check, { text, entry: { id, img } });
}
