// Help that has been given and not used yet. It is kept on whoever is helped.
import { party } from "../../../dnd5e/creatures";
import { creatureAt, isCharacter, type Actor5e, type Creature } from "../../../dnd5e/documents";
import { skillLabel } from "../../../dnd5e/tests";
import { Flag } from "../../../foundry/flags";
import { gmIds } from "../../../foundry/messages";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { announce } from "../../../play/cards/announcement";
import { defineRequest, requireOwner } from "../../../play/requests/request";
import { isConcealed, nameOf } from "../../../play/creatures/names";
import { areAllies, creatureOf, isUp, tokenAt, tokenOf, type Token5e } from "../../../play/space";
import { proficiencies } from "../proficiency";
import * as s from "../../../foundry/schema";

/** The helper's name, by skill id. */
export const helpFlag = new Flag("helpedBy", s.unchecked<Record<string, string>>());

export const helperWith = (actor: Actor5e, skill: string | undefined): string | undefined =>
  helpFlag.get(actor)?.[skill ?? ""];

export function dropHelp(actor: Actor5e, skill: string): Promise<void> {
  const others = Object.entries(helpFlag.get(actor) ?? {}).filter(([id]) => id !== skill);
  return helpFlag.set(actor, others.length ? Object.fromEntries(others) : undefined);
}

export interface Ally {
  actor: Creature;
  name: string;
  token?: Token5e;
}

/** Those on the helper's side of the scene whom this user may know of, and for a character the party, token or not. */
export function alliesOf(helper: Creature, place: Token5e | undefined, user: User.Implementation): Ally[] {
  const tokens = (place?.parent.tokens.contents ?? []) as Token5e[];
  const onScene = tokens.flatMap((token): Ally[] => {
    const actor = place && areAllies(place, token) && (user.isGM || !isConcealed(token)) && creatureOf(token);
    return actor ? [{ actor, name: token.name, token }] : [];
  });
  const offScene = (isCharacter(helper) ? party() : [])
    .filter(({ id }) => !tokens.some(({ actorId }) => actorId === id))
    .map((actor) => ({ actor, name: actor.name }));
  const allies = new Map([...onScene, ...offScene].map((ally: Ally) => [ally.actor.uuid, ally]));
  allies.delete(helper.uuid);
  return [...allies.values()];
}

const sendHelp = defineRequest<{ helper: string; token?: string; ally: string; skill: string; overrule: boolean }>({
  name: "helpWithCheck",
  rule: "proficient-help",
  async run({ skill, overrule, ...named }, sender) {
    const helper = requireOwner(sender, creatureAt(named.helper));
    const claimed = tokenAt(named.token);
    const place = claimed?.actor === helper ? claimed : undefined;
    const chosen = creatureAt(named.ally);
    if (!chosen || !Object.hasOwn(CONFIG.DND5E.skills, skill)) refuse("request.gone");

    const allowed = sender.isGM && overrule;
    const found = alliesOf(helper, place, sender).find(({ actor }) => actor === chosen);
    const ally = found ?? (allowed ? { actor: chosen, name: chosen.name } : refuse("proficient-help.noAlly"));
    const words = { helper: place ? nameOf(place) : helper.name, ally: ally.name, skill: skillLabel(skill) };
    if (!allowed && !isUp(helper)) refuse("proficient-help.unable", words);
    if (!allowed && !proficiencies(helper.system.skills).includes(skill)) refuse("proficient-help.unskilled", words);
    if (helperWith(chosen, skill)) refuse("proficient-help.already", words);

    await helpFlag.set(chosen, { ...helpFlag.get(chosen), [skill]: words.helper });
    const text = t("proficient-help.given", words);
    const secret = [place, ally.token].some((token) => token && isConcealed(token));
    await announce("proficient-help", text, { whisper: secret ? [...gmIds(), sender.id ?? ""] : [] });
  },
});

export const helpWithCheck = (
  helper: Actor5e,
  ally: Actor5e,
  skill: string,
  { overrule = false } = {},
): Promise<void> =>
  sendHelp({ helper: helper.uuid ?? "", token: tokenOf(helper)?.uuid, ally: ally.uuid ?? "", skill, overrule });
