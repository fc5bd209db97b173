// Analyze and Scrutinize: who may try, the check, and what it finds.
import { creatureAt, itemsOf, type Creature } from "../../../dnd5e/documents";
import { creatureTypeOf } from "../../../dnd5e/stat-block";
import { skillLabel } from "../../../dnd5e/tests";
import { dataOf } from "../../../foundry/actions";
import { Flag } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { orUndo } from "../../../foundry/undo";
import { RollPurpose } from "../../../play/requests/ask";
import { Card } from "../../../play/cards/card";
import { defineRequest, requireOwner } from "../../../play/requests/request";
import { creatureOf, isWithin, tokenAt, tokenOf, type Token5e } from "../../../play/space";
import { currentTurn } from "../../../play/combat/turn-record";
import { askOnce, rollAsked } from "../checks";
import { dcOf, entryFor, record, type Entry } from "./bestiary";
import { options, SKILLS, skillsFor, type Skill } from "./options";
import { THRESHOLDS, thresholdsMet } from "./thresholds";
import { openBestiary } from "./window";
import * as s from "../../../foundry/schema";

const DAY_SECONDS = 24 * 60 * 60;
const REACH_FEET = 5;

/** Foundry's display modes "hovered by anyone" and "always for everyone". */
const PUBLIC_PLATES = [30, 50];

type Action = "analyze" | "scrutinize";

export interface Try {
  /** The UUID of the creature. */
  target: string;
  action: Action;
  time: number;
  /** The round and turn, in a fight. */
  turn?: string;
}

/** On a character: the tries of the last day. */
export const triesFlag = new Flag("examined", s.unchecked<Try[]>());

export interface Attempt {
  /** The UUID of a token. */
  target: string;
  /** "int" or "wis" to analyze, or the skill to scrutinize with. */
  using: string;
  /** A ranger takes an action, for advantage. */
  careful?: boolean;
}

const actionOf = ({ using }: Attempt): Action => (using === "int" || using === "wis" ? "analyze" : "scrutinize");

export const isRanger = (actor: Creature): boolean =>
  itemsOf(actor).some(({ type, identifier }) => type === "class" && identifier === "ranger");

const recentTries = (actor: Creature): Try[] =>
  (triesFlag.get(actor) ?? []).filter(({ time }) => game.time.worldTime - time < DAY_SECONDS);

export const hasTried = (actor: Creature, target: Creature, action: Action): boolean =>
  recentTries(actor).some((one) => one.target === target.uuid && one.action === action);

function costOf(actor: Creature, target: Creature, attempt: Attempt): string {
  const last = recentTries(actor).at(-1);
  const justAnalyzed =
    last?.action === "analyze" &&
    last.target === target.uuid &&
    last.time === game.time.worldTime &&
    last.turn === currentTurn(actor);
  if (attempt.careful) return t("examination.cost.action");
  if (justAnalyzed) return t("examination.cost.free");
  return t(isRanger(actor) ? "examination.cost.bonus" : "examination.cost.action");
}

/** A token's name, if its plate shows it to every player. */
export function plateOf({ displayName, name }: Token5e): string {
  return PUBLIC_PLATES.includes(displayName) ? name : t("examination.aCreature");
}

function requireFresh(actor: Creature, target: Creature, action: Action): void {
  if (hasTried(actor, target, action)) refuse("examination.tried", { name: actor.name });
}

interface Result {
  text: string;
  secret: string;
  entry?: Pick<Entry, "id" | "img">;
  /** The Scrutinize that may follow. */
  next?: { actor: string; target: string; skills: Skill[] };
}

