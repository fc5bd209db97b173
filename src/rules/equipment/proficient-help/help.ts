import { planAnnouncement } from "../../../core/cards/announcement";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, requireOwner } from "../../../core/requests";
import type { OptionSpecs } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";
import { party } from "../../../dnd5e/creatures";
import { type Actor5e, type Creature, creatureAt, isCharacter } from "../../../dnd5e/documents";
import { skillLabel } from "../../../dnd5e/d20-tests";
import { isSameCreature, originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import { normalizeFormula } from "../../../foundry/formula";
import { gmIds } from "../../../foundry/messages";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { creatureFrom } from "../../../game/creatures/arguments";
import { isConcealed, nameOf } from "../../../game/creatures/names";
import { areAllies, creatureOf, isUp, type Token5e, tokenAt, tokenOf } from "../../../game/grid/tokens";
import { proficiencies } from "../proficiency";

export const HELP_OPTIONS = {
  need: { type: "choice", initial: "full", choices: ["full", "half", "none"] },
  formula: { type: "formula", initial: "" },
} as const satisfies OptionSpecs;

const helpOptions = optionsOf<typeof HELP_OPTIONS>("proficient-help");

const helpSchema = s.object({ helper: s.string(), formula: s.optional(s.string()) });

/** The unused help that an actor has received, by skill id. Help that gives advantage is just the helper's name. */
export const helpFlag = new Flag("helpedBy", s.record(s.either(s.string(), helpSchema)), {
  removedFromDuplicates: true,
});

export function helpWith(actor: Actor5e, skill: string | undefined): s.Infer<typeof helpSchema> | undefined {
  const help = helpFlag.get(actor)?.[skill ?? ""];
  return typeof help === "string" ? { helper: help } : help;
}

export function dropHelp(actor: Actor5e, skill: string): Promise<void> {
  const others = Object.entries(helpFlag.get(actor) ?? {}).filter(([id]) => id !== skill);
  return helpFlag.set(actor, others.length ? Object.fromEntries(others) : undefined);
}

interface Ally {
  actor: Creature;
  token?: Token5e;
}

/** Returns the allied tokens that this user may know about and, for a character, the rest of the party. */
export function alliesOf(helper: Creature, helperToken: Token5e | undefined, user: User.Implementation): Ally[] {
  const tokens = (helperToken?.parent.tokens.contents ?? []) as Token5e[];
  const onScene = tokens.flatMap((token): Ally[] => {
    const actor =
      helperToken && areAllies(helperToken, token) && (user.isGM || !isConcealed(token)) && creatureOf(token);
    return actor ? [{ actor, token }] : [];
  });
  const offScene = (isCharacter(helper) ? party() : [])
    .filter(({ id }) => !tokens.some(({ actorId }) => actorId === id))
    .map((actor) => ({ actor }));
  const allies = new Map([...offScene, ...onScene].map((ally: Ally) => [originalOf(ally.actor).uuid, ally]));
  allies.delete(originalOf(helper).uuid);
  return [...allies.values()].sort((a, b) => Number(!a.token) - Number(!b.token));
}

const sendHelp = defineRequest({
  name: "helpWithCheck",
  rule: "proficient-help",
  schema: s.object({
    helper: s.string(),
    token: s.optional(s.string()),
    ally: s.string(),
    skill: s.string(),
    overrule: s.optional(s.boolean()),
  }),
  async run({ skill, overrule, ...uuids }, sender) {
    const helper = requireOwner(sender, creatureAt(uuids.helper));
    const claimed = tokenAt(uuids.token);
    const helperToken = isSameCreature(claimed?.actor, helper) ? claimed : undefined;
    const chosen = creatureAt(uuids.ally) ?? refuse("request.gone");
    if (!Object.hasOwn(CONFIG.DND5E.skills, skill)) refuse("proficient-help.noSkill", { skill });

    const allowed = sender.isGM && overrule;
    const found = alliesOf(helper, helperToken, sender).find(({ actor }) => isSameCreature(actor, chosen));
    const ally: Ally = found ?? (allowed ? { actor: chosen } : refuse("proficient-help.noAlly"));
    const secret = [helperToken, ally.token].some((token) => token && isConcealed(token));
    const formula = helpBonusOf(helper);
    const textData = {
      formula,
      helper: nameOf(helperToken ?? helper),
      ally: nameOf(ally.token ?? chosen, secret ? "owners" : "table"),
      skill: skillLabel(skill),
    };
    if (!allowed && !isUp(helper)) refuse("proficient-help.unable", textData);
    if (!allowed && !skillsToHelpWith(helper).includes(skill)) refuse("proficient-help.unskilled", textData);
    if (helpWith(chosen, skill)) refuse("proficient-help.already", textData);

    const help = formula ? { helper: textData.helper, formula } : textData.helper;
    const consequence = new Consequence("proficient-help", { by: sender });
    consequence.update(originalOf(chosen), { [`${helpFlag.path}.${skill}`]: help });
    const text = t(formula ? "proficient-help.givenFormula" : "proficient-help.given", textData);
    await planAnnouncement(consequence, text, { whisper: secret ? [...gmIds(), sender.id ?? ""] : [] }).commit();
  },
});

export async function helpWithCheck(
  helper: Actor5e,
  ally: Actor5e,
  skill: string,
  options?: { overrule?: boolean },
): Promise<void> {
  const actor = creatureFrom(helper);
  const uuids = { helper: actor.uuid, token: tokenOf(actor)?.uuid, ally: creatureFrom(ally).uuid };
  await sendHelp({ ...uuids, skill: String(skill ?? ""), overrule: !!options?.overrule });
}

export function skillsToHelpWith({ system: { skills } }: Creature): string[] {
  const { need } = helpOptions();
  return need === "none" ? Object.keys(skills) : proficiencies(skills, need === "half");
}

/** Returns the bonus that this creature's help adds, or an empty string if help gives advantage. */
export const helpBonusOf = (helper: Creature): string =>
  Roll.replaceFormulaData(normalizeFormula(helpOptions().formula), helper.getRollData(), { missing: "0" });

export const benefitText = (formula: string): string =>
  formula.trim()
    ? t("proficient-help.adds", { formula: normalizeFormula(formula) })
    : t("proficient-help.givesAdvantage");
