// Help that has been given and not used yet. It is kept on whoever is helped.
import { planAnnouncement } from "../../../core/cards/announcement";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, requireOwner } from "../../../core/requests";
import { party } from "../../../dnd5e/creatures";
import { creatureAt, isCharacter, type Actor5e, type Creature } from "../../../dnd5e/documents";
import { skillLabel } from "../../../dnd5e/tests";
import { isSameCreature, originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import { gmIds } from "../../../foundry/messages";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { creatureFrom } from "../../../game/creatures/arguments";
import { isConcealed, nameOf } from "../../../game/creatures/names";
import { areAllies, creatureOf, isUp, tokenAt, tokenOf, type Token5e } from "../../../game/grid/tokens";
import { formulaFrom, skillsToHelpWith } from "./options";

const helpSchema = s.object({ helper: s.string(), formula: s.optional(s.string()) });

/** By skill id. Help that gives advantage is the helper's name alone. */
export const helpFlag = new Flag("helpedBy", s.record(s.either(s.string(), helpSchema)), { uncopied: true });

export function helpWith(actor: Actor5e, skill: string | undefined): s.Infer<typeof helpSchema> | undefined {
  const help = helpFlag.get(actor)?.[skill ?? ""];
  return typeof help === "string" ? { helper: help } : help;
}

export function dropHelp(actor: Actor5e, skill: string): Promise<void> {
  const others = Object.entries(helpFlag.get(actor) ?? {}).filter(([id]) => id !== skill);
  return helpFlag.set(actor, others.length ? Object.fromEntries(others) : undefined);
}

export interface Ally {
  actor: Creature;
  token?: Token5e;
}

/** Those on the helper's side of the scene whom this user may know of, and for a character the party, token or not. */
export function alliesOf(helper: Creature, place: Token5e | undefined, user: User.Implementation): Ally[] {
  const tokens = (place?.parent.tokens.contents ?? []) as Token5e[];
  const onScene = tokens.flatMap((token): Ally[] => {
    const actor = place && areAllies(place, token) && (user.isGM || !isConcealed(token)) && creatureOf(token);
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
  async run({ skill, overrule, ...named }, sender) {
    const helper = requireOwner(sender, creatureAt(named.helper));
    const claimed = tokenAt(named.token);
    const place = isSameCreature(claimed?.actor, helper) ? claimed : undefined;
    const chosen = creatureAt(named.ally) ?? refuse("request.gone");
    if (!Object.hasOwn(CONFIG.DND5E.skills, skill)) refuse("proficient-help.noSkill", { skill });

    const allowed = sender.isGM && overrule;
    const found = alliesOf(helper, place, sender).find(({ actor }) => isSameCreature(actor, chosen));
    const ally: Ally = found ?? (allowed ? { actor: chosen } : refuse("proficient-help.noAlly"));
    const secret = [place, ally.token].some((token) => token && isConcealed(token));
    const formula = formulaFrom(helper);
    const words = {
      formula,
      helper: nameOf(place ?? helper),
      ally: nameOf(ally.token ?? chosen, secret ? "owners" : "table"),
      skill: skillLabel(skill),
    };
    if (!allowed && !isUp(helper)) refuse("proficient-help.unable", words);
    if (!allowed && !skillsToHelpWith(helper).includes(skill)) refuse("proficient-help.unskilled", words);
    if (helpWith(chosen, skill)) refuse("proficient-help.already", words);

    const help = formula ? { helper: words.helper, formula } : words.helper;
    const consequence = new Consequence("proficient-help", { by: sender });
    consequence.update(originalOf(chosen), { [`${helpFlag.path}.${skill}`]: help });
    const text = t(formula ? "proficient-help.givenFormula" : "proficient-help.given", words);
    await planAnnouncement(consequence, text, { whisper: secret ? [...gmIds(), sender.id ?? ""] : [] }).commit();
  },
});

export async function helpWithCheck(
  helper: Actor5e,
  ally: Actor5e,
  skill: string,
  writeOptions?: { overrule?: boolean },
): Promise<void> {
  const actor = creatureFrom(helper);
  const named = { helper: actor.uuid, token: tokenOf(actor)?.uuid, ally: creatureFrom(ally).uuid };
  await sendHelp({ ...named, skill: String(skill ?? ""), overrule: !!writeOptions?.overrule });
}