const resultCard: Card<Result> = new Card<Result>({
  kind: "examination",
  rule: "examination",
  icon: "fa-dragon",
  template: "lore/examined",
  view({ text, secret, entry, next }) {
    const [actor, target] = [creatureAt(next?.actor), creatureAt(next?.target)];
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

export const redrawResults = (): void => resultCard.redraw();

async function analysis(
  actor: Creature,
  token: Token5e,
  target: Creature,
  total: number,
): Promise<Omit<Result, "secret">> {
  const entry = total >= dcOf(target) ? await record(target, { analyzed: true }) : undefined;
  const next = {
    actor: actor.uuid,
    target: token.uuid,
    skills: entry ? skillsFor(creatureTypeOf(target)) : [...SKILLS],
  };
  if (!entry) return { next, text: t("examination.nothing", { name: actor.name, target: plateOf(token) }) };
  const kind = [entry.stats.type, entry.stats.race].filter(Boolean).join(", ");
  return {
    next,
    entry,
    text: t("examination.analyzed", { name: actor.name, target: entry.name, kind, number: entry.number }),
  };
}

async function scrutiny(
  actor: Creature,
  token: Token5e,
  target: Creature,
  total: number,
): Promise<Omit<Result, "secret">> {
  const [level, before] = [thresholdsMet(total, dcOf(target), options().step), entryFor(target)?.level ?? 0];
  if (!level) return { text: t("examination.nothing", { name: actor.name, target: plateOf(token) }) };
  const entry = await record(target, { level });
  const words = {
    name: actor.name,
    target: entry.number ? entry.name : entry.commonName || entry.name,
    level,
    of: THRESHOLDS,
  };
  return { entry, text: t(level > before ? "examination.scrutinized" : "examination.nothingNew", words) };
}

const check = new RollPurpose<Attempt>({
  name: "examine",
  rule: "examination",
  async answered(attempt, { total }, actor) {
    const [token, action] = [tokenAt(attempt.target), actionOf(attempt)];
    const target = creatureOf(token);
    if (!token || !target || !actor) refuse("request.gone");
    requireFresh(actor, target, action);
    const wrong =
      action === "scrutinize" && !skillsFor(creatureTypeOf(target)).some((skill) => skill === attempt.using);
    const tried = triesFlag.get(actor);
    await triesFlag.set(actor, [
      ...recentTries(actor),
      { target: target.uuid, action, time: game.time.worldTime, turn: currentTurn(actor) },
    ]);
    const { entry, ...result } = await orUndo(
      () => (action === "analyze" ? analysis : scrutiny)(actor, token, target, wrong ? -Infinity : total),
      () => triesFlag.set(actor, tried),
    );
    const secret = wrong ? t("examination.wrongSkill") : t("lore.against", { total, dc: dcOf(target) });
    await resultCard.post(
      { ...result, secret, entry: entry && { id: entry.id, img: entry.img } },
      { summary: result.text, speaker: actor },
    );
  },
});

const begin = defineRequest<Attempt & { actor: string }, string>({
  name: "examine",
  rule: "examination",
  async run({ using, careful, ...data }, sender) {
    const [actor, token] = [requireOwner(sender, creatureAt(data.actor)), tokenAt(data.target)];
    const target = creatureOf(token);
    if (!token || !target || (token.hidden && !sender.isGM) || target === actor) refuse("examination.noTarget");
    if (!["int", "wis", ...SKILLS].includes(using)) refuse("examination.noSkill");
    const attempt = { target: token.uuid, using, careful: !!careful && isRanger(actor) };
    const action = actionOf(attempt);
    requireFresh(actor, target, action);
    const { hp } = target.system.attributes;
    const isCorpse =
      target.statuses.has("dead") ||
      (target.type === "npc" && hp.max > 0 && !hp.value && !target.statuses.has("unconscious"));
    const own = (token.parent.tokens.find((one) => one.actor === actor) as Token5e | undefined) ?? tokenOf(actor);
    if (isCorpse && own && !isWithin(own, token, REACH_FEET) && !sender.isGM) refuse("examination.outOfReach");
    await check.withdraw(
      (other, uuid) =>
        uuid === actor.uuid &&
        other.target === token.uuid &&
        actionOf(other) === action &&
        (other.using !== using || other.careful !== attempt.careful),
    );
    const words = { target: plateOf(token), cost: costOf(actor, target, attempt) };
    const config = { examinesWithCare: attempt.careful };
    return askOnce(check, {
      who: actor,
      test:
        action === "analyze"
          ? { kind: "skill", skill: "inv", ability: using, config }
          : { kind: "skill", skill: using, config },
      prompt: t(action === "analyze" ? "examination.analyzePrompt" : "examination.scrutinizePrompt", words),
      data: attempt,
    });
  },
});

export async function examine(attempt: Attempt & { actor: string }, event?: Event): Promise<void> {
  await rollAsked(await begin(attempt), event);
}
